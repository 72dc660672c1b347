"""Which of the host's files a confined process sees. All are read-only, at their own paths."""

import os
import sys
import tempfile
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.metadata import entry_points
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from arena.errors import BadInputError
from arena.process.sandbox import bundled_bots
from arena.protocol.jobs import Limits
from arena.protocol.messages import PLUGIN_GROUP

SYSTEM = ("usr", "bin", "sbin", "lib", "lib32", "lib64")
# Not the whole of /etc, where a sandbox started by root could read every secret.
SYSTEM_SETTINGS = ("alternatives", "ld.so.cache", "ld.so.conf*", "localtime", "java*", "maven")
# Not the whole of a Python prefix, which can be a project's folder.
PYTHON_PARTS = ("bin", "lib", "lib64", "include", "pyvenv.cfg")
SDK_PACKAGES = ("arena", "arena_bots", "msgspec", "mypy_extensions", "pluggy")
TOOLCHAIN_SECRETS = ("credentials", "credentials.toml")  # cargo keeps its tokens beside its bin
MAX_LINKS = 40
SITE_FOLDERS = ("site-packages", "dist-packages")


class Visible(NamedTuple):
    paths: tuple[Path, ...]
    python_path: tuple[Path, ...]  # what a confined Python needs on its path to find them


@cache
def visible(plugin: str | None) -> Visible:
    """The system's programs, this Python with the SDK, and the plugin's own package."""
    prefixes = {sys.prefix, sys.base_prefix, str(Path(sys.executable).resolve().parents[1])}
    paths = [Path("/", name) for name in SYSTEM]
    paths += [path for pattern in SYSTEM_SETTINGS for path in Path("/etc").glob(pattern)]
    paths += [Path(prefix, part) for prefix in sorted(prefixes) for part in PYTHON_PARTS]
    # Then what lies elsewhere: the user's own site, editable installs, and what PYTHONPATH adds.
    sites = [path for path in map(Path, sys.path) if path.name in SITE_FOLDERS]
    python_path = []
    for path in [*sites, *_package_paths(plugin)]:
        if not any(path.is_relative_to(shown) for shown in paths):
            paths.append(path)
            python_path.append(path if path in sites else path.parent)
    if any(path in sites for path in python_path):
        python_path = [path for path in python_path if path not in sites] + sites  # in their order
    shown = [path for path in dict.fromkeys(paths) if path.exists()]
    outermost = [path for path in shown if not any(other in path.parents for other in shown)]
    return Visible(tuple(outermost), tuple(dict.fromkeys(python_path)))


def toolchains(limits: Limits) -> list[Path]:
    """The organiser's further folders, as they are on this host."""
    folders = []
    for written in limits.toolchains:
        folder = Path(os.path.normpath(os.path.expanduser(written)))  # noqa: PTH111 (never raises)
        start = f'"toolchains" in [limits] has {written}'
        if not folder.is_absolute() or not os.path.isdir(folder):  # noqa: PTH112
            raise BadInputError(f"{start}, but this host has no such folder.")
        for private in (os.path.expanduser("~"), tempfile.gettempdir()):  # noqa: PTH111
            if Path(private).resolve().is_relative_to(folder.resolve()):
                raise BadInputError(
                    f"{start}, which would show every bot all of {private}. "
                    "Name the toolchain's own folder."
                )
        folders.append(folder)
    return folders


def arguments(plugin: str | None, limits: Limits) -> Iterator[str]:
    """For bwrap: show all this, but mask the hidden paths that lie inside it."""
    tools = toolchains(limits)
    paths = (*visible(plugin).paths, *tools)
    hidden = (*limits.hidden, *(str(tool / name) for tool in tools for name in TOOLCHAIN_SECRETS))
    for path in paths:  # Left to itself, bwrap would make the parents for their owner alone.
        yield from ("--dir", str(path.parent), "--ro-bind", str(path), str(path))
    for link, target in _links_to_python():
        if not any(link.is_relative_to(path) for path in paths):
            yield from ("--symlink", str(target), str(link))
    if not (limits.bundled_bots or bundled_bots.includes(plugin)):
        hidden += bundled_bots.other_copies()
        yield from _without_bundled_bots(paths)
    for secret, inside in _masks(paths, hidden):
        if secret.is_dir():
            yield from ("--tmpfs", inside, "--remount-ro", inside)
        elif secret.exists():
            yield from ("--ro-bind", "/dev/null", inside)


@lru_cache(maxsize=16)
def _without_bundled_bots(paths: tuple[Path, ...]) -> list[str]:
    """An empty folder over their package, and in it the few parts that are for everyone."""
    package, words = bundled_bots.package(), []
    for path in paths:
        if package.is_relative_to(real := path.resolve()):
            inside = path / package.relative_to(real)
            words += ["--tmpfs", str(inside)]
            for name in bundled_bots.PUBLIC:
                words += ["--ro-bind-try", str(package / name), str(inside / name)]
            words += ["--remount-ro", str(inside)]
    return words


@lru_cache(maxsize=16)  # A league can have thousands of hidden paths.
def _masks(paths: tuple[Path, ...], hidden: tuple[str, ...]) -> list[tuple[Path, str]]:
    """Each hidden path that would be shown, and where."""
    secrets = {Path(os.path.realpath(path)) for path in hidden}
    masks = {}
    for path in paths:
        real = path.resolve()
        inner = {secret for secret in secrets if real in secret.parents}
        for secret in sorted(inner):
            if inner.isdisjoint(secret.parents):
                masks[str(path / secret.relative_to(real))] = secret
    return [(secret, inside) for inside, secret in masks.items()]


@cache
def _links_to_python() -> list[tuple[Path, Path]]:
    """Each name on the way to the real program, as uv's ~/.local/bin/python3.11 is."""
    names, real = [Path(sys.executable)], Path(sys.executable).resolve()
    while names[-1].is_symlink() and len(names) < MAX_LINKS:
        names.append(Path(os.path.normpath(names[-1].parent / names[-1].readlink())))
    return [(name, real) for name in names if name != real]


def _package_paths(plugin: str | None) -> Iterator[Path]:
    packages = list(SDK_PACKAGES)
    yield bundled_bots.package().with_name(bundled_bots.C_ENGINE)
    for entry in entry_points(group=PLUGIN_GROUP, name=plugin or ""):
        packages.append(entry.module.partition(".")[0])
        if entry.dist is not None:
            yield from Path(str(entry.dist.locate_file(""))).absolute().glob("*.*-info")
    for package in packages:
        if spec := find_spec(package):  # which imports nothing, for a top-level name
            places = spec.submodule_search_locations or [spec.origin or ""]
            yield from (Path(place).absolute() for place in places if place)
