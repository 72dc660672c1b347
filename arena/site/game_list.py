"""Every game of a league, in parts that `static/games.js` loads as it needs them.

A part is a script, because a page that is opened from a file may not fetch JSON.
"""

import math
from collections.abc import Container, Iterator
from itertools import islice
from typing import NamedTuple

import msgspec

from arena.rating.results import UNRATED
from arena.standings.counted import Counted, counter
from arena.store import Result, Store

GAMES_IN_A_PART = 2_000


class ListedSeat(NamedTuple):
    entrant: int
    rank: int  # as it counts; UNRATED if it does not
    rubies: int
    fault: str


class Listed(NamedTuple):
    result: Result
    counted: Counted

    @property
    def seats(self) -> Iterator[ListedSeat]:
        """In the order in which they finished."""
        faults = {fault.seat: fault.kind for fault in self.result.faults}
        for n, seat in sorted(enumerate(self.result.seats), key=lambda pair: pair[1].rank):
            yield ListedSeat(seat.entrant, self.counted.ranks[n], seat.rubies, faults.get(n, ""))

    def counts_for(self, entrants: Container[int]) -> bool:
        return any(seat.entrant in entrants and seat.rank != UNRATED for seat in self.seats)


def part_numbers(store: Store) -> range:
    """The oldest games come first."""
    return range(math.ceil(store.game_count / GAMES_IN_A_PART))


def part(store: Store, number: int, replayed: Container[int]) -> str:
    counted = counter(store)
    games = islice(store.stored_results(number * GAMES_IN_A_PART), GAMES_IN_A_PART)
    rows = [_row(Listed(game, counted(game)), replayed) for game in games]
    return f"GameList.receive({msgspec.json.encode(rows).decode()});\n"


def _row(game: Listed, replayed: Container[int]) -> list[object]:
    result = game.result
    flags = map(int, (result.game in replayed, result.capped, game.counted.is_void))
    seats = (seat[:] if seat.fault else seat[:-1] for seat in game.seats)
    return [result.game, result.rounds, *flags, *seats]
