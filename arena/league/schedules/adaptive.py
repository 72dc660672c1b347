"""Adaptive: games go to the bots whose place is least sure, against their close neighbours."""

import itertools
import random
from collections.abc import Iterator

import numpy as np

from arena.league.schedules.common import History, Table, table_size, teams
from arena.league.schedules.evidence import Evidence, Vector, duel_weight
from arena.league.seating import stream
from arena.store import Stage

SHORTEST_ROUND, LONGEST_ROUND = 6, 2_000
ROUND_GROWTH = 20  # a round is a twentieth of the stage so far: ratings move less and less
OPEN_EVERY = 10  # one table in so many is random, so that all play and the field stays linked
BLUR = 1.0
FOCUS = 1.0
NOISE = 0.3
PAIR = 1.0


def adaptive_tables(
    stage: Stage, seed: str, history: History, start: int
) -> Iterator[Table | None]:
    """Each round is planned from all but the round before, so workers need not wait for it."""
    evidence = Evidence(history)
    rounds = _rounds(stage)
    before = range(stage.first_block, stage.first_block)
    for blocks in rounds:
        if blocks.stop > start:
            while history.block_count < before.start:
                yield None
            evidence.read_up_to(before.start)
            plan = _Round(stage, evidence)
            for block in blocks:
                table = plan.draw(block, stream(seed, "table", block))
                if block >= start:
                    yield table
        before = blocks


def _rounds(stage: Stage) -> Iterator[range]:
    first = stage.first_block
    shortest = max(SHORTEST_ROUND, len(stage.field) // max(stage.sizes))
    while True:
        length = min(max(shortest, (first - stage.first_block) // ROUND_GROWTH), LONGEST_ROUND)
        yield range(first, first + length)
        first += length


class _Round:
    def __init__(self, stage: Stage, evidence: Evidence) -> None:
        self._stage = stage
        self._team = np.array(list(teams(stage).values()))
        self._strength, self._precision = evidence.fit(list(stage.field))
        self._last_block = np.array([evidence.last_block.get(e, -1) for e in stage.field])
        variance = 1 / self._precision
        spread = BLUR * (variance[:, None] + variance)
        gap = self._strength[:, None] - self._strength
        doubt = np.exp(-(gap**2) / (2 * spread)) / np.sqrt(spread)
        np.fill_diagonal(doubt, 0)
        self._doubt = doubt
        self._stake = doubt.sum(axis=1) + 0.1

    def draw(self, block: int, rng: random.Random) -> Table:
        size = table_size(self._stage, block)
        luck = np.array([rng.random() for _ in self._stage.field])
        gain = self._stake / self._precision**2
        is_open = (block - self._stage.first_block) % OPEN_EVERY == OPEN_EVERY - 1
        table = [
            int(
                np.argmin(self._last_block + luck)
                if is_open
                else np.argmax(gain * (1 + NOISE * luck))
            )
        ]
        while len(table) < min(size, len(luck)):
            worth = sum(
                self._closeness(s) ** FOCUS
                * (
                    gain
                    + gain[s]
                    + PAIR * 2 * self._doubt[s] / self._precision / self._precision[s]
                )
                for s in table
            )
            appeal = 1 + luck if is_open else worth * (1 + NOISE * luck)
            appeal[table] = -1
            apart = ~np.isin(self._team, self._team[table])
            table.append(int(np.argmax(np.where(apart, appeal, -1) if apart.any() else appeal)))
        self._precision += 0
        for s in table:
            self._precision[s] += (
                size * duel_weight(size) * (self._closeness(s)[table].sum() - 1) / 4
            )
        self._last_block[table] = block
        return tuple(self._stage.field[s] for s in itertools.islice(itertools.cycle(table), size))

    def _closeness(self, bot: int) -> Vector:
        return 1 / np.cosh((self._strength - self._strength[bot]) / 2) ** 2
