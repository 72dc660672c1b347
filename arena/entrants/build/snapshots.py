"""A bot with a bot.toml is built and run in a copy of its folder, made once for each version."""

import contextlib
import os
import shutil
import stat
from pathlib import Path

from arena.entrants.build.command import build
from arena.entrants.entries import Entry
from arena.entrants.hand_ins.mending import apply_mends, find_mends
from arena.entrants.versioning import Code, hash_files, link_target, version_of
from arena.errors import ArenaError, BrokenBotError
from arena.protocol.jobs import Limits


def ensure_snapshot(entry: Entry, code: Code, version: str, folder: Path, limits: Limits) -> None:
    """The build runs in the final place, since it may record its own path."""
    done = folder.with_name(f"{folder.name}.built")
    # What a snapshot has beyond its version. If that changes, it is made again.
    extras = [*code.empty_folders, *map(str, find_mends(code.root, entry.command, entry.build))]
    if entry.build and limits.packages:
        extras.append(limits.packages.folder)
    recipe = os.fsencode("\n".join(extras))
    if done.exists() and folder.is_dir() and done.read_bytes() == recipe:
        return
    done.unlink(missing_ok=True)
    _remove(folder)
    copy_code(code, folder)
    if version_of(entry, hash_files(Code(folder, code.files), follow_links=False)) != version:
        raise ArenaError(f"{code.root} changed while it was being copied. Run again.")
    apply_mends(folder, find_mends(folder, entry.command, entry.build))
    if entry.build:
        try:
            build(entry.name, entry.build, folder, limits, rights=entry.rights)
        except BrokenBotError:
            with contextlib.suppress(OSError):  # The build's own failure is the one to report.
                _remove(folder)  # It may hold gigabytes.
            raise
    done.write_bytes(recipe)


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


def _remove(folder: Path) -> None:
    """Clear away a build that failed or was killed, and may have locked its own folders."""
    if not folder.exists():
        return
    folder.chmod(0o700)
    for parent, children, _ in os.walk(folder):
        for child in (Path(parent, name) for name in children):
            if not child.is_symlink():
                child.chmod(0o700)
    shutil.rmtree(folder)
