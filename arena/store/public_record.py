"""Writing a site's record: a new database, into which goes only what is named here as public."""

import sqlite3
from collections.abc import Iterable, Mapping
from contextlib import closing
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from arena.protocol.jobs import Limits
from arena.protocol.records import MODEL_COUNTERS, Fault
from arena.store import side_tables
from arena.store.database import RECORD, SCHEMA, explained
from arena.store.reader import Store
from arena.store.types import Entrant, League, Result, Seat, Stage

WHY_EXCLUDED = "It could not be built or started."

# A field that is added to one of these stays out of the record until it is listed.
PUBLIC: dict[type[Struct], str] = {
    League: "name game clock rating ladder format blocks seed_kind commitment revealed_seed id "
    "qualifiers scale",
    Limits: "sandbox memory_bytes bundled_bots",
    Entrant: "name version owner status admitted clock reference games_out anchor",
    Stage: "first_block rules format sizes owners method blocks owed",
    Seat: "rank rubies lira goods cards rubies_from decisions think_us slowest_us",
    Fault: "seat kind at",
}

Fact = TypeVar("Fact", bound=Struct)
Numbers = Mapping[int, int]  # each entrant's in the record


def has_a_record(league: League) -> bool:
    """A written seed may be used again, and a block's seed would give it away."""
    return league.commitment is not None and league.revealed_seed is not None


def public_reason(status: str, reason: str) -> str:
    """That of an exclusion quotes paths, commands and stderr. Only the organiser's words stay."""
    return {"disqualified": reason, "excluded": WHY_EXCLUDED}.get(status, "")


def write_record(store: Store, site: Path) -> None:
    """The absent leave no gap. The others keep their order, which is all that a schedule uses."""
    present = [entrant for entrant in store.entrants if entrant.status != "absent"]
    numbers = {entrant.id: number for number, entrant in enumerate(present)}
    facts = {
        "league": _public(store.league, limits=_public(store.league.limits)),
        "entrants": [
            _public(each, id=numbers[each.id], reason=public_reason(each.status, each.reason))
            for each in present
        ],
        "stages": [_stage(stage, numbers) for stage in store.stages],
    }
    with closing(sqlite3.connect(site / RECORD)) as db, explained(site), db:
        db.executescript(SCHEMA)
        db.executemany("INSERT INTO facts VALUES (?, ?)", ((k, _json(v)) for k, v in facts.items()))
        db.executemany("INSERT INTO blocks VALUES (?, ?, '')", store.block_seeds())
        for block, factor in store.block_factors():
            side_tables.insert_factor(db, block, factor)
        for game, packed in zip(store.stored_results(), store.packed_moves(), strict=True):
            db.execute("INSERT INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?)", _row(game, numbers))
            db.execute("INSERT INTO moves VALUES (?, ?)", (game.game, packed))
            side_tables.insert_clocks(db, game.game, store.clocks(game.game))


def _public(fact: Fact, **derived: Any) -> Fact:
    kind = type(fact)
    return kind(**{name: getattr(fact, name) for name in PUBLIC[kind].split()}, **derived)


def _stage(stage: Stage, numbers: Numbers) -> Stage:
    def renumbered(entrants: Iterable[int]) -> tuple[int, ...]:
        return tuple(numbers[entrant] for entrant in entrants)

    public = _public(stage, field=renumbered(stage.field))
    return replace(public, late=renumbered(stage.late), without=renumbered(stage.without))


def _row(game: Result, numbers: Numbers) -> tuple[object, ...]:
    seats = _json([_seat(seat, numbers) for seat in game.seats])
    faults = [_public(fault, detail="", stderr="") for fault in game.faults]
    ending = (game.rounds, game.capped, _json(faults) if faults else None, game.digest)
    return game.game, game.block, seats, *ending, game.rules


def _seat(seat: Seat, numbers: Numbers) -> Seat:
    """A bot names its own counters, so only those that the standings total are public."""
    counters = {name: seat.counters[name] for name in MODEL_COUNTERS if name in seat.counters}
    return _public(seat, entrant=numbers[seat.entrant], counters=counters)


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
