"""All games fitted at once, with errors that allow for the deal that a block's games share."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

from arena.rating import matrices
from arena.rating.elo import ELO_PER_LOGIT
from arena.rating.matrices import Floats
from arena.rating.plackett_luce import SEAT_TERMS, Games, Ints, in_portions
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
    posterior = Posterior(lambda: in_portions(results, bot_count), precision)
    parameters, curvature = posterior.maximise()
    scatter, blocks = posterior.scatter_by_block(parameters)
    zero = _reference_bots(field or range(bot_count), blocks, curvature.diagonal())

    by_game = matrices.invert_in_place(curvature)
    # The prior counts as one more observation. Without it, a bot that never loses would seem to
    # be known exactly, since all its blocks agree.
    scatter[np.diag_indices_from(scatter)] += precision
    by_block = matrices.sandwich_in_place(by_game, scatter)

    bots = slice(bot_count)
    return Fit(
        elo=(parameters[bots] - parameters[zero].mean()) * ELO_PER_LOGIT,
        covariance=_covariance(by_block[bots, bots], by_game[bots, bots], blocks[bots], zero),
        blocks=blocks[bots],
        seats=_seat_worths(parameters, by_block, by_game, blocks),
    )


@dataclass(frozen=True)
class Posterior:
    portions: Callable[[], Iterable[Games]]
    precision: Floats  # of the prior, by parameter

    def maximise(self, start: Floats | None = None) -> tuple[Floats, Floats]:
        """Newton's method. Returns the peak, and the negative Hessian there."""
        parameters = np.zeros(len(self.precision)) if start is None else start
        curvature = np.empty((len(parameters),) * 2)
        height, slope = self._at(parameters, curvature)
        step = matrices.solve(curvature, slope)
        for _ in range(_MAX_STEPS):
            if np.abs(step).max() < _TOLERANCE:
                break
            trial, slope = self._at(parameters + step, curvature)
            if trial >= height - 1e-10 * abs(height):  # allow for rounding near the peak
                parameters, height = parameters + step, trial
                step = matrices.solve(curvature, slope)
            else:
                step = step / 2
        return parameters, curvature

    def _at(self, parameters: Floats, curvature: Floats) -> tuple[float, Floats]:
        """The height and the slope. The curvature is written over the one given."""
        size = len(parameters)
        height = float(-self.precision @ parameters**2 / 2)
        slope = -self.precision * parameters
        curvature.fill(0)
        np.fill_diagonal(curvature, self.precision)
        for games in self.portions():
            likelihood, slopes, curvatures = games.derivatives(parameters)
            height += likelihood
            for rows in games.terms:
                np.add.at(slope, rows.ravel(), slopes.ravel())
                for columns in games.terms:
                    cells = rows[:, :, None] * size + columns[:, None, :]
                    np.add.at(curvature.ravel(), cells.ravel(), curvatures.ravel())
        return height, slope

    def scatter_by_block(self, parameters: Floats) -> tuple[Floats, Ints]:
        """The sum of g g^T over the blocks' gradients, and the blocks behind each parameter."""
        size = len(parameters)
        scatter = np.zeros((size, size))
        blocks = np.zeros(size, dtype=np.int64)
        for games in self.portions():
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
    for columns in (term[games.rated] for term in games.terms):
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


def _covariance(by_block: Floats, by_game: Floats, blocks: Ints, zero: Sequence[int]) -> Floats:
    """In Elo, once the mean of the parameters in `zero` is taken off each. Overwrites `by_block`.

    It is widened to allow for a spread that was itself estimated, and from few blocks.
    """
    weights = np.bincount(zero, minlength=len(blocks)) / len(zero)
    freedom = np.maximum(blocks, PROVISIONAL_BLOCKS) - 1
    student = 1 + (Z_95**2 + 1) / (4 * freedom)  # Student's t over the normal quantile, nearly
    scale = student * np.sqrt(1 + 1 / freedom) * ELO_PER_LOGIT
    shift = _centring(by_block, weights)
    for rows in matrices.tiles(len(blocks)):
        by_block[rows] -= shift[rows, None] + shift
        by_block[rows] *= scale[rows, None] * scale
    least = (by_game.diagonal() - 2 * _centring(by_game, weights)) * ELO_PER_LOGIT**2
    least[blocks >= PROVISIONAL_BLOCKS] = -np.inf
    np.fill_diagonal(by_block, np.maximum(by_block.diagonal(), least))
    return by_block


def _centring(covariance: Floats, weights: Floats) -> Floats:
    """Taking off a weighted mean lowers the covariance of i and j by entries i and j of this."""
    with_mean = covariance @ weights
    shift: Floats = with_mean - with_mean @ weights / 2
    return shift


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
        covariance = _covariance(
            by_block[table, table], by_game[table, table], blocks[table], seats
        )
        elos = (parameters[table] - parameters[table].mean()) * ELO_PER_LOGIT
        errors = np.sqrt(np.maximum(covariance.diagonal(), 0.0))
        worths += [SeatWorth(players, s, float(elos[s]), float(errors[s])) for s in seats]
    return worths
