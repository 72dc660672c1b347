"""What only some games have: bots' notes, kept logs, and clocks that differ from the league's.

Notes and logs are private, so each kind has a table of its own. A table is made with its first row:
a folder without them is no larger for them.
"""

import sqlite3
import zlib
from collections.abc import Iterable
from typing import Literal

import msgspec

from arena.protocol.records import GameRecord, Note, SeatClock
from arena.store.moves import inflate

Table = Literal["notes", "logs", "clocks"]

_COLUMNS = (
    "game INTEGER NOT NULL REFERENCES games, seat INTEGER NOT NULL, packed BLOB NOT NULL, "
    "PRIMARY KEY (game, seat)"
)
_decode_notes = msgspec.json.Decoder(list[tuple[int, str]]).decode


def insert(db: sqlite3.Connection, number: int, game: GameRecord) -> None:
    for seat in sorted({note.seat for note in game.notes}):
        own = [(note.at, note.text) for note in game.notes if note.seat == seat]
        _insert(db, "notes", number, seat, msgspec.json.encode(own))
    for seat, log in enumerate(game.logs):
        _insert(db, "logs", number, seat, log.encode())
    insert_clocks(db, number, game.clocks)


def insert_clocks(db: sqlite3.Connection, number: int, clocks: Iterable[SeatClock]) -> None:
    for clock in clocks:
        _insert(db, "clocks", number, clock.seat, msgspec.json.encode(clock))


def insert_factor(db: sqlite3.Connection, block: int, factor: float) -> None:
    columns = "block INTEGER PRIMARY KEY REFERENCES blocks, factor REAL NOT NULL"
    db.execute(f"CREATE TABLE IF NOT EXISTS clock_factors ({columns})")
    db.execute("INSERT INTO clock_factors VALUES (?, ?)", (block, factor))


def factors(db: sqlite3.Connection) -> list[tuple[int, float]]:
    """By block."""
    if not _exists(db, "clock_factors"):
        return []
    return db.execute("SELECT block, factor FROM clock_factors ORDER BY block").fetchall()


def factor_range(db: sqlite3.Connection) -> tuple[float, float] | None:
    if not _exists(db, "clock_factors"):
        return None
    low, high = db.execute("SELECT min(factor), max(factor) FROM clock_factors").fetchone()
    return None if low is None else (low, high)


def clocks(db: sqlite3.Connection, number: int) -> tuple[SeatClock, ...]:
    rows = _select(db, "clocks", number)
    return tuple(msgspec.json.decode(data, type=SeatClock) for _, data in rows)


def notes(db: sqlite3.Connection, number: int) -> tuple[Note, ...]:
    found = [
        Note(seat, at, text)
        for seat, data in _select(db, "notes", number)
        for at, text in _decode_notes(data)
    ]
    return tuple(sorted(found, key=lambda note: note.at))


def logs(db: sqlite3.Connection, number: int) -> tuple[str, ...]:
    return tuple(data.decode(errors="replace") for _, data in _select(db, "logs", number))


def create(db: sqlite3.Connection, table: Table) -> None:
    db.execute(f"CREATE TABLE IF NOT EXISTS {table} ({_COLUMNS})")


def _insert(db: sqlite3.Connection, table: Table, game: int, seat: int, data: bytes) -> None:
    create(db, table)
    db.execute(f"INSERT INTO {table} VALUES (?, ?, ?)", (game, seat, zlib.compress(data)))


def _select(db: sqlite3.Connection, table: Table, game: int) -> list[tuple[int, bytes]]:
    if not _exists(db, table):
        return []
    rows = db.execute(f"SELECT seat, packed FROM {table} WHERE game = ? ORDER BY seat", (game,))
    return [(seat, inflate(packed)) for seat, packed in rows]


def _exists(db: sqlite3.Connection, table: str) -> bool:
    return bool(db.execute("SELECT 1 FROM sqlite_master WHERE name = ?", (table,)).fetchone())
