"""Reading a results folder, whether its league is finished, running or was killed; or a site."""

import contextlib
import os
import sqlite3
from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter
from pathlib import Path
from typing import Any, Self

import msgspec

from arena.errors import BadInputError
from arena.protocol.records import BlockRecord, Fault, GameRecord, Note, SeatClock, SeatResult
from arena.store import moves, record_checks, side_tables
from arena.store.database import connect_to_read, explained, holds_a_record, is_blank
from arena.store.files import write_atomically
from arena.store.types import Entrant, League, Result, Seat, Stage, StoredGame
from arena.store.upgrade import upgraded_entrants, upgraded_league, upgraded_seats

CACHE = "cache"
PAGE = 500  # games read at a time: memory stays flat, and no lock is held for long

_RESULT_COLUMNS = "game, block, seats, rounds, capped, faults, digest, rules"
_decode_seats = msgspec.json.Decoder(tuple[Seat, ...]).decode
_decode_faults = msgspec.json.Decoder(tuple[Fault, ...]).decode


class Store:
    """The league as it stood when it was opened or last refreshed. Games are only ever added.

    `results`, `blocks` and `all_moves` give the games that count, which is what every report is
    about. Only the schedule and its proof need the others too.
    """

    league: League

    def __init__(self, folder: Path, connection: sqlite3.Connection) -> None:
        self.folder = folder
        self.entrants: list[Entrant] = []
        self.stages: list[Stage] = []
        self.taken_out: frozenset[int] = frozenset()  # entrants whose games do not count
        self.game_count = 0  # these two are of all that is stored
        self.block_count = 0
        self.is_new = True
        self.is_public = holds_a_record(folder)  # if so, no other file there is read or written
        self._db = connection
        self._cache_in_memory: dict[str, bytes] = {}
        try:
            (self._load_record if self.is_public else self.refresh)()
        except BaseException:
            connection.close()
            raise

    @classmethod
    def open(cls, folder: Path) -> Self:
        with explained(folder):
            store = cls(folder, connect_to_read(folder))
        if store.is_new:
            store.close()
            raise BadInputError(f"{folder} holds no league yet: its first run has not got so far.")
        return store

    def _load_record(self) -> None:
        with explained(self.folder):
            record_checks.check_tables(self._db)
            self.refresh()
            if not self.is_new:
                record_checks.check_results(self.league, len(self.entrants), self.stored_results())

    def require_private(self, purpose: str) -> None:
        if self.is_public:
            raise BadInputError(
                f"{self.folder} is a site. Give the folder that `arena run` wrote {purpose}."
            )

    def close(self) -> None:
        self._db.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def refresh(self) -> None:
        """Catch up with a running league."""
        with explained(self.folder), self._db:
            self._db.execute("BEGIN")
            facts = {} if is_blank(self._db) else dict(self._db.execute("SELECT * FROM facts"))
            if not facts:
                return
            self.league = upgraded_league(facts.get("league", ""))
            entrants = msgspec.json.decode(facts.get("entrants", ""), type=list[Entrant])
            self.stages = msgspec.json.decode(facts.get("stages", ""), type=list[Stage])
            if self.is_public:
                record_checks.check_facts(self.league, entrants, self.stages)
            self.entrants = upgraded_entrants(self.league, entrants, self.stages)
            self.taken_out = frozenset(each.id for each in entrants if each.games_out)
            last = self._db.execute("SELECT game, block FROM games ORDER BY game DESC LIMIT 1")
            self.game_count, self.block_count = (n + 1 for n in last.fetchone() or (-1, -1))
            self.is_new = False

    @property
    def rules_versions(self) -> list[str]:
        """The versions of the rules that this league has played under, oldest first."""
        rules = [stage.rules for stage in self.stages]
        if not rules and self.game_count:  # a gate's games have no stages
            rules = [self.game(0).result.rules]
        return list(dict.fromkeys(rules))

    def counts(self, game: Result) -> bool:
        out = self.taken_out
        return not out or out.isdisjoint(seat.entrant for seat in game.seats)

    def count_games(self, start: int = 0) -> int:
        """Those of `results`."""
        return sum(1 for _ in self.results(start)) if self.taken_out else self.game_count - start

    def results(self, start: int = 0) -> Iterator[Result]:
        """The games that count from number `start` on, in schedule order."""
        return filter(self.counts, self.stored_results(start))

    def stored_results(self, start: int = 0) -> Iterator[Result]:
        query = f"SELECT {_RESULT_COLUMNS} FROM games WHERE game >= ? AND game < ? ORDER BY game"
        end = self.game_count
        for first in range(start, end, PAGE):
            with explained(self.folder):
                rows = self._db.execute(query, (first, min(first + PAGE, end)))
                page = [_result(*row) for row in rows]
            yield from page

    def blocks(self, start: int = 0) -> Iterator[list[Result]]:
        """The same as `results`, a block at a time."""
        return _by_block(self.results(start))

    def stored_blocks(self, start: int = 0) -> Iterator[list[Result]]:
        return _by_block(self.stored_results(start))

    def all_moves(self, start: int = 0) -> Iterator[moves.Moves]:
        """Those of each game of `results`, as they are packed."""
        with explained(self.folder):
            if not (self.taken_out or self.is_public):
                yield from map(moves.decode, self.packed_moves(start))
                return
            games = zip(self.stored_results(start), self.packed_moves(start), strict=True)
            yield from (self._moves(game, packed) for game, packed in games if self.counts(game))

    def _moves(self, game: Result, packed: bytes) -> moves.Moves:
        decoded = moves.decode(packed)
        if self.is_public:
            record_checks.check_moves(game, decoded)
        return decoded

    def packed_moves(self, start: int = 0) -> Iterator[bytes]:
        """Those of each game of `stored_results`."""
        query = (
            "SELECT packed FROM games LEFT JOIN moves USING (game)"
            " WHERE game >= ? AND game < ? ORDER BY game"
        )
        for first in range(start, self.game_count, PAGE):
            with explained(self.folder):
                rows = self._db.execute(query, (first, min(first + PAGE, self.game_count)))
                page = [packed or b"" for (packed,) in rows]
            yield from page

    def block_seeds(self) -> list[tuple[int, str]]:
        query = "SELECT block, seed FROM blocks WHERE block < ? ORDER BY block"
        with explained(self.folder):
            return self._db.execute(query, (self.block_count,)).fetchall()

    def game(self, number: int) -> StoredGame:
        if not 0 <= number < self.game_count:
            held = f"games 0 to {self.game_count - 1}" if self.game_count else "no games yet"
            raise BadInputError(f"There is no game {number}: {self.folder} holds {held}.")
        query = (
            f"SELECT seed, worker, packed, {_RESULT_COLUMNS} FROM games"
            " JOIN blocks USING (block) JOIN moves USING (game) WHERE game = ?"
        )
        with explained(self.folder):
            row = self._db.execute(query, (number,)).fetchone()
            if row is None:
                raise sqlite3.DatabaseError(f"game {number} is missing")
            seed, worker, packed, *columns = row
            result = _result(*columns)
            return StoredGame(result, seed, worker, *moves.unpack(self._moves(result, packed)))

    def record(self, number: int) -> GameRecord:
        """A game as the referee reported it."""
        game = self.game(number)
        result = game.result
        seats = []
        for seat in result.seats:
            entrant, figures = self.entrants[seat.entrant], msgspec.structs.astuple(seat)[1:]
            seats.append(SeatResult(entrant.name, entrant.version, *figures))
        return GameRecord(
            seats=tuple(seats),
            settings=game.settings,
            rules=result.rules,
            rounds=result.rounds,
            capped=result.capped,
            actions=game.actions,
            faults=result.faults,
            digest=result.digest,
            notes=self.notes(number),
            logs=self.logs(number),
            clocks=self.clocks(number),
        )

    def notes(self, number: int) -> tuple[Note, ...]:
        """Every seat's notes in a game. Each is private to its bot's author."""
        with explained(self.folder):
            return side_tables.notes(self._db, number)

    def logs(self, number: int) -> tuple[str, ...]:
        """Each seat's stderr in a game, as private as its notes. Empty if none were kept."""
        with explained(self.folder):
            return side_tables.logs(self._db, number)

    def clocks(self, number: int) -> tuple[SeatClock, ...]:
        with explained(self.folder):
            return side_tables.clocks(self._db, number)

    def block_factors(self) -> list[tuple[int, float]]:
        with explained(self.folder):
            return side_tables.factors(self._db)

    def clock_factors(self) -> tuple[float, float] | None:
        """The least and the greatest, if the league's clock is for a stated speed."""
        with explained(self.folder):
            return side_tables.factor_range(self._db)

    def block_records(self) -> Iterator[BlockRecord]:
        """Every block as the referee reported it."""
        for results in self.stored_blocks():
            first = self.game(results[0].game)
            games = tuple(self.record(result.game) for result in results)
            yield BlockRecord(first.result.block, first.seed, games, first.worker)

    def read_cache(self, name: str) -> bytes | None:
        if self.is_public:
            return self._cache_in_memory.get(name)
        try:
            return (self.folder / CACHE / name).read_bytes()
        except OSError:
            return None

    def write_cache(self, name: str, data: bytes) -> None:
        """Keep something derived from the games. On a read-only folder it is derived each time."""
        if self.is_public:
            self._cache_in_memory[name] = data
            return
        with contextlib.suppress(OSError):
            write_atomically(self.folder / CACHE / name, data)

    def touch_cache(self, name: str) -> None:
        if not self.is_public:
            with contextlib.suppress(OSError):
                os.utime(self.folder / CACHE / name)


def _by_block(results: Iterator[Result]) -> Iterator[list[Result]]:
    return (list(games) for _, games in groupby(results, attrgetter("block")))


def _result(*row: Any) -> Result:
    game, block, seats, rounds, capped, faults, digest, rules = row
    faults = _decode_faults(faults) if faults else ()
    seats = upgraded_seats(_decode_seats(seats), faults)
    return Result(game, block, seats, rounds, bool(capped), faults, digest, rules)
