"""The Python packages that an organiser lists, installed once in a folder of their own."""

import contextlib
import fcntl
import hashlib
import importlib.metadata
import importlib.util
import os
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec.structs import replace
from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import canonicalize_name

from arena.config.league_file import ConfigFile
from arena.entrants.build.contents import make_once
from arena.entrants.hand_ins.archives import ENDING
from arena.entrants.names import resolve_path
from arena.entrants.work_folders import cache_folder, scratch_folder
from arena.errors import ArenaError, BadInputError
from arena.protocol.jobs import Limits, Packages
from arena.terminal.messages import say

KEY_DIGITS = 16
LINES_OF_FAILURE = 12

_PIN = re.compile(r"\w[\w.-]*==[\w.!+-]+")  # a constraints file could also hold options and URLs


def platform_tag() -> str:
    """What compiled packages are built for."""
    return f"{sys.implementation.cache_tag}-{sysconfig.get_platform()}"


def limits_of(file: ConfigFile, path: Path | None) -> Limits:
    """The limits of the file at `path`, if any, with its packages. Nothing is installed yet."""
    packages = None if file.packages is None or path is None else _resolve(file.packages, path)
    return replace(file.limits.resolve(), packages=packages)


def _resolve(written: Sequence[str], league_file: Path) -> Packages:
    """The same list has the same folder, in every league."""
    wanted = {}
    for item in written:
        try:
            name, identity = _wanted(item.strip(), league_file.parent)
        except BadInputError as error:
            raise BadInputError(f'{league_file}: "packages" holds "{item}", {error}') from None
        wanted[name] = identity
    key = hashlib.sha256(os.fsencode("\n".join([platform_tag(), *sorted(wanted.values())])))
    return Packages(str(cache_folder("packages") / key.hexdigest()[:KEY_DIGITS]), tuple(wanted))


def _wanted(item: str, base: Path) -> tuple[str, str]:
    """What to tell the installer, and what identifies it on any machine."""
    if item.endswith(".whl") and "://" not in item:
        wheel = resolve_path(item, base).absolute()
        try:
            with wheel.open("rb") as file:
                return str(wheel), hashlib.file_digest(file, "sha256").hexdigest()
        except OSError as error:
            raise BadInputError(f"but {wheel} cannot be read: {error.strerror}.") from None
    try:
        requirement = Requirement(item)
    except InvalidRequirement:
        raise BadInputError(
            'which is not a requirement such as "numpy==2.1.0", or the path of a wheel.'
        ) from None
    is_source = requirement.url and not requirement.url.partition("#")[0].endswith(".whl")
    if is_source or ENDING.search(requirement.name):  # pip would build either
        raise BadInputError("which is not a wheel. Build one with `pip wheel`, and list its path.")
    return str(requirement), str(requirement)


def install(packages: Packages, earlier: Sequence[str] = ()) -> None:
    """Only wheels, so that no package's own code runs here. A damaged folder is made again.

    It gets the `earlier` pins, if the list still allows them.
    """
    folder = Path(packages.folder)

    def make() -> None:
        folder.mkdir()
        if not packages.wanted:
            return
        say(f"Installing the event's packages in {folder}.")
        constraints = scratch_folder() / "constraints.txt"
        constraints.write_text("\n".join(filter(_PIN.fullmatch, earlier)))
        try:
            _run_installer([*packages.wanted, "--constraint", str(constraints)], folder)
        except ArenaError:
            if not earlier:
                raise
            _run_installer(packages.wanted, folder)
        say(f"Installed {', '.join(pins(folder))}.")

    with _locked(folder.parent):
        make_once(folder, folder.name, make, max_bytes=sys.maxsize)


@contextlib.contextmanager
def _locked(folder: Path) -> Iterator[None]:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        with contextlib.suppress(OSError):  # NFS locks no folder
            fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        os.close(descriptor)


def _run_installer(wanted: Sequence[str], target: Path) -> None:
    if importlib.util.find_spec("pip"):
        installer = [sys.executable, "-P", "-m", "pip", "install", "--no-input", "--no-user"]
        installer += ["--disable-pip-version-check", "--no-warn-conflicts"]
    elif uv := shutil.which("uv"):
        installer = [uv, "pip", "install", "--python", sys.executable, "--compile-bytecode"]
    else:
        raise ArenaError(
            f'"packages" needs pip or uv. To get pip, run: {sys.executable} -m ensurepip'
        )
    done = subprocess.run(
        [*installer, "--quiet", "--only-binary", ":all:", "--target", target, *wanted],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
    )
    if done.returncode:
        heading = 'The "packages" cannot be installed. Each needs a wheel for this Python.'
        raise ArenaError("\n  ".join([heading, *done.stdout.splitlines()[-LINES_OF_FAILURE:]]))


def installed(folder: Path) -> dict[str, str]:
    """Each package's version, by its normalised name. What the listed ones need is there too."""
    found = importlib.metadata.distributions(path=[str(folder)])
    return dict(sorted((canonicalize_name(package.name), package.version) for package in found))


def pins(folder: Path) -> list[str]:
    return [f"{name}=={version}" for name, version in installed(folder).items()]


def is_portable(folder: Path) -> bool:
    """Whether none of them is compiled."""
    wheels = (path.read_text(errors="replace") for path in folder.glob("*.dist-info/WHEEL"))
    tags = (line for wheel in wheels for line in wheel.splitlines() if line.startswith("Tag:"))
    return all(tag.strip().endswith("-none-any") for tag in tags)
