"""The event's packages as they travel. They are sent as installed, so a worker needs no index."""

import hashlib
import subprocess
import sys
import tarfile
from pathlib import Path

from msgspec.structs import replace

from arena.entrants.packages.installation import KEY_DIGITS, is_portable, pins, platform_tag
from arena.errors import ArenaError
from arena.protocol.jobs import Limits, Packages
from arena.run.cluster.bot_bundle import unpack


def for_workers(limits: Limits) -> Limits:
    """With a name in place of the packages' folder. Each worker puts that in its own cache."""
    if limits.packages is None:
        return limits
    folder = Path(limits.packages.folder)
    key = hashlib.sha256(ascii([folder.name, pins(folder)]).encode()).hexdigest()
    return replace(limits, packages=Packages(f"packages-{key[:KEY_DIGITS]}"))


def platform_needed(limits: Limits) -> str | None:
    if limits.packages is None or is_portable(Path(limits.packages.folder)):
        return None
    return platform_tag()


def require_platform(needed: str | None) -> None:
    if needed not in (None, platform_tag()):
        raise ArenaError(f"It is {platform_tag()}, and the event's packages are for {needed}.")


def pack_packages(packages: Packages, archive: Path) -> None:
    folder = Path(packages.folder)
    with tarfile.open(archive, "w:gz", compresslevel=1, dereference=True) as tar:
        for path in sorted(folder.rglob("*")):
            if path.is_file() and path.parent.name != "__pycache__":
                tar.add(path, str(path.relative_to(folder)))


def unpack_packages(archive: Path, folder: Path) -> None:
    """Compiled here, since a confined bot cannot keep bytecode and would compile at each start."""
    unpack(archive, folder)
    subprocess.run([sys.executable, "-P", "-m", "compileall", "-qq", folder], check=False)
