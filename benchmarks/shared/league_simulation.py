"""The real schedules, with dice in place of bots."""

import itertools
import math
import random

from arena.rating.batch import fit
from arena.rating.propagation import settled_skills
from arena.rating.results import Results
from arena.rating.settings import RatingSettings
from arena.schedule.formats import tables
from arena.store import Result, Seat, Stage

LOGITS_PER_ELO = math.log(10) / 400


def normal_field(bots, deviation, seed):
    rng = random.Random(f"field {seed}")
    return [rng.gauss(0, deviation) for _ in range(bots)]


def draw_ranks(elos, rng):
    """Racing exponential clocks gives the order of the Plackett-Luce model."""
    times = [rng.expovariate(math.exp(elo * LOGITS_PER_ELO)) for elo in elos]
    return [1 + sum(other < own for other in times) for own in times]


class Simulation:
    """Stands in for a store, and is always as far along as the schedule needs."""

    def __init__(self, elos, format_, players, seed=0, owners=None):
        self.elos = list(elos)
        self.tables = []
        self._blocks = []
        self._games = []
        self._gone = set()
        self._rng = random.Random(f"games {seed}")
        self._format, self._seed = format_, str(seed)
        self._sizes = (players,) if isinstance(players, int) else tuple(players)
        self._begin_stage(owners)

    @property
    def block_count(self):
        return len(self._blocks)

    def stored_blocks(self, start=0):
        first = self._games[start].block if start < len(self._games) else len(self._blocks)
        return iter(self._blocks[first:])

    def join(self, elos, leaving=()):
        self._gone.update(leaving)
        self.elos += elos
        self._begin_stage(None)

    def resume(self):
        """Forget all but the results, as a run does that is started again."""
        self._upcoming = tables(self.stage, self._seed, self, self.block_count)

    def play(self, blocks):
        for table in itertools.islice(self._upcoming, blocks):
            self._blocks.append([self._play_game(table) for _ in table])
            self.tables.append(table)

    def kendall_tau(self, rating="trueskill"):
        rated = self._trueskill() if rating == "trueskill" else self._batch_fit()
        pairs = list(itertools.combinations(zip(self.elos, rated, strict=True), 2))
        products = [(a[0] - b[0]) * (a[1] - b[1]) for a, b in pairs]
        return (sum(p > 0 for p in products) - sum(p < 0 for p in products)) / len(pairs)

    def _begin_stage(self, owners):
        field = tuple(bot for bot in range(len(self.elos)) if bot not in self._gone)
        owners = tuple(owners or [None] * len(field))
        self.stage = Stage(self.block_count, "", self._format, self._sizes, field, owners)
        self.resume()

    def _play_game(self, table):
        ranks = draw_ranks([self.elos[bot] for bot in table], self._rng)
        seats = [Seat(*seat, 0, 0, 0, 0, {}, 0, 0, 0) for seat in zip(table, ranks, strict=True)]
        game = Result(len(self._games), self.block_count, tuple(seats), 0, False, (), "", "")
        self._games.append(game)
        return game

    def _trueskill(self):
        skills = settled_skills(self._results(), len(self.elos), RatingSettings())
        return [skill.mu for skill in skills]

    def _batch_fit(self):
        return fit(self._results(), len(self.elos)).elo.tolist()

    def _results(self):
        results = Results()
        for game in self._games:
            results.add(game.block, *_columns(game))
        return results


def _columns(game):
    return [seat.entrant for seat in game.seats], [seat.rank for seat in game.seats]
