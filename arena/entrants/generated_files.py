"""Keeps what a bot writes, such as a log, out of its version.

A file is taken for a bot's output if it changed while bots were running, is no source code, and
either is new, or is a log. Any other change makes a new version.
"""

import contextlib
import hashlib
import os
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Self

import msgspec

from arena.entrants.entries import Entry
from arena.entrants.litter import is_log
from arena.entrants.mentions import SOURCE
from arena.entrants.versioning import hash_in_place, version_of
from arena.store.files import write_atomically

LEDGER = "footprints.json"
HEARTBEAT = "heartbeat"
SECONDS_AFTER_KILL = 2.0  # how long bots may have gone on writing after the last heartbeat
CLOCK_SLACK = 0.02  # files are stamped by a coarser clock than ours


class _Known(msgspec.Struct):
    entry: str  # the hash of its entry alone
    files: dict[str, str]  # their hashes when its version was new
    written: set[str] = set()
    ran: list[tuple[float, float]] = []  # when, since its files were last looked at
    sizes: dict[str, int] = {}


class _Ledger(msgspec.Struct):
    bots: dict[str, _Known] = {}
    running_since: float | None = None


class GeneratedFiles:
    """Ask for hashes first; then, for as long as any bot may run, stay inside `with`."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        try:
            self._ledger = msgspec.json.decode((folder / LEDGER).read_bytes(), type=_Ledger)
        except (FileNotFoundError, msgspec.DecodeError):
            self._ledger = _Ledger()
        if self._ledger.running_since is not None:  # that run was killed
            last_beat = self._ledger.running_since
            with contextlib.suppress(OSError):
                last_beat = (folder / HEARTBEAT).stat().st_mtime
            self._end_run(last_beat + SECONDS_AFTER_KILL)

    def hashes(self, entry: Entry, files: Mapping[str, Path]) -> dict[str, str]:
        """Of files that it reads in place, as if it had never written to any."""
        known = self._ledger.bots.get(entry.name) or _Known("", {})
        paths = {_key(name): path for name, path in files.items()}
        known.written |= {
            name
            for name, path in paths.items()
            if _changed_within(path, known.ran) and _is_output(name, path, known)
        }
        own = {name: path for name, path in paths.items() if name not in known.written}
        hashes = hash_in_place(own)
        before = {name: hashed for name, hashed in known.files.items() if name not in known.written}
        if (known.entry, before) != (version_of(entry, {}), hashes):
            known = _Known(version_of(entry, {}), hashes, known.written)
        known.ran = []
        known.sizes = {name: path.stat().st_size for name, path in own.items() if path.is_file()}
        self._ledger.bots[entry.name] = known
        return known.files

    def is_replaced(self, bot: str, name: str, path: Path) -> bool:
        """Whether one of those files is no longer what the bot's version says."""
        known, name = self._ledger.bots[bot], _key(name)
        try:
            if name in known.written or is_log(name) or _is_output(name, path, known):
                return False
            return hash_in_place({name: path})[name] != known.files[name]
        except OSError:
            return True

    def __enter__(self) -> Self:
        self._ledger.running_since = time.time()
        self._save()
        self.beat()
        return self

    def beat(self) -> None:
        (self._folder / HEARTBEAT).touch()

    def __exit__(self, *_: object) -> None:
        self._end_run(time.time())
        with contextlib.suppress(OSError):  # on a full disk, the next run takes it for a kill
            self._save()
            (self._folder / HEARTBEAT).unlink()

    def _end_run(self, when: float) -> None:
        for known in self._ledger.bots.values():
            known.ran = [*known.ran[-9:], (self._ledger.running_since or when, when)]
        self._ledger.running_since = None

    def _save(self) -> None:
        write_atomically(self._folder / LEDGER, msgspec.json.encode(self._ledger))


def _key(name: str) -> str:
    return os.fsencode(name).decode(errors="backslashreplace")


def _changed_within(path: Path, runs: list[tuple[float, float]]) -> bool:
    return any(start - CLOCK_SLACK <= path.lstat().st_mtime <= end for start, end in runs)


def _is_output(name: str, path: Path, known: _Known) -> bool:
    if path.suffix in SOURCE or (name in known.files and os.access(path, os.X_OK)):
        return False
    if name not in known.sizes or is_log(name):
        return True
    return _has_more_lines(path, known.sizes[name], known.files[name])


def _has_more_lines(path: Path, old_size: int, old_hash: str) -> bool:
    if not path.is_file() or path.stat().st_size <= old_size:
        return False
    with path.open("rb") as file:
        old = file.read(old_size)
    return old[-1:] in (b"", b"\n") and hashlib.sha256(old).hexdigest() == old_hash
