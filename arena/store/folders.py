"""The results folder of a command that has no league file to name one."""

import contextlib
import itertools
import shutil
from collections.abc import Iterator
from pathlib import Path

from arena.errors import ArenaError
from arena.store.database import DATABASE
from arena.store.writer import StoreWriter


@contextlib.contextmanager
def unused_folder(wish: Path) -> Iterator[Path]:
    """A new folder with that name, or with a number after it. It goes again if it gets no game."""
    for number in itertools.count(1):
        folder = wish if number == 1 else wish.with_name(f"{wish.name}-{number}")
        folder.parent.mkdir(exist_ok=True)
        with contextlib.suppress(FileExistsError):
            folder.mkdir()
            break
    try:
        yield folder
    finally:
        if _holds_no_game(folder):
            shutil.rmtree(folder, ignore_errors=True)


def _holds_no_game(folder: Path) -> bool:
    if not (folder / DATABASE).exists():
        return True
    try:
        with StoreWriter.open(folder) as store:
            return not store.block_count
    except (ArenaError, OSError):
        return False
