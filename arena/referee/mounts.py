"""Which of the host's files a confined process sees. All are read-only, at their own paths."""

import sys
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.metadata import entry_points
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from arena.protocol.messages import PLUGIN_GROUP

SYSTEM = ("usr", "bin", "sbin", "lib", "lib32", "lib64")
# Not the whole of /etc, where a sandbox started by root could read every secret.
SYSTEM_SETTINGS = ("alternatives", "ld.so.cache", "ld.so.conf*", "localtime", "java*", "maven")
# Not the whole of a Python prefix, which can be a project's folder.
PYTHON_PARTS = ("bin", "lib", "lib64", "include", "pyvenv.cfg")
SDK_PACKAGES = ("arena", "arena_bots", "msgspec", "mypy_extensions", "pluggy")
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


def arguments(paths: Iterable[Path], hidden: Iterable[str]) -> Iterator[str]:
    """For bwrap: show these paths, but mask the hidden ones that lie inside them."""
    secrets = [Path(path).resolve() for path in hidden if Path(path).exists()]
    secrets = [path for path in secrets if not any(other in path.parents for other in secrets)]
    for path in paths:
        yield from ("--ro-bind", str(path), str(path))
        real = path.resolve()
        for secret in dict.fromkeys(secrets):
            if real in secret.parents:
                inside = str(path / secret.relative_to(real))
                if secret.is_dir():
                    yield from ("--tmpfs", inside, "--remount-ro", inside)
                else:
                    yield from ("--ro-bind", "/dev/null", inside)


def _package_paths(plugin: str | None) -> Iterator[Path]:
    packages = list(SDK_PACKAGES)
    for entry in entry_points(group=PLUGIN_GROUP, name=plugin or ""):
        packages.append(entry.module.partition(".")[0])
        if entry.dist is not None:
            yield from Path(str(entry.dist.locate_file(""))).absolute().glob("*.*-info")
    for package in packages:
        if spec := find_spec(package):  # which imports nothing, for a top-level name
            places = spec.submodule_search_locations or [spec.origin or ""]
            yield from (Path(place).absolute() for place in places if place)
