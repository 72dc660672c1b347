"""Simulated bots with ten parameters, each from 0 to 1, and a known optimum.

A game is a coin toss with the odds that the two sides' Elo gives.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from arena.rating.elo import ELO_PER_LOGIT
from arena.tune.parameters import Parameter
from arena.tune.search import Search

PARAMETERS = [Parameter(f"p{number}", 0.0, 1.0) for number in range(10)]


@dataclass(frozen=True)
class SimulatedBot:
    start: np.ndarray
    shape: Callable[[np.ndarray], np.ndarray]  # 0 at the optimum, and more elsewhere
    lost: float  # Elo, at the start

    def elo(self, points):
        return -self.lost * self.shape(points) / self.shape(self.start)

    def recovered(self, points):
        return 1 + self.elo(points) / self.lost

    def chance(self, points, rivals):
        return 1 / (1 + np.exp((self.elo(rivals) - self.elo(points)) / ELO_PER_LOGIT))

    def wins(self, points, rivals, games, rng):
        return rng.binomial(games, self.chance(points, rivals))


def point_of(values):
    return np.array(list(values.values()), dtype=float)


def search_on(bot, blocks, seed, parameters=PARAMETERS):
    """The search of `arena tune`, run to its end."""
    start = {p.name: p.value(x) for p, x in zip(parameters, bot.start.tolist(), strict=True)}
    search, rng = Search(parameters, start, blocks, str(seed)), np.random.default_rng(seed)
    chances = {}
    for block in range(blocks):
        trial = search.trial(block)
        if trial.number not in chances:
            chances[trial.number] = bot.chance(point_of(trial.first), point_of(trial.second))
        search.add(rng.binomial(2, chances[trial.number]) / 2)
    return search


def _bowl(points):
    """A quadratic: two interacting pairs, three parameters of unequal weight, and three idle."""
    a, b, c, d, e, f, g = (points[..., :7] - [0.62, 0.35, 0.45, 0.7, 0.3, 0.55, 0.75]).T
    pairs = 2 * (a * a + b * b + 1.2 * a * b) + (c * c + d * d - 1.2 * c * d)
    return pairs + 3 * e * e + f * f + 0.4 * g * g


def _rugged(points):
    """Nothing here is a quadratic. Two parameters are idle."""
    a, b, c, d, e, f, g, h = points[..., :8].T
    narrow_peak = 1 - np.exp(-(((a - 0.3) / 0.18) ** 2))
    lopsided = np.exp(5 * (0.35 - b)) - 5 * (0.35 - b) - 1
    best_at_the_edge = (1 - c) ** 3
    cliff = np.where(d > 0.8, 4, 0.8 - d)
    curved_valley = 6 * (f - e * e - 0.2) ** 2 + (e - 0.6) ** 2
    ratio = np.abs(np.log((g + 0.2) / (h + 0.2)) - 0.4)
    return narrow_peak + 0.5 * lopsided + best_at_the_edge + cliff + curved_valley + 0.6 * ratio


def _weakest_link(points):
    """The worst parameters hide the others, along turned axes. Four parameters are idle."""
    a, b, c, d, e, f = (points[..., :6] - [0.25, 0.8, 0.55, 0.15, 0.65, 0.4]).T
    errors = np.array([a + b, a - b + c, 2 * c, np.where(d < 0, 4 * d, d), e + f, 0.5 * (e - f)])
    return np.log1p(4 * (np.abs(errors) ** 3).sum(axis=0) ** (2 / 3))


BOWL = SimulatedBot(np.array([0.4, 0.5, 0.7, 0.5, 0.5, 0.3, 0.45, 0.5, 0.2, 0.8]), _bowl, 150)
RUGGED = SimulatedBot(np.array([0.5, 0.6, 0.3, 0.4, 0.3, 0.55, 0.4, 0.6, 0.5, 0.3]), _rugged, 200)
WEAKEST_LINK = SimulatedBot(np.full(10, 0.5), _weakest_link, 250)
