"""What lies in a bot's folder without being a part of the bot."""

import os
import re
from pathlib import Path

from arena.store import DATABASE

_TOOL_FILES = {".git", ".hg", ".svn", ".tox", ".nox", ".hypothesis", ".DS_Store"}
_TOOL_FILES |= {"__pycache__", ".mypy_cache", ".pytest_cache", ".ruff_cache"}
MARKS = ("pyvenv.cfg", "conda-meta", "CACHEDIR.TAG", DATABASE)
_DESKTOP_FILES = {"__macosx", ".ds_store", "thumbs.db", "desktop.ini"}
_LOG = re.compile(r"(^|[/._ -])log([_-]?(file|path|dir))?(\.\d+|\.txt|\.jsonl?|\.csv)?$", re.I)


def is_litter(name: str) -> bool:
    """What a file manager adds by itself."""
    return name.casefold() in _DESKTOP_FILES or name.startswith("._")


def is_log(name: str) -> bool:
    """By the name of a file or of an option. Weights may be called log_odds, or lie in logs/."""
    return bool(_LOG.search(name))


def is_tool_file(name: str) -> bool:
    """What a tool keeps for itself, and no bot misses."""
    return name in _TOOL_FILES or name.endswith(".egg-info")


def has_left_out_name(name: str) -> bool:
    return is_tool_file(name) or name in (".venv", ".cache")


def is_environment(path: Path) -> bool:
    return any(os.path.lexists(path / mark) for mark in ("pyvenv.cfg", "conda-meta"))


def is_left_out(path: Path) -> bool:
    """From a snapshot and a version. To change this is to change the versions of stored bots."""
    if has_left_out_name(path.name):
        return True
    return path.is_dir() and any(os.path.lexists(path / mark) for mark in MARKS)
