"""Real blocks of a gate, and the gate's test with its default terms."""

from dataclasses import dataclass
from itertools import islice

from arena.gate.decider import hypotheses_for
from arena.gate.verdict import Terms
from arena.schedule.duel import duel_score
from arena.store import Store
from benchmarks.shared.commands import arena
from benchmarks.shared.leagues import NO_HURRY, faultless_results, write_toml

CANDIDATE, BASELINE = "candidate", "baseline"  # their names in a gate's games
UNDECIDED = 4
TERMS = Terms(candidate="", baseline="")
POOL = [
    {"name": "careless", "plugin": "greedy", "options": {"blunder": 0.01}},
    {"name": "careful", "plugin": "greedy"},
]


def hypotheses(pooled=False):
    return hypotheses_for(Terms(candidate="", baseline="", pool=("pool",) * pooled))


@dataclass(frozen=True)
class Match:
    """`greedy`, with this share of its decisions made at random, against plain `greedy`."""

    players: int
    blunder: float
    pooled: bool = False

    def blocks(self, count, args):
        folder = args.folder / f"{self.players}-{self.blunder}{'-pool' * self.pooled}"
        keys = {"game": {"max_rounds": args.max_rounds}, "clock": NO_HURRY}
        pool = {"bots": POOL} if self.pooled else {}
        config = write_toml(folder / "gate.toml", **keys, **pool)
        arena(
            *("gate", f"greedy:blunder={self.blunder}", "greedy", "--players", self.players),
            *("--margin", 0.01, "--max-blocks", count),  # so narrow that the gate never stops early
            *("--config", config, "--seed", 0, "--out", folder / "out", "--jobs", args.jobs),
            codes=[UNDECIDED],
        )
        faultless_results(folder / "out")
        with Store.open(folder / "out") as store:
            return list(islice(store.block_records(), count))

    def scores(self, blocks):
        return [duel_score(b.games, CANDIDATE, BASELINE, pooled=self.pooled) for b in blocks]
