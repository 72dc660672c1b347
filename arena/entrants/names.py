"""Names and paths as people type them."""

import os
import re
import unicodedata
from pathlib import Path

from arena.config.league_file import MAX_NAME
from arena.errors import BadInputError


def resolve_path(written: str, base: Path) -> Path:
    """A path as someone typed it into a file in `base`, on Windows too."""
    path = os.fsdecode(written.strip().replace("\\", "/").encode())  # UTF-8, in any locale
    return base / os.path.expanduser(path)  # noqa: PTH111


def normalise(text: str) -> str:
    """One spelling for text that looks the same, whether it was typed or names a folder."""
    text = text.encode(errors="surrogateescape").decode(errors="replace")
    return unicodedata.normalize("NFC", text).replace("\N{NO-BREAK SPACE}", " ").strip()


def bot_name(text: str) -> str:
    name = normalise(text)
    if "@" in name:
        raise BadInputError(f'the name "{name}" has an "@", which is kept for earlier versions.')
    if not 0 < len(name) <= MAX_NAME:
        raise BadInputError(f'"{name:.40}" cannot be a name: use 1 to {MAX_NAME} characters.')
    return name


def file_name(name: str) -> str:
    """Any name as one harmless part of a path."""
    safe = re.sub(r"[/\\\x00-\x1f\x7f-\x9f]", "-", name).lstrip(".")
    short = safe.encode()[:120].decode(errors="ignore")
    return os.fsdecode(short.encode()) or "unnamed"
