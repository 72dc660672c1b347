"""The likelihood of finishing orders, with its first two derivatives.

In the Plackett-Luce model the winner is drawn from all seats in proportion to exp(strength), the
runner-up from the rest, and so on. So a game's log-likelihood is the sum of its seats' strengths,
less log(sum of exp(strength)) over each set of seats that a draw was made from. A tie counts as
the mean over all orders of the tied seats, which gives each such set a weight below 1.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations, pairwise

import numpy as np
from numpy.typing import NDArray

from arena.rating.matrices import Floats
from arena.rating.results import MAX_SEATS, ROW_FIELDS, UNRATED, Results

Ints = NDArray[np.int64]

SEAT_TERMS = [(players, seat) for players in range(2, MAX_SEATS + 1) for seat in range(players)]
GAMES_AT_ONCE = 1000  # bounds the memory for intermediate arrays

# Row s - 1 marks the seats in the set whose bits spell s.
_SETS = (np.arange(1, 2**MAX_SEATS)[:, None] >> np.arange(MAX_SEATS) & 1).astype(np.float64)
_PAIRS_IN_SETS = np.einsum("si,sj->sij", _SETS, _SETS).reshape(len(_SETS), -1)
_RANK_DIGITS = (MAX_SEATS + 1) ** np.arange(MAX_SEATS)


@dataclass(frozen=True)
class Games:
    """Some whole blocks. A seat's strength is a sum of parameters: its bot's, its own, any more."""

    blocks: Ints  # [game]
    ranks: Ints  # [game, seat]
    bots: Ints  # [game, seat]
    seats: Ints  # [game, seat], numbered after the bots
    more: tuple[Ints, ...] = ()  # each [game, seat]

    @property
    def terms(self) -> tuple[Ints, ...]:
        return (self.bots, self.seats, *self.more)

    @property
    def rated(self) -> NDArray[np.bool_]:
        return np.not_equal(self.ranks, UNRATED)

    def strengths(self, parameters: Floats) -> Floats:
        return np.where(self.rated, sum(parameters[term] for term in self.terms), 0.0)

    def derivatives(self, parameters: Floats) -> tuple[float, Floats, Floats]:
        """The log-likelihood; and by game, its slope and negative curvature in each strength."""
        strengths = self.strengths(parameters)
        odds = np.exp(strengths)
        totals = _times(odds, _SETS.T)
        weights = self._set_weights()
        drawn = odds * _times(weights / totals, _SETS)
        together = _times(weights / totals**2, _PAIRS_IN_SETS).reshape(-1, MAX_SEATS, MAX_SEATS)
        curvature = -together * odds[:, :, None] * odds[:, None, :]
        curvature += drawn[:, :, None] * np.eye(MAX_SEATS)
        likelihood = strengths.sum() - (weights * np.log(totals)).sum()
        return float(likelihood), self.rated - drawn, curvature

    def _set_weights(self) -> Floats:
        codes = self.ranks @ _RANK_DIGITS
        _, firsts, outcomes = np.unique(codes, return_index=True, return_inverse=True)
        return np.array([_weights_for(tuple(row)) for row in self.ranks[firsts].tolist()])[outcomes]


def _times(left: Floats, right: Floats) -> Floats:
    """`left @ right` on one thread: at this size, BLAS's threads crawl on a busy machine."""
    product: Floats = np.einsum("ij,jk->ik", left, right)
    return product


def renumbered(results: Results, bots: Sequence[int]) -> Results:
    """The same games, with each of `bots` known by its place among them. No other may be rated."""
    numbers = np.zeros(2**16, dtype=np.uint16)
    numbers[list(bots)] = np.arange(len(bots))
    copy = Results(bytearray(results.rows))
    rows = np.frombuffer(copy.rows, dtype=np.dtype(ROW_FIELDS))
    rows["bots"] = numbers[rows["bots"]]
    return copy


def in_portions(results: Results, bot_count: int) -> Iterator[Games]:
    rows = np.frombuffer(results.rows, dtype=np.dtype(ROW_FIELDS))
    cuts = [0]
    while cuts[-1] < len(rows):
        cuts.append(_end_of_block(rows["block"], cuts[-1] + GAMES_AT_ONCE))
    for start, stop in pairwise(cuts):
        portion = rows[start:stop]
        players = portion["players"].astype(np.int64)[:, None]
        first_term = bot_count + players * (players - 1) // 2 - 1
        yield Games(
            blocks=portion["block"].astype(np.int64),
            ranks=portion["ranks"].astype(np.int64),
            bots=portion["bots"].astype(np.int64),
            seats=first_term + np.minimum(np.arange(MAX_SEATS), players - 1),
        )


def _end_of_block(blocks: Sequence[int] | NDArray[np.int32], game: int) -> int:
    while game < len(blocks) and blocks[game] == blocks[game - 1]:
        game += 1
    return min(game, len(blocks))


@cache
def _weights_for(ranks: tuple[int, ...]) -> Floats:
    """For each set of seats, the chance that it is all that is left at some draw."""
    weights = np.zeros(len(_SETS))
    for rank in set(ranks) - {UNRATED}:
        behind = sum(1 << seat for seat, other in enumerate(ranks) if other > rank)
        tied = [1 << seat for seat, other in enumerate(ranks) if other == rank]
        for size in range(1, len(tied) + 1):
            for left in combinations(tied, size):
                weights[behind + sum(left) - 1] = 1 / math.comb(len(tied), size)
    return weights
