"""The database's tables, and how it is opened."""

import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec

from arena.errors import ArenaError, BadInputError
from arena.store.journal import choose_journal, log_of, warn_of_missing_log

DATABASE = "results.db"
RECORD = "record.db"  # in a site: the same tables, with nothing private
SITE_MANIFEST = ".arena-site"
FORMAT_VERSION = 1
APPLICATION_ID = int.from_bytes(b"ISTA")
BUSY_SECONDS = 30
NOT_TEXT = "it holds text that is not UTF-8"

# A record is refused unless its tables are defined in just these words.
SCHEMA = f"""
BEGIN;
CREATE TABLE facts (name TEXT PRIMARY KEY, json TEXT NOT NULL);
CREATE TABLE blocks (block INTEGER PRIMARY KEY, seed TEXT NOT NULL, worker TEXT NOT NULL);
CREATE TABLE games (
    game INTEGER PRIMARY KEY,
    block INTEGER NOT NULL REFERENCES blocks,
    seats TEXT NOT NULL,
    rounds INTEGER NOT NULL,
    capped INTEGER NOT NULL,
    faults TEXT,
    digest TEXT NOT NULL,
    rules TEXT NOT NULL
);
CREATE TABLE moves (game INTEGER PRIMARY KEY REFERENCES games, packed BLOB NOT NULL);
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT_VERSION};
COMMIT;
"""


def holds_a_record(folder: Path) -> bool:
    return (folder / RECORD).is_file()


@contextmanager
def explained(folder: Path) -> Iterator[None]:
    """Turn the database's failures into errors that name the file and the cause."""
    path = folder / (RECORD if holds_a_record(folder) else DATABASE)
    try:
        yield
    except sqlite3.OperationalError as error:
        if not hasattr(error, "sqlite_errorcode"):  # Python's own, which quotes the whole value
            raise BadInputError(f"{path} is damaged: {NOT_TEXT}.") from error
        if error.sqlite_errorcode == sqlite3.SQLITE_ERROR:  # such as a missing table
            raise BadInputError(f"{path} is damaged: {error}.") from error
        is_io = error.sqlite_errorname.startswith("SQLITE_IOERR")
        hint = " The disk may be full, or a quota or file size limit reached." if is_io else ""
        raise ArenaError(f"{path}: {error}.{hint} What was stored before is safe.") from error
    except UnicodeDecodeError as error:
        raise BadInputError(f"{path} is damaged: {NOT_TEXT}.") from error
    except (sqlite3.DatabaseError, msgspec.DecodeError, zlib.error) as error:
        raise BadInputError(f"{path} is damaged, or is not the arena's: {error}.") from error


def connect_to_read(folder: Path) -> sqlite3.Connection:
    if holds_a_record(folder):
        return _connect(folder / RECORD, "immutable=1")  # with no lock, log or journal beside it
    path = folder / DATABASE
    if not path.is_file():
        if (folder / SITE_MANIFEST).exists():
            raise BadInputError(
                f"{folder} is a site without a {RECORD}. A site has one only if it is written "
                "after its league's secret seed is revealed."
            )
        inside = {file.parent for name in (DATABASE, RECORD) for file in folder.glob(f"*/{name}")}
        if inside:
            raise BadInputError(
                f"{folder} has no {DATABASE}. Give one of the folders in it, such as {min(inside)}."
            )
        problem = f"has no {DATABASE}" if folder.is_dir() else "is not a folder"
        raise BadInputError(f"{folder} {problem}. Give the folder that `arena run` wrote.")
    if warn_of_missing_log(path):
        return _connect(path, "immutable=1")  # or SQLite would make an empty log, and hide that
    try:
        return _connect(path, "mode=ro")
    except sqlite3.OperationalError as error:
        if getattr(error, "sqlite_errorname", "") == "SQLITE_READONLY_ROLLBACK":
            return _connect(path, "mode=rw")  # lets SQLite undo what a killed run left half done
        if log_of(path).exists():
            raise
        return _connect(path, "immutable=1")  # a read-only folder has no room for a log's index


def connect_to_write(folder: Path) -> sqlite3.Connection:
    path = folder / DATABASE
    warn_of_missing_log(path)
    connection = _connect(path, "mode=rwc")
    choose_journal(connection, path)
    if is_blank(connection):
        connection.executescript(SCHEMA)
    return connection


def is_blank(connection: sqlite3.Connection) -> bool:
    """It reads the whole schema, since SQLite would take a damaged type's name for another."""
    return not connection.execute("SELECT sql FROM sqlite_master").fetchall()


def _connect(path: Path, mode: str) -> sqlite3.Connection:
    uri = f"{path.absolute().as_uri()}?{mode}"
    connection = sqlite3.connect(uri, uri=True, timeout=BUSY_SECONDS, isolation_level=None)
    try:
        if not is_blank(connection):
            _check_format(connection, path)
    except BaseException:
        connection.close()
        raise
    return connection


def _check_format(connection: sqlite3.Connection, path: Path) -> None:
    if connection.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
        raise BadInputError(f"{path} is another program's database.")
    version = connection.execute("PRAGMA user_version").fetchone()[0]
    if version > FORMAT_VERSION:
        raise BadInputError(
            f"{path} is in format {version}, and this arena reads formats up to "
            f"{FORMAT_VERSION}. Install a newer istanbul-arena."
        )
