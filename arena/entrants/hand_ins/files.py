"""The files of a bot's folder, before it has a version."""

import contextlib
import filecmp
import os
import re
from collections.abc import Iterator
from pathlib import Path

from arena.entrants.litter import is_left_out, is_litter

BOT_FILE = "bot.toml"

# As saved where letter case does not matter, or by an editor that adds an ending.
_BOT_FILE_NAME = re.compile(r"bot\.toml(\.txt|\.toml)?", re.IGNORECASE)


def is_bot_file(name: str) -> bool:
    return bool(_BOT_FILE_NAME.fullmatch(name))


def own_paths(folder: Path) -> Iterator[Path]:
    """Its files, folders and links, without litter and what a snapshot leaves out."""
    pending = [folder]
    while pending:
        with contextlib.suppress(OSError):  # which is reported when the bot is given its version
            for path in sorted(pending.pop().iterdir()):
                if not (is_litter(path.name) or is_left_out(path) or path == folder / "results"):
                    yield path
                    if path.is_dir() and not path.is_symlink():
                        pending.append(path)


def have_same_files(first: Path, second: Path) -> bool:
    ours, theirs = (
        [os.path.relpath(path, folder) for path in own_paths(folder) if not path.is_dir()]
        for folder in (first, second)
    )
    return ours == theirs and filecmp.cmpfiles(first, second, ours, shallow=False)[0] == ours
