"""All games fitted at once, with errors that allow for the deal that a block's games share."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

from arena.rating.elo import ELO_PER_LOGIT
from arena.rating.plackett_luce import SEAT_TERMS, Floats, Games, Ints, in_portions
from arena.rating.results import Results

PRIOR_ELO = 400.0  # the prior's deviation; it keeps the strength of an unbeaten bot finite
PROVISIONAL_BLOCKS = 20  # fewer blocks than this say too little about their own spread
Z_95 = NormalDist().inv_cdf(0.975)

_LEAST_INFORMATION = 0.1  # as a share of the median bot's
_MAX_STEPS = 100
_TOLERANCE = 1e-7


@dataclass(frozen=True)
class SeatWorth:
    players: int
    seat: int
    elo: float  # against the mean seat of that table size
    error: float


@dataclass(frozen=True)
class Fit:
    """Strengths in Elo, by bot. Errors are standard errors."""

    elo: Floats
    covariance: Floats
    blocks: Ints
    seats: list[SeatWorth]

    @property
    def error(self) -> Floats:
        return np.sqrt(np.maximum(self.covariance.diagonal(), 0.0))

    def error_of_gap(self, one: int, other: int) -> float:
        shared = self.covariance[one, other]
        variance = self.covariance[one, one] + self.covariance[other, other] - 2 * shared
        return math.sqrt(max(variance, 0.0))

    @property
    def provisional(self) -> NDArray[np.bool_]:
        return self.blocks < PROVISIONAL_BLOCKS


def fit(
    results: Results,
    bot_count: int,
    *,
    field: Sequence[int] = (),
    prior_elo: float = PRIOR_ELO,
    seat_terms: bool = True,
) -> Fit:
    """0 Elo is the mean of the well-measured bots in `field`, which by default is everyone."""
    precision = np.full(bot_count + len(SEAT_TERMS), (ELO_PER_LOGIT / prior_elo) ** 2)
    if not seat_terms:
        precision[bot_count:] = 1e12
    posterior = _Posterior(results, bot_count, precision)
    parameters, curvature = posterior.maximise()
    scatter, blocks = posterior.scatter_by_block(parameters)

    by_game = np.linalg.inv(curvature).astype(np.float64)
    # The prior counts as one more observation. Without it, a bot that never loses would seem to
    # be known exactly, since all its blocks agree.
    by_block = by_game @ (scatter + np.diag(precision)) @ by_game

    bots = slice(bot_count)
    zero = _reference_bots(field or range(bot_count), blocks, curvature.diagonal())
    covariance = _widen(
        _centre(by_block[bots, bots], zero), _centre(by_game[bots, bots], zero), blocks[bots]
    )
    return Fit(
        elo=(parameters[bots] - parameters[zero].mean()) * ELO_PER_LOGIT,
        covariance=covariance * ELO_PER_LOGIT**2,
        blocks=blocks[bots],
        seats=_seat_worths(parameters, by_block, by_game, blocks),
    )


@dataclass(frozen=True)
class _Posterior:
    results: Results
    bot_count: int
    precision: Floats  # of the prior, by parameter

    def maximise(self) -> tuple[Floats, Floats]:
        """Newton's method. Returns the peak, and the negative Hessian there."""
        parameters = np.zeros(len(self.precision))
        height, slope, curvature = self._at(parameters)
        step = np.linalg.solve(curvature, slope)
        for _ in range(_MAX_STEPS):
            if np.abs(step).max() < _TOLERANCE:
                break
            trial = self._at(parameters + step)
            if trial[0] >= height - 1e-10 * abs(height):  # allow for rounding near the peak
                parameters = parameters + step
                height, slope, curvature = trial
                step = np.linalg.solve(curvature, slope)
            else:
                step = step / 2
        return parameters, curvature

    def _at(self, parameters: Floats) -> tuple[float, Floats, Floats]:
        size = len(parameters)
        height = float(-self.precision @ parameters**2 / 2)
        slope = -self.precision * parameters
        curvature = np.diag(self.precision).ravel()
        for games in in_portions(self.results, self.bot_count):
            likelihood, slopes, curvatures = games.derivatives(parameters)
            height += likelihood
            for rows in (games.bots, games.seats):
                np.add.at(slope, rows.ravel(), slopes.ravel())
                for columns in (games.bots, games.seats):
                    cells = rows[:, :, None] * size + columns[:, None, :]
                    np.add.at(curvature, cells.ravel(), curvatures.ravel())
        return height, slope, curvature.reshape(size, size)

    def scatter_by_block(self, parameters: Floats) -> tuple[Floats, Ints]:
        """The sum of g g^T over the blocks' gradients, and the blocks behind each parameter."""
        size = len(parameters)
        scatter = np.zeros((size, size))
        blocks = np.zeros(size, dtype=np.int64)
        for games in in_portions(self.results, self.bot_count):
            gradients, present = _block_gradients(games, parameters)
            # A block touches only a few of a large field's parameters.
            touched = np.argsort(~present, kind="stable")[:, : present.sum(axis=1).max()]
            parts = np.take_along_axis(gradients, touched, axis=1)
            cells = (touched[:, :, None], touched[:, None, :])
            np.add.at(scatter, cells, parts[:, :, None] * parts[:, None, :])
            blocks += present.sum(axis=0)
        return scatter, blocks


def _block_gradients(games: Games, parameters: Floats) -> tuple[Floats, NDArray[np.bool_]]:
    _, slopes, _ = games.derivatives(parameters)
    numbers, block_of_game = np.unique(games.blocks, return_inverse=True)
    rows = block_of_game[np.nonzero(games.rated)[0]]
    gradients = np.zeros((len(numbers), len(parameters)))
    present = np.zeros(gradients.shape, dtype=np.bool_)
    for columns in (games.bots[games.rated], games.seats[games.rated]):
        np.add.at(gradients, (rows, columns), slopes[games.rated])
        present[rows, columns] = True
    return gradients, present


def _reference_bots(field: Sequence[int], blocks: Ints, information: Floats) -> list[int]:
    """Doubt about these bots widens every interval. So, while two are left, this leaves out
    newcomers, and bots whose games say little because they nearly always win or lose."""

    def narrowed(bots: list[int], kept: NDArray[np.bool_]) -> list[int]:
        left = [bot for bot in bots if kept[bot]]
        return left if len(left) >= 2 else bots

    bots = narrowed(narrowed(list(field), blocks > 0), blocks >= PROVISIONAL_BLOCKS)
    return narrowed(bots, information >= _LEAST_INFORMATION * np.median(information[bots]))


def _centre(covariance: Floats, zero: Sequence[int]) -> Floats:
    """The covariance once the mean of the parameters in `zero` is taken off each."""
    with_mean = covariance[:, zero].mean(axis=1)
    centred: Floats = covariance - with_mean[:, None] - with_mean + with_mean[zero].mean()
    return centred


def _widen(by_block: Floats, by_game: Floats, blocks: Ints) -> Floats:
    """Allow for a spread that was itself estimated, and from few blocks."""
    freedom = np.maximum(blocks, PROVISIONAL_BLOCKS) - 1
    student = 1 + (Z_95**2 + 1) / (4 * freedom)  # Student's t over the normal quantile, nearly
    scale = student * np.sqrt(1 + 1 / freedom)
    covariance = by_block * np.outer(scale, scale)
    shortfall = np.maximum(by_game.diagonal() - covariance.diagonal(), 0.0)
    widened: Floats = covariance + np.diag(shortfall * (blocks < PROVISIONAL_BLOCKS))
    return widened


def _seat_worths(
    parameters: Floats, by_block: Floats, by_game: Floats, blocks: Ints
) -> list[SeatWorth]:
    first = len(parameters) - len(SEAT_TERMS)
    worths = []
    for players in sorted({players for players, _ in SEAT_TERMS}):
        start = first + SEAT_TERMS.index((players, 0))
        table, seats = slice(start, start + players), list(range(players))
        if not blocks[table].any():
            continue
        covariance = _widen(
            _centre(by_block[table, table], seats),
            _centre(by_game[table, table], seats),
            blocks[table],
        )
        elos = (parameters[table] - parameters[table].mean()) * ELO_PER_LOGIT
        errors = np.sqrt(np.maximum(covariance.diagonal(), 0.0)) * ELO_PER_LOGIT
        worths += [SeatWorth(players, s, float(elos[s]), float(errors[s])) for s in seats]
    return worths
