"""The user's builds. Each is made once, for every command and every set of options."""

import contextlib
import fcntl
import os
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

from arena.entrants.build.contents import Contents
from arena.entrants.entries import Entry
from arena.entrants.packages.installation import pins
from arena.entrants.work_folders import cache_folder, remove
from arena.process.sandbox import bubblewrap
from arena.protocol.jobs import Limits

MAX_BYTES = 4 * 2**30
COMPILERS = ("cc", "c++", "gcc", "g++", "clang", "clang++", "rustc", "cargo", "go", "javac", "node")
VARIABLES = ("CC", "CXX", "CFLAGS", "CXXFLAGS", "CPPFLAGS", "LDFLAGS", "RUSTFLAGS", "GOFLAGS")
USE = "use"  # in each entry: its lock, which holds its size and is as old as its last use


def builds_folder() -> Path:
    return cache_folder("builds")


@contextlib.contextmanager
def using_builds() -> Iterator[None]:
    """A bot may refer to the place where it was built, so only the last run to end prunes."""
    folder = builds_folder()
    with (folder / "lock").open("a+b") as lock:
        fcntl.flock(lock, fcntl.LOCK_SH)
        try:
            yield
        finally:
            with contextlib.suppress(OSError):
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                _prune(folder)


@contextlib.contextmanager
def holding(key: str) -> Iterator[Path]:
    """The place of a build, which nobody else makes or copies meanwhile."""
    entry = builds_folder() / key[:32]
    if entry.is_file():
        entry.unlink()
    entry.mkdir(exist_ok=True)
    with (entry / USE).open("a+b") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield entry / "bot"


def note_use(place: Path, contents: Contents) -> None:
    place.with_name(USE).write_text(str(contents.size))


def toolchain(entry: Entry, limits: Limits) -> list[object]:
    """All that a build depends on beyond the bot's own files, as far as it can be known."""
    confined = entry.rights.confined_by(limits)
    path = bubblewrap.search_path(limits) if confined else None
    packages = limits.packages and (limits.packages.folder, pins(Path(limits.packages.folder)))
    facts: list[object] = [confined, packages, sys.executable]
    for name in (entry.build[0], *COMPILERS):
        if not name.startswith(".") and (program := shutil.which(name, path=path)):
            file = Path(program).stat()
            facts.append((program, file.st_size, file.st_mtime_ns))
    if confined:
        facts.append(limits.bundled_bots)
    else:
        facts += map(os.environ.get, VARIABLES)
    return [*facts, os.uname().machine, _instruction_sets()]


def _instruction_sets() -> str:
    """Machines may share a home folder, and a build may use -march=native."""
    with contextlib.suppress(OSError), Path("/proc/cpuinfo").open() as lines:
        return next((line for line in lines if line.startswith(("flags", "Features"))), "")
    return ""


def _prune(folder: Path) -> None:
    """The least recently used go first. So does an entry with no size, whose build failed."""
    entries = []
    for entry in filter(Path.is_dir, folder.iterdir()):
        try:
            entries.append(((entry / USE).stat().st_mtime, int((entry / USE).read_text()), entry))
        except (OSError, ValueError):
            remove(entry)
    room = MAX_BYTES
    for _, size, entry in sorted(entries, reverse=True):
        if (room := room - size) < 0:
            remove(entry)
