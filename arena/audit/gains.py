"""Which bots do better when another is at the table than the ratings' model expects.

A score test screens all pairs. The pairs that stand out get terms in the model, each bot's
strength in the other's company, and the rest are screened again: one team distorts the results of
everyone that it meets, and would otherwise put them under suspicion too.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from statistics import NormalDist

import numpy as np

from arena.audit.shared_tables import NOBODY, Company, Pair, SharedTables, seats_of
from arena.rating import matrices
from arena.rating.batch import PRIOR_ELO, Z_95, Posterior
from arena.rating.elo import ELO_PER_LOGIT
from arena.rating.matrices import Floats
from arena.rating.plackett_luce import SEAT_TERMS, Games, Ints

ALPHA = 0.025  # the chance of any finding in an honest league
STYLE_ELO = 20.0  # the deviation of the gains that honest bots have from each other's styles
LEAST_BLOCKS = 2.0  # of contrast: as much as four blocks with the other bot and four without

_SCREEN = 0.75  # of the critical z. The screen sees one term of a pair, and the test both
_MOST_ROUNDS = 12
_MOST_PAIRS_A_ROUND = 25


@dataclass(frozen=True)
class Estimate:
    elo: float
    error: float

    @property
    def low(self) -> float:
        return self.elo - Z_95 * self.error

    @property
    def high(self) -> float:
        return self.elo + Z_95 * self.error


@dataclass(frozen=True)
class Gain:
    pair: Pair  # the bot that gains, and its helper
    lead: Estimate  # what it gains on its mean opponent, who may be the helper
    helpers_change: Estimate | None  # in the first bot's company; None if it was never without
    chance: float
    games: Ints  # the numbers of those that they shared
    scores: Floats  # by game: the share of its opponents that it finished ahead of
    expected: Floats  # the same, if neither bot mattered to the other


def significant_gains(tables: SharedTables, tick: Callable[[], None]) -> tuple[list[Gain], int]:
    """The clearest first, and how many pairs could be tested. `tick` is called often."""
    if not tables.portions:
        return [], 0
    company = Company.at(tables)
    rated = np.concatenate([games.rated for games in tables.portions])
    blocks = rated / (tables.bots != NOBODY).sum(axis=1, keepdims=True)
    is_testable = company.contrast(blocks, blocks)[1] >= LEAST_BLOCKS
    pairs = [(one, other) for one, other in company.pairs[is_testable].tolist()]
    if not pairs:
        return [], 0
    testable, bar = set(pairs), -_SCREEN * NormalDist().inv_cdf(ALPHA / len(pairs))
    model = _Model(tables, [], tick)
    for _ in range(_MOST_ROUNDS):
        scores = np.abs(model.screen(company)[is_testable])
        ranked = [pairs[index] for index in np.argsort(-scores)[: np.sum(scores > bar)]]
        terms = [t for pair in _apart(ranked, model.terms) for t in (pair, pair[::-1])]
        if not terms:
            break
        model = _Model(tables, model.terms + [t for t in terms if t in testable], tick, model)
    gains = [gain for gain in model.gains(len(pairs)) if gain.chance <= ALPHA]
    return sorted(gains, key=lambda gain: gain.chance), len(pairs)


def _apart(ranked: list[Pair], known: list[Pair]) -> list[Pair]:
    """The first new pairs that share no bot, since one may be all that makes another stand out."""
    chosen: list[Pair] = []
    for pair in ranked:
        if pair not in known and all(set(pair).isdisjoint(other) for other in chosen):
            chosen.append(pair)
        if len(chosen) == _MOST_PAIRS_A_ROUND:
            break
    return chosen


class _Model:
    """The parameters are the strengths, the seats, one that is held at 0, and then `terms`."""

    def __init__(
        self,
        tables: SharedTables,
        terms: list[Pair],
        tick: Callable[[], None],
        earlier: "_Model | None" = None,
    ) -> None:
        self.terms = terms
        self._tables, self._tick = tables, tick
        self._zero = len(tables.owners) + len(SEAT_TERMS)
        self._column = {pair: column for column, pair in enumerate(terms, self._zero + 1)}
        self._games = [replace(games, more=self._more(bots)) for games, bots in tables.with_bots()]
        precision = np.full(self._zero + 1 + len(terms), (ELO_PER_LOGIT / PRIOR_ELO) ** 2)
        precision[self._zero] = 1e12
        start = np.zeros(len(precision))
        if earlier:
            start[: len(earlier._peak)] = earlier._peak
        self._posterior = Posterior(self._portions, precision)
        self._peak: Floats
        self._peak, self._curvature = self._posterior.maximise(start)
        self._slopes, self._information = self._residuals()
        self._spreads = self._spreads_by_block()

    def _more(self, bots: Ints) -> tuple[Ints, ...]:
        """Each seat's terms, in as few layers as hold them."""
        layers = np.full((bots.shape[1], *bots.shape), self._zero)
        depth = np.zeros(bots.shape, np.int64)
        for pair, column in self._column.items():
            seats = np.nonzero(seats_of(bots, pair))
            layers[depth[seats], *seats] = column
            depth[seats] += 1
        return tuple(layers[: depth.max()].copy())

    def _portions(self) -> Iterator[Games]:
        for games in self._games:
            self._tick()
            yield games

    def _residuals(self) -> tuple[Floats, Floats]:
        """[game, seat]: the slope of the likelihood in its strength, and the slope's variance."""
        slopes, variances = [], []
        for games in self._portions():
            _, slope, curvature = games.derivatives(self._peak)
            slopes.append(slope)
            variances.append((curvature * (games.bots[:, :, None] == games.bots[:, None])).sum(2))
        return np.concatenate(slopes), np.concatenate(variances)

    def _spreads_by_block(self) -> Floats:
        """By bot: the sum of its blocks' squared slopes."""
        bots, size = self._tables.bots, len(self._tables.names)
        blocks = np.concatenate([games.blocks for games in self._games])[:, None]
        cells, of_seat = np.unique((blocks * size + bots)[bots != NOBODY], return_inverse=True)
        sums = np.bincount(of_seat, self._slopes[bots != NOBODY])
        return np.bincount(cells % size, sums**2, size).astype(np.float64)

    def _design_effect(self, bot: int | None = None) -> float:
        """How much more the blocks vary than independent games would: the field's, or a bot's."""
        spread, information = self._spreads.sum(), self._information.sum()
        if bot is not None:
            spread = self._spreads[bot]
            information = self._information[self._tables.bots == bot].sum()
        return max(float(spread / (information + 1e-9)), 1.0)

    def screen(self, company: Company) -> Floats:
        """A rough z for each pair's term."""
        excess, information = company.contrast(self._slopes, self._information)
        styles = (information * STYLE_ELO / ELO_PER_LOGIT) ** 2
        return excess / np.sqrt(information * self._design_effect() + styles + 1e-9)

    def gains(self, tested: int) -> Iterator[Gain]:
        if not self.terms:
            return
        scatter, _ = self._posterior.scatter_by_block(self._peak)
        scatter[np.diag_indices_from(scatter)] += self._posterior.precision
        for pair in self.terms:
            own = seats_of(self._tables.bots, pair)
            bots = self._tables.bots[own.any(axis=1)]
            helpers_share = np.sum(bots == pair[1]) / np.sum((bots != pair[0]) & (bots != NOBODY))
            back = pair[::-1]
            lead = self._estimate({pair: 1, back: -float(helpers_share)}, pair[0], scatter)
            z = lead.elo / math.hypot(lead.error, STYLE_ELO)
            change = self._estimate({back: 1}, pair[1], scatter) if back in self._column else None
            chance = min(tested * math.erfc(z / math.sqrt(2)) / 2, 1.0)
            yield Gain(pair, lead, change, chance, *self._scores(pair))

    def _estimate(self, weights: dict[Pair, float], bot: int, scatter: Floats) -> Estimate:
        """Of a weighted sum of terms, with its error by block.

        A pair's few blocks may agree by luck, so the error is at least what the bot's other
        blocks suggest, and the field's.
        """
        vector = np.zeros(len(self._peak))
        for pair in weights.keys() & self._column.keys():
            vector[self._column[pair]] = weights[pair]
        influence = matrices.solve(self._curvature, vector)
        design_effect = max(self._design_effect(), self._design_effect(bot))
        variance = max(influence @ scatter @ influence, design_effect * influence @ vector)
        return Estimate(
            float(vector @ self._peak) * ELO_PER_LOGIT, math.sqrt(variance) * ELO_PER_LOGIT
        )

    def _scores(self, pair: Pair) -> tuple[Ints, Floats, Floats]:
        honest = self._peak.copy()
        honest[[self._column[term] for term in (pair, pair[::-1]) if term in self._column]] = 0
        own = seats_of(self._tables.bots, pair)
        ranks = np.concatenate([games.ranks for games in self._games])
        rated = np.concatenate([games.rated for games in self._games])
        strengths = np.concatenate([games.strengths(honest) for games in self._games])
        shared = (own & rated).any(axis=1) & (~own & rated).any(axis=1)
        ranks, strengths = ranks[shared], strengths[shared]
        duels = (own & rated)[shared, :, None] & (~own & rated)[shared, None]
        ahead = (1 + np.sign(ranks[:, None] - ranks[:, :, None])) / 2
        expected = 1 / (1 + np.exp(strengths[:, None] - strengths[:, :, None]))
        scores, expected = (each.mean(axis=(1, 2), where=duels) for each in (ahead, expected))
        return self._tables.numbers[shared], scores, expected
