"""A site's record is a stranger's file. These see that it has a league's shape, before it is used.

Whether it tells the truth is for `arena verify` to find. `explained` words what they raise.
"""

import sqlite3
from collections.abc import Iterable, Sequence
from contextlib import closing

import msgspec

from arena.engine import Game
from arena.engine.views import Settings
from arena.store import side_tables
from arena.store.database import SCHEMA
from arena.store.moves import Moves
from arena.store.types import Entrant, League, Result, Stage

LARGEST = 2**63

_MISTYPED = """
SELECT 1 FROM facts WHERE typeof(json) != 'text' UNION ALL
SELECT 1 FROM games LEFT JOIN blocks USING (block) LEFT JOIN moves USING (game)
WHERE (typeof(games.block), typeof(rounds), typeof(packed)) != ('integer', 'integer', 'blob')
OR (typeof(seats), typeof(digest), typeof(rules)) != ('text', 'text', 'text')
OR (typeof(seed), typeof(worker), typeof(coalesce(faults, ''))) != ('text', 'text', 'text')
"""
_MISTYPED_CLOCKS = {
    "clocks": "typeof(packed) != 'blob'",
    "clock_factors": "typeof(factor) != 'real'",
}
_DEFINITIONS = "SELECT sql FROM sqlite_master"


def check_tables(db: sqlite3.Connection) -> None:
    """A view or a computed column would run its author's SQL, so no row is read before this."""
    with closing(sqlite3.connect(":memory:")) as model:
        model.executescript(SCHEMA)
        needed = set(model.execute(_DEFINITIONS))
        side_tables.create(model, "clocks")
        side_tables.insert_factor(model, 0, 1.0)
        allowed = set(model.execute(_DEFINITIONS))
    found = set(db.execute(_DEFINITIONS))
    _require(needed <= found <= allowed, "its tables are not a record's")
    _require(db.execute("PRAGMA quick_check(1)").fetchone() == ("ok",), "its pages do not fit")
    _require(not db.execute(_MISTYPED).fetchone(), "a value is missing, or of the wrong type")
    for (table,) in db.execute("SELECT name FROM sqlite_master").fetchall():
        if table in _MISTYPED_CLOCKS:
            mistyped = db.execute(f"SELECT 1 FROM {table} WHERE {_MISTYPED_CLOCKS[table]}")
            _require(not mistyped.fetchone(), "a clock is of the wrong type")
    games, first, last = db.execute("SELECT count(*), min(game), max(game) FROM games").fetchone()
    _require(not games or (first, last) == (0, games - 1), "games are missing")


def check_facts(league: League, entrants: Sequence[Entrant], stages: Sequence[Stage]) -> None:
    _require(league.revealed_seed is not None, "it has no seed")
    try:
        msgspec.msgpack.encode((league, entrants))  # as the standings' cache will
    except OverflowError as error:
        raise sqlite3.DatabaseError("it holds a number that is too large") from error
    _require(bool(league.game.players), "it has no table size")
    for players in league.game.players:
        _require_playable(league.game.settings(players), "its league")
    numbers = range(len(entrants))
    _require([each.id for each in entrants] == list(numbers), "its entrants are out of order")
    versions = {(each.name, each.version) for each in entrants}
    ranked = [each.name for each in entrants if each.ranked]
    is_distinct = len(versions) == len(entrants) and len(set(ranked)) == len(ranked)
    _require(is_distinct, "it lists an entrant twice")
    starts = [stage.first_block for stage in stages]
    _require(starts[:1] == [0] and starts == sorted(starts), "its stages are out of order")
    for stage in stages:
        field = set(stage.field)
        _require(
            2 <= len(field) == len(stage.field) == len(stage.owners)
            and set(stage.late) <= field <= set(numbers)
            and len(stage.owed) in (0, len(field))
            and set() < set(stage.sizes) <= set(league.game.players),
            f"the stage from block {stage.first_block} does not fit its league",
        )


def check_results(league: League, entrant_count: int, games: Iterable[Result]) -> None:
    block = -1
    for game in games:
        seats, faulted = len(game.seats), [fault.seat for fault in game.faults]
        figures = [game.rounds]
        for seat in game.seats:
            figures += (seat.rubies, seat.lira, seat.decisions, seat.think_us, seat.slowest_us)
            figures += (seat.goods, seat.cards, *seat.rubies_from.values())
            figures += seat.counters.values()
        _require(
            game.block in (max(block, 0), block + 1)
            and seats in league.game.players
            and all(0 <= s.entrant < entrant_count and 1 <= s.rank <= seats for s in game.seats)
            and len(set(faulted) & set(range(seats))) == len(faulted)
            and 0 <= min(figures) <= max(figures) < LARGEST,
            f"game {game.game} does not fit its league",
        )
        block = game.block


def check_moves(game: Result, moves: Moves) -> None:
    settings, runs, _ = moves
    _require_playable(settings, f"game {game.game}")
    _require(
        settings["players"] == len(game.seats)
        and not isinstance(settings["layout"], str)
        and 0 <= min(runs, default=0) <= max(runs, default=0) < LARGEST
        and max(runs[1::3], default=0) < len(game.seats),
        f"the moves of game {game.game} do not fit its seats",
    )


def _require_playable(settings: Settings, whose: str) -> None:
    try:
        Game(**settings)
    except (ValueError, OverflowError) as error:
        raise sqlite3.DatabaseError(f"the engine refuses the settings of {whose}") from error


def _require(is_sound: bool, problem: str) -> None:
    if not is_sound:
        raise sqlite3.DatabaseError(problem)
