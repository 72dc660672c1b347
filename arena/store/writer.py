"""Writing a results folder: one run at a time, one block per transaction, in schedule order."""

import contextlib
import fcntl
import os
import sqlite3
from collections.abc import Sequence
from pathlib import Path
from typing import Self

import msgspec

from arena.errors import ArenaError, BadInputError
from arena.protocol.records import BlockRecord, GameRecord, SeatResult
from arena.store import moves, side_tables
from arena.store.database import RECORD, connect_to_write, explained, holds_a_record
from arena.store.privacy import make_private
from arena.store.reader import Store
from arena.store.types import Entrant, League, Seat, Stage

LOCK = "lock"


class StoreWriter(Store):
    _lock: int
    _ids: dict[tuple[str, str], int]

    @classmethod
    def open(cls, folder: Path) -> Self:
        """Make the folder if need be, and hold it until `close`."""
        if holds_a_record(folder):
            raise BadInputError(
                f"{folder} holds a site's {RECORD}, which cannot be changed. Give a results folder."
            )
        lock = _lock_folder(folder)
        try:
            make_private(folder)
            with explained(folder):
                writer = cls(folder, connect_to_write(folder))
        except BaseException:
            os.close(lock)
            raise
        writer._lock = lock
        return writer

    def close(self) -> None:
        # At rest the database is one file. If a reader is in the way, its log stays beside it.
        with contextlib.suppress(sqlite3.Error):
            self._db.execute("PRAGMA busy_timeout = 200")
            self._db.execute("PRAGMA journal_mode = DELETE")
        super().close()
        os.close(self._lock)

    def refresh(self) -> None:
        super().refresh()
        self._ids = {(entrant.name, entrant.version): entrant.id for entrant in self.entrants}

    def describe(
        self, league: League, entrants: Sequence[Entrant], stages: Sequence[Stage] = ()
    ) -> None:
        """Replace the league's facts. Games refer to entrants by id, so none may be dropped."""
        facts = {"league": league, "entrants": entrants, "stages": stages}
        rows = [(name, _json(value)) for name, value in facts.items()]
        with explained(self.folder), self._db:
            self._db.execute("BEGIN IMMEDIATE")
            self._db.executemany("INSERT OR REPLACE INTO facts VALUES (?, ?)", rows)
        self.refresh()

    def add_block(self, record: BlockRecord) -> None:
        """Store the next block. One that is already stored is left as it is."""
        if record.block < self.block_count:
            return
        if record.block > self.block_count:
            raise ValueError(f"block {record.block} came before block {self.block_count}")
        with explained(self.folder), self._db:
            self._db.execute("BEGIN IMMEDIATE")
            self._db.execute(
                "INSERT INTO blocks VALUES (?, ?, ?)", (record.block, record.seed, record.worker)
            )
            if record.factor is not None:
                side_tables.insert_factor(self._db, record.block, record.factor)
            for number, game in enumerate(record.games, self.game_count):
                self._insert_game(number, record.block, game)
        self.game_count += len(record.games)
        self.block_count += 1

    def _insert_game(self, number: int, block: int, game: GameRecord) -> None:
        seats = _json([self._seat(seat) for seat in game.seats])
        faults = _json(game.faults) if game.faults else None
        self._db.execute(
            "INSERT INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            (number, block, seats, game.rounds, game.capped, faults, game.digest, game.rules),
        )
        self._db.execute(
            "INSERT INTO moves VALUES (?, ?)", (number, moves.pack(game.settings, game.actions))
        )
        side_tables.insert(self._db, number, game)

    def _seat(self, seat: SeatResult) -> list[object]:
        """A `Seat` as it is stored: without the last fields, if they are empty."""
        figures = (getattr(seat, name) for name in Seat.__struct_fields__[1:-2])
        last = [seat.counters, seat.model] if seat.model else filter(None, [seat.counters])
        return [self._ids[seat.bot, seat.version], *figures, *last]


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _lock_folder(folder: Path) -> int:
    """The kernel drops the lock when its holder dies, so a kill leaves nothing to clean up."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except (FileExistsError, NotADirectoryError):
        raise BadInputError(f"{folder} cannot hold results: a file is in the way.") from None
    lock = os.open(folder / LOCK, os.O_RDWR | os.O_CREAT, 0o666)
    try:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        os.close(lock)
        raise ArenaError(
            f"{folder} is in use by another run. Wait for it to end, or choose another --out."
        ) from None
    except OSError as error:
        os.close(lock)
        raise ArenaError(
            f"{folder} is on a file system that has no locks ({error.strerror}), so two runs could "
            "damage the results. Give --out a folder on a local disk."
        ) from None
    return lock
