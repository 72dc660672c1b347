"""The adaptive schedule's own rough ratings.

They are apart from the published ones on purpose: those may improve, or be changed by the
organiser, while a schedule must come out the same whenever it is checked.
"""

import itertools
from collections import Counter

import numpy as np
from numpy.typing import NDArray

from arena.schedule.tables import History
from arena.store import Result

Floats = NDArray[np.float64]

PRIOR_PRECISION = 0.5  # strengths are in logits; this is a deviation of about 250 Elo
NEWTON_STEPS = 12


def duel_weight(seats: int) -> float:
    """The duels within a game are not independent: together they tell about this much each."""
    return 3 / (seats + 1)


class Evidence:
    """Who finished ahead of whom so far, at the tables that had none of `without`."""

    def __init__(self, history: History, without: tuple[int, ...] = ()) -> None:
        self._history, self._without = history, frozenset(without)
        self._blocks_read = 0
        self._games_read = 0
        self._ahead: dict[tuple[int, int], float] = {}
        self.games: Counter[int] = Counter()
        self.last_block: dict[int, int] = {}

    def read_up_to(self, block: int) -> None:
        unread = self._history.stored_blocks(self._games_read)
        for games in itertools.islice(unread, block - self._blocks_read):
            if self._without.isdisjoint(seat.entrant for seat in games[0].seats):
                self._add(games)
            self._blocks_read += 1
            self._games_read += len(games)

    def _add(self, games: list[Result]) -> None:
        weight = duel_weight(len(games[0].seats))
        for game in games:
            for one, other in itertools.permutations(game.seats, 2):
                if one.rank <= other.rank and one.entrant != other.entrant:
                    pair = one.entrant, other.entrant
                    share = weight / 2 if one.rank == other.rank else weight
                    self._ahead[pair] = self._ahead.get(pair, 0) + share
        for entrant in {seat.entrant for seat in games[0].seats}:
            self.games[entrant] += len(games)
            self.last_block[entrant] = self._blocks_read

    def fit(self, field: list[int]) -> tuple[Floats, Floats]:
        """The field's Bradley-Terry strengths, and the inverse of their covariance."""
        count = max([*field, *self.games]) + 1
        winners, losers = np.array(list(self._ahead), dtype=np.intp).reshape(-1, 2).T
        duels = np.array(list(self._ahead.values()))
        place = np.full(count, len(field))  # all who have left share a row, which is dropped
        place[field] = range(len(field))
        strength = np.zeros(count)
        for _ in range(NEWTON_STEPS):
            upset = 1 / (1 + np.exp(strength[winners] - strength[losers]))
            pull, curve = duels * upset, duels * upset * (1 - upset)
            slope = np.bincount(winners, pull, count) - np.bincount(losers, pull, count)
            slope = slope - PRIOR_PRECISION * strength
            own = np.bincount(winners, curve, count) + np.bincount(losers, curve, count)
            own = own + PRIOR_PRECISION
            shared = np.zeros((len(field) + 1,) * 2)
            np.add.at(shared, (place[winners], place[losers]), curve)
            precision = np.diag(own[field]) - (shared + shared.T)[:-1, :-1]
            # An old ladder has thousands of past versions, so those take a cheaper, shorter step.
            step = slope / own / 2
            step[field] = np.linalg.solve(precision, slope[field])
            strength += np.clip(step, -1, 1)
        return strength[field], precision
