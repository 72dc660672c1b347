"""Adaptive: games go to the bots whose place is least sure, against their close neighbours."""

import itertools
import random
from collections.abc import Iterator

import numpy as np

from arena.league.schedules.common import History, Table, stored_tables, table_size, teams
from arena.league.schedules.evidence import Evidence, Vector, duel_weight
from arena.league.seating import stream
from arena.store import Stage

SHORTEST_ROUND, LONGEST_ROUND = 6, 2_000
ROUND_GROWTH = 20  # a round is a twentieth of the stage so far, since ratings move less and less
OPEN_EVERY = 20  # one table in so many is random, so that all play and the field stays linked
PLACEMENT_GAMES = 24
RIVALRY_WIDTH = 2.0  # in variances of the gap; wider than 1, because the gap itself will move
LEAST_STAKE = 0.1
CLOSENESS_POWER = 3
JITTER = 0.3
NEED_POWER = 2
MATE = 1


def adaptive_tables(
    stage: Stage, seed: str, history: History, start: int
) -> Iterator[Table | None]:
    """A round is planned without the results of the one before, so workers need not wait."""
    evidence = Evidence(history)
    evidence.read_up_to(stage.first_block)
    veterans = [evidence.games[entrant] >= PLACEMENT_GAMES for entrant in stage.field]
    in_play: list[Table] | None = None
    for before, blocks in itertools.pairwise(_rounds(stage)):
        if blocks.stop <= start:
            continue
        while history.block_count < before.start:
            yield None
        evidence.read_up_to(before.start)
        plan = _Plan(stage, evidence, veterans)
        if in_play is None:
            in_play = list(stored_tables(history, before))
        for block, table in zip(before, in_play, strict=True):
            plan.expect(block, table)
        in_play = []
        for block in blocks:
            in_play.append(plan.draw(block, stream(seed, "table", block)))
            if block >= start:
                yield in_play[-1]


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

    def __init__(self, stage: Stage, evidence: Evidence, veterans: list[bool]) -> None:
        self._stage = stage
        self._bot = {entrant: bot for bot, entrant in enumerate(stage.field)}
        self._team = np.array(list(teams(stage).values()))
        self._veterans = np.array(veterans)
        self._games = np.array([evidence.games[entrant] for entrant in stage.field])
        self._last_block = np.array([evidence.last_block.get(e, -1) for e in stage.field])
        self._strength, self._precision = evidence.fit(list(stage.field))
        self._stake = np.array([self._rivalry(bot) for bot in self._bot.values()]) + LEAST_STAKE

    def draw(self, block: int, rng: random.Random) -> Table:
        size = table_size(self._stage, block)
        luck = np.array([rng.random() for _ in self._bot])
        need = self._stake / self._precision**NEED_POWER * (1 + JITTER * luck)
        is_open = (block - self._stage.first_block) % OPEN_EVERY == OPEN_EVERY - 1
        placing = self._veterans.any() and self._games.min() < PLACEMENT_GAMES
        if is_open:
            bots = [int(np.argmin(self._last_block + luck))]
        else:
            bots = [int(np.argmin(self._games + luck) if placing else np.argmax(need))]
        while len(bots) < min(size, len(self._bot)):
            worth = sum(
                self._closeness(b) ** CLOSENESS_POWER * (MATE * need + need[b]) for b in bots
            )
            bots.append(self._best(luck if is_open else np.asarray(worth), bots, placing))
        table = tuple(
            self._stage.field[bot] for bot in itertools.islice(itertools.cycle(bots), size)
        )
        self.expect(block, table)
        return table

    def expect(self, block: int, table: Table) -> None:
        """Count what a block will tell, so that the next ones go elsewhere."""
        bots = sorted({self._bot[entrant] for entrant in table})
        games = len(table)
        for bot in bots:
            even_duels = self._closeness(bot)[bots].sum() - 1
            self._precision[bot] += games * duel_weight(games) * even_duels / 4
        self._games[bots] += games
        self._last_block[bots] = block

    def _best(self, worth: Vector, seated: list[int], placing: bool) -> int:
        allowed = np.ones(len(worth), dtype=bool)
        allowed[seated] = False
        wishes = [~np.isin(self._team, self._team[seated])]
        if placing:
            # Newcomers who only met each other would settle at the middle of TrueSkill's scale,
            # however strong, and it cannot lift a whole group later.
            wishes.append(self._veterans)
        for wish in wishes:
            if (allowed & wish).any():
                allowed &= wish
        return int(np.argmax(np.where(allowed, worth, -1)))

    def _rivalry(self, bot: int) -> float:
        """How densely others lie near it, and so how many places its error could cost."""
        spread = RIVALRY_WIDTH * (1 / self._precision + 1 / self._precision[bot])
        gap = self._strength - self._strength[bot]
        return float(np.delete(np.exp(-(gap**2) / (2 * spread)) / np.sqrt(spread), bot).sum())

    def _closeness(self, bot: int) -> Vector:
        """What a duel with each other bot would tell, where an even one tells 1."""
        closeness: Vector = np.cosh((self._strength - self._strength[bot]) / 2) ** -2
        return closeness
