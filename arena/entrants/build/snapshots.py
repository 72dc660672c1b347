"""A bot with a bot.toml runs in a copy of its folder, or of what its build made of one."""

import errno
import os
import shutil
import stat
import time
from collections.abc import Mapping
from pathlib import Path

from arena.entrants.build import cache
from arena.entrants.build.command import build
from arena.entrants.build.contents import Contents, hash_of, make_once
from arena.entrants.entries import Entry
from arena.entrants.hand_ins.mending import apply_mends, find_mends
from arena.entrants.mentions import SOURCE
from arena.entrants.outside_files import OPTION
from arena.entrants.versioning import Code, hash_files, link_target, version_of
from arena.entrants.work_folders import remove, unlock
from arena.errors import ArenaError, BrokenBotError
from arena.protocol.jobs import Limits

_COMPILED = (".o", ".a", ".so", ".class", ".jar", ".wasm")


def ensure_snapshot(
    entry: Entry, code: Code, version: str, folder: Path, limits: Limits, outside: Mapping[str, str]
) -> None:
    """`outside` has its version's other hashes. Raises BrokenBotError if its build fails."""
    hashes = hash_files(code, follow_links=False)
    mends = find_mends(code.root, entry.command, entry.build)
    runnable = [name for name in code.files if (code.root / name).lstat().st_mode & stat.S_IXUSR]
    source = hash_of(hashes, runnable, code.empty_folders, mends)

    def copy_source(place: Path) -> None:
        copy_code(code, place)
        copied = hash_files(Code(place, code.files), follow_links=False)
        if copied != hashes or version_of(entry, {**copied, **outside}) != version:
            raise ArenaError(f"{code.root} changed while it was being copied. Run again.")
        apply_mends(place, mends)

    def build_in(place: Path) -> None:
        copy_source(place)
        _date_for_make(code, place)
        build(entry.name, entry.build, place, limits, rights=entry.rights)
        unlock(place)

    if not entry.build:
        _drop_bytecode(folder, make_once(folder, source, lambda: copy_source(folder)))
        return
    read = sorted(item for item in outside.items() if not item[0].startswith(OPTION))
    key = hash_of(source, read, entry.build, cache.toolchain(entry, limits))
    try:
        with cache.holding(key) as place:
            built = make_once(place, key, lambda: build_in(place))
            cache.note_use(place, built)
            make_once(folder, hash_of(built), lambda: _copy_build(built, place, folder))
            _drop_bytecode(folder, built)
    except OSError as error:
        if error.errno != errno.ENAMETOOLONG:
            raise
        raise BrokenBotError(f'The build of "{entry.name}" made a path that is too long.') from None


def copy_code(code: Code, folder: Path) -> None:
    folder.mkdir(parents=True)
    for name in code.empty_folders:
        (folder / name).mkdir(parents=True)
    for name in code.files:
        source, copy = code.root / name, folder / name
        copy.parent.mkdir(parents=True, exist_ok=True)
        if source.is_symlink():
            copy.symlink_to(link_target(code, name))
        else:
            shutil.copyfile(source, copy)
            copy.chmod(0o755 if source.stat().st_mode & stat.S_IXUSR else 0o644)


def _drop_bytecode(folder: Path, contents: Contents) -> None:
    """What Python added in an earlier run is not listed, so its damage would not show."""
    for name in {Path(os.fsdecode(name)).parent / "__pycache__" for name in contents.paths}:
        if os.fsencode(name) not in contents.paths:
            remove(folder / name)


def _date_for_make(code: Code, folder: Path) -> None:
    """Source is newest and compiled files are oldest, so that no stale one passes for built."""
    now = time.time()
    for path in (folder / name for name in code.files):
        if path.is_file() and not path.is_symlink():
            is_compiled = path.suffix in _COMPILED or os.access(path, os.X_OK)
            minutes = 1 if path.suffix in SOURCE else 3 if is_compiled else 2
            os.utime(path, (now, now - 60 * minutes))


def _copy_build(built: Contents, place: Path, folder: Path) -> None:
    """An unconfined bot may write to its folder, so it never runs in the cache."""
    folder.mkdir(parents=True)
    for name, kind in built.paths.items():
        source, copy = place / os.fsdecode(name), folder / os.fsdecode(name)
        if kind == "folder":
            copy.mkdir()
        else:
            shutil.copy2(source, copy, follow_symlinks=False)
