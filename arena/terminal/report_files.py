"""The files that `--report` and `export --out` name."""

import os
from pathlib import Path

from arena.errors import BadInputError


def require_writable(path: Path, flag: str = "--report") -> None:
    """Call it before the first game, so that a slip does not cost the run."""
    nearest = next(place for place in path.absolute().parents if place.exists())
    if path.is_dir() or not nearest.is_dir() or not os.access(nearest, os.W_OK):
        raise BadInputError(f"{flag} {path}: no file can be written there.")
