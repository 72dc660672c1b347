"""A results folder remembers its league file, so that two files never share it by accident."""

import os
import shlex
from pathlib import Path

from arena.errors import BadInputError
from arena.league import DEMO
from arena.league.seed import SEED_FILE
from arena.store import Store
from arena.store.files import write_atomically

CLAIM = "league-file"


def claim_folder(store: Store, league_file: Path, *, chosen: bool) -> None:
    """A folder that was `chosen` with --out passes to this file. Hold the folder's lock."""
    if league_file == DEMO:  # its path is that of the install
        return
    folder, file = store.folder.resolve(), league_file.resolve()
    # The first still holds when the whole tree is moved, and the second when only the results are.
    ours = [os.path.relpath(file, folder), str(file)]
    note = folder / CLAIM
    if note.exists() and not chosen and (store.block_count or (folder / SEED_FILE).exists()):
        theirs = os.fsdecode(note.read_bytes()).splitlines()
        if theirs and not set(ours) & set(theirs):
            raise BadInputError(
                f"{store.folder} holds the league of {os.path.normpath(folder / theirs[0])}. Give "
                f'{league_file} an "out" of its own. If it is the same league, moved or renamed, '
                f"add --out {shlex.quote(str(store.folder))} once."
            )
    write_atomically(note, os.fsencode("".join(f"{path}\n" for path in ours)))
