"""Stops a run when a file that a bot reads in place is replaced, so that no game of it is kept."""

import time
from collections.abc import Iterable, Mapping
from pathlib import Path

from arena.entrants.generated_files import GeneratedFiles
from arena.errors import BadInputError

MAX_SHARE = 0.05  # of a run's time, once a look takes long enough to matter
QUICK_SECONDS = 0.002

Stamp = tuple[int, int, int] | None


class FileWatch:
    def __init__(
        self, bots: Iterable[tuple[str, Mapping[str, Path]]], generated_files: GeneratedFiles
    ) -> None:
        """`bots` has each one's name and files, as `generated_files` was given them."""
        self._generated_files = generated_files
        self._readers = {path: (bot, name) for bot, files in bots for name, path in files.items()}
        self._stamps: dict[Path, Stamp] = {}  # so the first look compares contents
        self._due = 0.0

    def require_unchanged(self, at_once: bool) -> None:
        if (began := time.monotonic()) < self._due and not at_once:
            return
        looking = 0.0
        for path, (bot, name) in self._readers.items():
            stamp = _stamp(path)
            looking += time.monotonic() - began
            if stamp is None or self._stamps.get(path) != stamp:
                if self._generated_files.is_replaced(bot, name, path):
                    raise BadInputError(
                        f'{path} changed during the run, so "{bot}" is no longer the version that '
                        "began it. Put the file back, or run again with the new version.\n"
                        'If the bot itself writes that file, delete it or end its name in ".log".'
                    )
                self._stamps[path] = stamp
            began = time.monotonic()
        self._due = began + looking / MAX_SHARE if looking > QUICK_SECONDS else 0.0


def _stamp(path: Path) -> Stamp:
    try:
        facts = path.stat()
    except OSError:
        return None
    return facts.st_ino, facts.st_size, facts.st_ctime_ns
