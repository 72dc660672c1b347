"""A folder that is made once and used again, with a list of its contents to show any damage."""

import contextlib
import hashlib
import os
import stat
from collections.abc import Callable
from pathlib import Path

import msgspec

from arena.entrants.versioning import MAX_BYTES
from arena.entrants.work_folders import remove
from arena.errors import BrokenBotError
from arena.store.files import write_atomically


class Contents(msgspec.Struct, frozen=True):
    recipe: str  # a hash of all that the folder was made from
    size: int
    paths: dict[bytes, str]  # what each is, with a folder before all that it holds


def make_once(
    folder: Path, recipe: str, make: Callable[[], object], max_bytes: int = 2 * MAX_BYTES
) -> Contents:
    """The list lies beside the folder, out of a confined build's reach. Added files do no harm."""
    record = folder.with_name(f"{folder.name}.built")
    with contextlib.suppress(OSError, msgspec.DecodeError, UnicodeDecodeError):
        made = msgspec.msgpack.decode(record.read_bytes(), type=Contents)
        if made.recipe == recipe and all(
            _describe(folder / os.fsdecode(name)) == kind for name, kind in made.paths.items()
        ):
            return made
    record.unlink(missing_ok=True)
    remove(folder)
    try:
        make()
        made = _list(folder, recipe, max_bytes)
    except BaseException:
        remove(folder)  # It may hold gigabytes.
        raise
    write_atomically(record, msgspec.msgpack.encode(made))
    return made


def hash_of(*facts: object) -> str:
    return hashlib.sha256(ascii(facts).encode()).hexdigest()


def _list(folder: Path, recipe: str, max_bytes: int) -> Contents:
    paths, size, pending = {}, 0, [folder]
    while pending:
        for path in sorted(pending.pop().iterdir()):
            facts = path.lstat()
            if (size := size + facts.st_size) > max_bytes:  # a sparse file takes no room yet
                raise BrokenBotError(f"Its build made over {max_bytes // 2**30}GB of files.")
            if kind := _describe(path):
                paths[os.fsencode(path.relative_to(folder))] = kind
            if stat.S_ISDIR(facts.st_mode):
                pending.append(path)
    return Contents(recipe, size, paths)


def _describe(path: Path) -> str:
    """Nothing, for a pipe or a socket."""
    mode = path.lstat().st_mode
    if stat.S_ISLNK(mode):
        return f"link {path.readlink()!a}"
    if not stat.S_ISREG(mode):
        return "folder" if stat.S_ISDIR(mode) else ""
    with path.open("rb") as file:
        return f"{mode & stat.S_IXUSR:o} {hashlib.file_digest(file, 'sha256').hexdigest()}"
