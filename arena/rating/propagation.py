"""TrueSkill over all games at once, by expectation propagation.

TrueSkill's model of a game is a chain: each seat performs at its bot's skill plus noise, and each
gap between neighbours in the finishing order lies above the draw margin, or within it for a tie.
Expectation propagation stands a Gaussian message in for each gap's condition. A pass takes every
message out of the ratings and derives it again, until nothing moves.

Passing the means from bot to bot would take about as many passes as a bot has games. They are the
solution of a linear system, so each pass solves that instead, and arrives at the same ratings.

Skills are measured from a newcomer's mu, in units of beta. Arrays go by [outcome, seat or gap].
"""

import math
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

from arena.rating import matrices
from arena.rating.matrices import Floats
from arena.rating.online import LEAST_DRAW_PROBABILITY, Skill
from arena.rating.plackett_luce import Ints
from arena.rating.results import MAX_SEATS, ROW_FIELDS, UNRATED, Results
from arena.rating.settings import RatingSettings

TOLERANCE = 1e-6
_MAX_PASSES = 300
_LEAST_STEP = 0.2
_WIDEST_PRIOR = 1000.0  # sigma over beta; a wider one leaves the linear system singular
_FARTHEST = 30.0  # standard deviations; the normal's tail underflows soon after
_LEAST_VARIANCE = 1e-10  # as a share of that before a condition; less is rounding error


def settled_skills(
    results: Results, bot_count: int, settings: RatingSettings, tolerance: float = TOLERANCE
) -> list[Skill]:
    """By bot. Equal results are rated once, in sorted order, so no digit depends on their order."""
    outcomes = _outcomes(results)
    if not len(outcomes.counts):
        return [Skill(settings.mu, settings.sigma)] * bot_count
    beta = max(settings.beta, settings.sigma / _WIDEST_PRIOR)
    graph = _Graph(outcomes, bot_count, (beta / settings.sigma) ** 2, settings.draw_probability)
    step, last_change = 1.0, np.zeros(2 * bot_count)
    for _ in range(_MAX_PASSES):
        change = graph.run_pass(step)
        if np.abs(change).max() < tolerance * step:
            break
        # The rating of a bot that always wins swings to and fro unless the passes are damped.
        swings = change @ last_change < -0.5 * (last_change @ last_change)
        step, last_change = max(step * 0.7, _LEAST_STEP) if swings else step, change
    mus, sigmas = settings.mu + beta * graph.means, beta / np.sqrt(graph.precisions)
    return list(map(Skill, mus.tolist(), sigmas.tolist()))


@dataclass(frozen=True)
class _Outcomes:
    """Each distinct result, with its seats in finishing order. Smaller tables are padded."""

    bots: Ints
    is_gap: NDArray[np.bool_]  # and not padding
    is_tie: NDArray[np.bool_]
    counts: Ints


def _outcomes(results: Results) -> _Outcomes:
    rows = np.frombuffer(bytes(results.rows), dtype=np.dtype(ROW_FIELDS))
    absent = MAX_SEATS + 1
    ranks = np.where(rows["ranks"] == UNRATED, absent, rows["ranks"])
    order = np.argsort(ranks, kind="stable")[:, : (ranks != absent).sum(axis=1).max(initial=1)]
    ranks, bots = (np.take_along_axis(each, order, axis=1) for each in (ranks, rows["bots"]))
    bots = np.where(ranks == absent, bots[:, :1], bots)
    games = np.hstack([bots, ranks])[(bots != bots[:, :1]).any(axis=1)]  # those with an opponent
    distinct, counts = np.unique(games.astype(np.int64), axis=0, return_counts=True)
    bots, ranks = np.hsplit(distinct, 2)
    is_gap = ranks[:, 1:] != absent
    return _Outcomes(bots, is_gap, is_gap & (ranks[:, 1:] == ranks[:, :-1]), counts)


class _Graph:
    """A gap's message is held as its precision, and as its precision times its mean."""

    def __init__(
        self, outcomes: _Outcomes, bot_count: int, prior: float, draw_probability: float
    ) -> None:
        self._outcomes, self._prior = outcomes, prior
        self._margins = np.where(
            outcomes.is_tie.any(axis=1, keepdims=True),
            _draw_margin(max(draw_probability, LEAST_DRAW_PROBABILITY)),
            _draw_margin(draw_probability),
        )
        seats = outcomes.bots.shape[1]
        self._to_gaps = np.eye(seats - 1, seats) - np.eye(seats - 1, seats, 1)
        self._noise = self._to_gaps @ self._to_gaps.T  # the gaps' covariance, given the skills
        self.means, self.precisions = np.zeros(bot_count), np.full(bot_count, prior)
        self._seat_precisions = np.zeros(outcomes.bots.shape)  # of the messages to the skills
        self._gap_precisions = np.zeros(outcomes.is_gap.shape)
        self._weighted_means = np.zeros(outcomes.is_gap.shape)
        self._gap_means = np.zeros(outcomes.is_gap.shape)
        self._pulls = np.zeros(outcomes.is_gap.shape)  # each message's slope, at its gap's mean

    def run_pass(self, step: float) -> Floats:
        """Move each message by this share of its way. Returns the changes to mus and sigmas."""
        before = np.concatenate([self.means, self.precisions**-0.5])
        variances = self._pass_variances()
        precisions, weighted_means = _messages(
            self._gap_means - variances * self._pulls, variances, self._margins, self._outcomes
        )
        self._gap_precisions += step * (precisions - self._gap_precisions)
        self._weighted_means += step * (weighted_means - self._weighted_means)
        self._pass_variances()
        self._solve_means()
        return np.concatenate([self.means, self.precisions**-0.5]) - before

    def _pass_variances(self) -> Floats:
        """Update the skills' precisions. Returns each gap's variance without its own message."""
        bots, gaps = self._outcomes.bots, self._gap_precisions
        performance = 1 / (1 + 1 / (self.precisions[bots] - self._seat_precisions))
        from_above, from_below = np.zeros(bots.shape), np.zeros(bots.shape)
        for gap in range(len(self._to_gaps)):
            known = performance[:, gap] + from_above[:, gap]
            from_above[:, gap + 1] = _in_series(known, gaps[:, gap])
        for gap in reversed(range(len(self._to_gaps))):
            known = performance[:, gap + 1] + from_below[:, gap + 1]
            from_below[:, gap] = _in_series(known, gaps[:, gap])
        self._seat_precisions = _in_series(from_above + from_below, 1.0)
        self.precisions = self._prior + self._by_bot(self._seat_precisions)
        upper, lower = (performance + from_above)[:, :-1], (performance + from_below)[:, 1:]
        variances: Floats = 1 / upper + 1 / lower
        return variances

    def _solve_means(self) -> None:
        """The means of the skills and of the gaps, given the messages."""
        bots, counts, to_gaps = self._outcomes.bots, self._outcomes.counts, self._to_gaps
        precisions = self._gap_precisions
        through_noise = np.linalg.inv(np.eye(len(to_gaps)) + precisions[:, :, None] * self._noise)

        def pulls() -> Floats:
            slopes = self._weighted_means + precisions * np.diff(self.means[bots])
            return np.asarray(np.einsum("gij,gj->gi", through_noise, slopes))

        curvatures = to_gaps.T @ (through_noise * precisions[:, None, :]) @ to_gaps
        slope = self._by_bot(np.einsum("gi,is->gs", pulls(), to_gaps)) - self._prior * self.means
        self.means = self.means + matrices.solve_sum(
            self._prior, bots, curvatures * counts[:, None, None], slope
        )
        self._pulls = pulls()
        noise = np.einsum("gi,ij->gj", self._pulls, self._noise)
        self._gap_means = noise - np.diff(self.means[bots])

    def _by_bot(self, by_seat: Floats) -> Floats:
        weights = by_seat * self._outcomes.counts[:, None]
        return np.asarray(
            np.bincount(self._outcomes.bots.ravel(), weights.ravel(), len(self.means))
        )


def _in_series(one: Floats, other: Floats | float) -> Floats:
    """The precision of the sum of two variables with these precisions."""
    return one * other / (one + other)


def _draw_margin(draw_probability: float) -> float:
    return NormalDist().inv_cdf((1 + draw_probability) / 2) * math.sqrt(2)


def _messages(
    means: Floats, variances: Floats, margins: Floats, outcomes: _Outcomes
) -> tuple[Floats, Floats]:
    """Those that give each gap the mean and variance that it has under its condition."""
    deviations = np.sqrt(variances)
    centres, margins = np.clip(means / deviations, -_FARTHEST, _FARTHEST), margins / deviations
    # A tie is mirrored into the upper tail, where erfc keeps its digits.
    ties = outcomes.is_tie
    side = np.where(ties & (centres > 0), -1.0, 1.0)
    low = np.where(ties, -margins, margins) - side * centres
    high = (margins - side * centres)[ties]
    mass, shift, spread = _upper_tail(low)
    for whole, beyond in zip((mass, shift, spread), _upper_tail(high), strict=True):
        whole[ties] -= beyond
    shift /= mass
    left = np.clip(1 + spread / mass - shift**2, _LEAST_VARIANCE, 1.0)
    precisions = (1 / left - 1) / variances
    weighted_means = precisions * centres * deviations + side * shift / (left * deviations)
    return precisions * outcomes.is_gap, weighted_means * outcomes.is_gap


def _upper_tail(start: Floats) -> tuple[Floats, Floats, Floats]:
    """The integrals of 1, x and x^2 - 1 under the standard normal, from `start` upwards."""
    # SciPy's erfc takes longer to import than most leagues take to rate.
    tails = np.fromiter(map(math.erfc, (start / math.sqrt(2)).ravel().tolist()), np.float64)
    density = np.exp(-(start**2) / 2) / math.sqrt(2 * math.pi)
    return tails.reshape(start.shape) / 2, density, start * density
