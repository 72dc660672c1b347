"""Adaptive: games go to the bots whose place is least sure, against their close neighbours."""

import itertools
import random
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from arena.schedule.adaptive_ratings import Evidence, Floats, duel_weight
from arena.schedule.seating import stream
from arena.schedule.tables import History, Table, stored_tables, table_size, teams
from arena.store import Stage

SHORTEST_ROUND, LONGEST_ROUND = 6, 2_000
ROUND_GROWTH = 20  # a round is a twentieth of the stage so far, since ratings move less and less
OPEN_EVERY = 25  # one table in so many is random, so that all play and the field stays linked
PLACEMENT_GAMES = 24  # a newcomer plays so many against the bots that were there before it
REMATCH_WORTH = 0.8
LEAST_WEIGHT = 0.01  # keeps games worth something when the order is beyond doubt
JITTER = 0.05  # breaks ties by the seed, so that rounding, which varies by machine, does not


def adaptive_tables(
    stage: Stage, seed: str, history: History, start: int
) -> Iterator[Table | None]:
    """A round is planned without the results of the one before, so workers need not wait."""
    evidence = Evidence(history, stage.without)
    evidence.read_up_to(stage.first_block)
    veterans = [evidence.games[entrant] >= PLACEMENT_GAMES for entrant in stage.field]
    in_play: dict[int, Table] | None = None
    for before, blocks in itertools.pairwise(_rounds(stage)):
        if blocks.stop <= start:
            continue
        while history.block_count < before.start:
            yield None
        evidence.read_up_to(before.start)
        if in_play is None:
            in_play = dict(zip(before, stored_tables(history, before), strict=False))
        plan = _Plan(stage, evidence, veterans, in_play)
        in_play = {}
        for block in blocks:
            in_play[block] = plan.draw(block, stream(seed, "table", block))
            if block >= start:
                yield in_play[block]


def _rounds(stage: Stage) -> Iterator[range]:
    """The blocks of each round, after an empty one."""
    first, length = stage.first_block, 0
    shortest = max(SHORTEST_ROUND, len(stage.field) // max(stage.sizes))
    while True:
        yield range(first, first + length)
        first += length
        length = min(max(shortest, (first - stage.first_block) // ROUND_GROWTH), LONGEST_ROUND)


class _Plan:
    """One round's tables. Bots are numbered here by their place in the stage's field."""

    def __init__(
        self, stage: Stage, evidence: Evidence, veterans: list[bool], in_play: dict[int, Table]
    ) -> None:
        self._stage = stage
        self._team = np.array(list(teams(stage).values()))
        self._veterans = np.array(veterans)
        self._games = np.array([evidence.games[entrant] for entrant in stage.field])
        self._last_block = np.array([evidence.last_block.get(e, -1) for e in stage.field])
        strength, self._precision = evidence.fit(list(stage.field))
        gaps = strength[:, None] - strength
        self._telling = np.cosh(gaps / 2) ** -2 / 4  # the information in one duel
        np.fill_diagonal(self._telling, 0)
        place = {entrant: bot for bot, entrant in enumerate(stage.field)}
        for block, table in in_play.items():
            self._expect(block, sorted({place[entrant] for entrant in table}))
        self._worth = _doubt_removed(gaps, self._precision) * self._telling

    def draw(self, block: int, rng: random.Random) -> Table:
        size = table_size(self._stage, block)
        luck = 1 + JITTER * np.array([rng.random() for _ in self._stage.field])
        is_open = (block - self._stage.first_block) % OPEN_EVERY == OPEN_EVERY - 1
        is_placing = bool(self._veterans.any() and self._games.min() < PLACEMENT_GAMES)
        if is_open:
            bots = [int(np.argmin(self._last_block + luck))]
        elif is_placing or not self._games.all():
            bots = [int(np.argmin(self._games + luck))]
        else:
            bots = [int(np.argmax(self._worth.max(axis=1) * luck))]
        while len(bots) < min(size, len(luck)):
            appeal = luck if is_open else luck * self._worth[bots].sum(axis=0)
            bots.append(int(np.argmax(np.where(self._may_join(bots, is_placing), appeal, -1))))
        self._discount(block, bots)
        seated = itertools.islice(itertools.cycle(bots), size)
        return tuple(sorted(self._stage.field[bot] for bot in seated))

    def _may_join(self, seated: list[int], is_placing: bool) -> NDArray[np.bool_]:
        allowed = np.ones(len(self._team), dtype=bool)
        allowed[seated] = False
        wishes = [~np.isin(self._team, self._team[seated])]
        if is_placing:
            # Newcomers who only met each other would settle in the middle of TrueSkill's scale,
            # however strong they were, and it cannot lift a whole group later.
            wishes.append(self._veterans)
        for wish in wishes:
            if (allowed & wish).any():
                allowed &= wish
        return allowed

    def _expect(self, block: int, bots: list[int]) -> None:
        """Count what a block will tell, before its results are in."""
        games, pairs = table_size(self._stage, block), np.ix_(bots, bots)
        told = games * duel_weight(games) * self._telling[pairs]
        self._precision[pairs] += np.diag(told.sum(axis=1)) - told
        self._games[bots] += games
        self._last_block[bots] = block

    def _discount(self, block: int, bots: list[int]) -> None:
        """Lower the worth of these bots' duels, roughly, so that the next tables go elsewhere."""
        before = self._precision[bots, bots]
        self._expect(block, bots)
        left = (before / self._precision[bots, bots]) ** 2
        self._worth[bots] *= left[:, None]
        self._worth[:, bots] *= left
        self._worth[np.ix_(bots, bots)] *= REMATCH_WORTH


def _doubt_removed(gaps: Floats, precision: Floats) -> Floats:
    """For each pair, how much a little more knowledge of its gap would firm up the whole order.

    The doubt is the sum of all gaps' variances, each weighed by how likely it is to be near zero.
    A duel lessens it through the covariance, so one that ties two loose groups together counts too.
    """
    covariance = np.linalg.inv(precision)
    variances = _of_differences(covariance) + np.eye(len(gaps))
    weights = np.exp(-(gaps**2) / (2 * variances)) / np.sqrt(variances) + LEAST_WEIGHT
    return _of_differences(covariance @ (np.diag(weights.sum(axis=1)) - weights) @ covariance)


def _of_differences(matrix: NDArray[np.floating[Any]]) -> Floats:
    """A quadratic form's value for each bot's strength less each other's."""
    values: Floats = matrix.diagonal()[:, None] + matrix.diagonal() - 2 * matrix
    return values
