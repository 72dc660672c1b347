"""All games fitted at once, with errors that allow for the deal that a block's games share."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from statistics import NormalDist, fmean

import numpy as np
from numpy.typing import NDArray

from arena.rating import matrices
from arena.rating.elo import ELO_PER_LOGIT
from arena.rating.matrices import Floats
from arena.rating.plackett_luce import SEAT_TERMS, Games, Ints, in_portions
from arena.rating.results import Results
from arena.rating.scales import Anchor

PRIOR_ELO = 400.0  # the prior's deviation; it keeps the strength of an unbeaten bot finite
ANCHORED_PRIOR_ELO = 1000.0  # wider, since a field may lie far from its anchors
PROVISIONAL_BLOCKS = 20  # fewer blocks than this say too little about their own spread
Z_95 = NormalDist().inv_cdf(0.975)

_LEAST_INFORMATION = 0.1  # as a share of the median bot's
_FIXED = 1e12  # the precision of a parameter that must not move
_MAX_STEPS = 100
_LONGEST_STEP = 8.0  # in logits. From a flat stretch, Newton's own would overflow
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
    anchor_error: Floats  # the part of `error` that more games would not lessen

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
    anchors: Mapping[int, Anchor] | None = None,
) -> Fit:
    """0 Elo is the mean of the well-measured bots in `field`, which by default is everyone.

    With `anchors`, those bots keep their ratings, and the others are on their scale.
    """
    anchors, bots = anchors or {}, slice(bot_count)
    precision = np.full(bot_count + len(SEAT_TERMS), (ELO_PER_LOGIT / prior_elo) ** 2)
    mean = np.zeros(len(precision))
    if not seat_terms:
        precision[bot_count:] = _FIXED
    if anchors:
        precision[bots] = (ELO_PER_LOGIT / ANCHORED_PRIOR_ELO) ** 2
        mean[bots] = fmean(anchor.elo for anchor in anchors.values()) / ELO_PER_LOGIT
        for bot, anchor in anchors.items():
            precision[bot], mean[bot] = _FIXED, anchor.elo / ELO_PER_LOGIT
    posterior = Posterior(lambda: in_portions(results, bot_count), precision, mean)
    parameters, curvature = posterior.maximise(mean)
    scatter, blocks = posterior.scatter_by_block(parameters)
    zero = [] if anchors else _zero_bots(field or range(bot_count), blocks, curvature.diagonal())

    by_game = matrices.invert_in_place(curvature)
    # The prior counts as one more observation. Without it, a bot that never loses would seem to
    # be known exactly, since all its blocks agree.
    scatter[np.diag_indices_from(scatter)] += precision
    by_block = matrices.sandwich_in_place(by_game, scatter)

    covariance = _covariance(by_block[bots, bots], by_game[bots, bots], blocks[bots], zero)
    # How far each bot would move if the anchors' errors all pointed one way, as neighbours' may.
    shift = by_game[bots, list(anchors)] @ [_FIXED * a.margin / Z_95 for a in anchors.values()]
    for rows in matrices.tiles(bot_count if anchors else 0):
        covariance[rows] += shift[rows, None] * shift
    return Fit(
        elo=(parameters[bots] - (parameters[zero].mean() if zero else 0)) * ELO_PER_LOGIT,
        covariance=covariance,
        blocks=blocks[bots],
        seats=_seat_worths(parameters, by_block, by_game, blocks),
        anchor_error=shift,
    )


@dataclass(frozen=True)
class Posterior:
    portions: Callable[[], Iterable[Games]]
    precision: Floats  # of the prior, by parameter
    mean: Floats | float = 0.0

    def maximise(self, start: Floats | None = None) -> tuple[Floats, Floats]:
        """Newton's method. Returns the peak, and the negative Hessian there."""
        parameters = np.zeros(len(self.precision)) if start is None else start
        curvature = np.empty((len(parameters),) * 2)
        height, slope = self._at(parameters, curvature)
        step = matrices.solve(curvature, slope)
        for _ in range(_MAX_STEPS):
            if (length := np.abs(step).max()) < _TOLERANCE:
                break
            step = step * min(1.0, _LONGEST_STEP / length)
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
        height = float(-self.precision @ (parameters - self.mean) ** 2 / 2)
        slope = -self.precision * (parameters - self.mean)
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


def _zero_bots(field: Sequence[int], blocks: Ints, information: Floats) -> list[int]:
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
    weights = np.isin(np.arange(len(blocks)), zero) / max(len(zero), 1)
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
