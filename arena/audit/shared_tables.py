"""Who sat with whom, in the games that can show a team."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import permutations

import numpy as np
from numpy.typing import NDArray

from arena.rating.matrices import Floats
from arena.rating.plackett_luce import Games, Ints, in_portions
from arena.rating.results import MAX_SEATS, UNRATED, Results
from arena.store import Entrant, Result

LEAST_BOTS = 3  # at a table. Between two, help cannot be told from a style that wins
NOBODY = -1

Pair = tuple[int, int]  # a bot, and another whose presence may matter to it


class SharedTables:
    """A bot is a name, with all its versions. It has a strength for each version, table size and
    version of the rules: any of these could otherwise pass for the company that it kept."""

    def __init__(self, games: Iterable[Result], entrants: Sequence[Entrant]) -> None:
        self.names = list(dict.fromkeys(entrant.name for entrant in entrants))
        number_of = {name: number for number, name in enumerate(self.names)}
        bot_of = [number_of[entrant.name] for entrant in entrants]
        strengths: dict[tuple[int, int, str], int] = {}
        self._results = Results()
        numbers, seated = [], []
        for game in games:
            bots = [bot_of[seat.entrant] for seat in game.seats]
            if len(set(bots)) < LEAST_BOTS:
                continue
            ranks = [seat.rank for seat in game.seats]
            for fault in game.faults:  # its last place says nothing of how it played
                ranks[fault.seat] = UNRATED
            keys = [(seat.entrant, len(bots), game.rules) for seat in game.seats]
            self._results.add(
                game.block, [strengths.setdefault(key, len(strengths)) for key in keys], ranks
            )
            numbers.append(game.game)
            seated.append(bots + [NOBODY] * (MAX_SEATS - len(bots)))
        self.numbers: Ints = np.array(numbers, np.int64)  # [game]
        self.bots: Ints = np.array(seated, np.int64).reshape(-1, MAX_SEATS)  # [game, seat]
        self.owners: Ints = np.array([bot_of[key[0]] for key in strengths], np.int64)  # [strength]
        self.portions: list[Games] = list(in_portions(self._results, len(strengths)))

    def with_bots(self) -> Iterator[tuple[Games, Ints]]:
        """Each portion, and its rows of `bots`."""
        start = 0
        for games in self.portions:
            yield games, self.bots[start : start + len(games.blocks)]
            start += len(games.blocks)


def seats_of(bots: Ints, pair: Pair) -> NDArray[np.bool_]:
    """[game, seat]: those of the pair's first bot, where the second is at the table."""
    seats: NDArray[np.bool_] = (bots == pair[0]) & (bots == pair[1]).any(axis=1, keepdims=True)
    return seats


@dataclass(frozen=True)
class Company:
    """Sums a figure of each seat by pair, for all the pairs that have met."""

    pairs: Ints  # [pair, 2]
    _strengths: Ints  # [seat of any game]
    _seats: Ints  # [meeting]: a meeting is a seat and another bot at its table
    _cells: Ints  # [meeting]: a cell is a strength and another bot
    _strength_of_cell: Ints
    _pair_of_cell: Ints

    @classmethod
    def at(cls, tables: SharedTables) -> "Company":
        bots, size = tables.bots, len(tables.names)
        strengths = np.concatenate([games.bots for games in tables.portions]).ravel()
        seats, others = [], []
        for seat, other in permutations(range(MAX_SEATS), 2):
            is_first = (bots[:, :other] != bots[:, [other]]).all(axis=1)  # of that bot's seats
            are_two = (bots[:, [seat, other]] != NOBODY).all(axis=1)
            games = np.flatnonzero(is_first & are_two & (bots[:, seat] != bots[:, other]))
            seats.append(games * MAX_SEATS + seat)
            others.append(bots[games, other])
        met = np.concatenate(seats)
        codes, cells = np.unique(
            strengths[met] * size + np.concatenate(others), return_inverse=True
        )
        strength, other_bot = np.divmod(codes, size)
        pairs, of_cell = np.unique(tables.owners[strength] * size + other_bot, return_inverse=True)
        return cls(
            np.column_stack(np.divmod(pairs, size)), strengths, met, cells, strength, of_cell
        )

    def contrast(self, values: Floats, weights: Floats) -> tuple[Floats, Floats]:
        """By pair: how far the values with the other bot exceed their share by weight, and that
        figure's variance if each value's is its weight. Both arguments are [game, seat]."""
        value, all_values = self._sums(values)
        weight, all_weights = self._sums(weights)
        share = np.divide(weight, all_weights, out=np.zeros_like(weight), where=all_weights > 0)
        excess, variance = value - share * all_values, weight * (1 - share)
        return _sum_by(self._pair_of_cell, excess), _sum_by(self._pair_of_cell, variance)

    def _sums(self, figures: Floats) -> tuple[Floats, Floats]:
        """By cell: with the other bot, and with anyone."""
        flat = figures.ravel()
        with_anyone = _sum_by(self._strengths, flat)[self._strength_of_cell]
        return _sum_by(self._cells, flat[self._seats]), with_anyone


def _sum_by(groups: Ints, figures: Floats) -> Floats:
    return np.bincount(groups, figures).astype(np.float64)
