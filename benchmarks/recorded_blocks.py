"""Real blocks of a gate, played once and then read from a folder. The measurements share this."""

import argparse
import hashlib
import tempfile
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from arena.engine import RULES_VERSION
from arena.entrants.preparation import prepare
from arena.gate import resume
from arena.gate.blocks import block_score, gate_job
from arena.gate.setup import Request, load_gate
from arena.run.pipeline import RunOptions, run_blocks
from arena.store import StoreWriter

CONFIG = """
clock.move = "10s"
candidate.options.blunder = {blunder}
"""
POOL = """
[[bots]]
name = "careless"
plugin = "greedy"
options.blunder = 0.01
[[bots]]
name = "careful"
plugin = "greedy"
"""


def parser(description):
    flags = argparse.ArgumentParser(description=description)
    flags.add_argument("--cache", type=Path, default=Path("results/measured"), help="for games")
    flags.add_argument("--jobs", type=int, help="games to play at once")
    return flags


@dataclass(frozen=True)
class Match:
    """`greedy`, with this share of its decisions made at random, against plain `greedy`."""

    players: int
    blunder: float
    pooled: bool = False

    def blocks(self, count, flags):
        with tempfile.TemporaryDirectory() as scratch:
            config = Path(scratch, "gate.toml")
            config.write_text(CONFIG.format(blunder=self.blunder) + POOL * self.pooled)
            request = Request(
                candidate="greedy", baseline="greedy", players=self.players, config=config
            )
            gate = load_gate(request, Path(scratch))
            lineup = prepare(gate.entries, Path(scratch), gate.terms.clock, gate.limits)
        lineup.require_all()
        bots = [bot.spec for bot in lineup.ready]
        key = repr((self, RULES_VERSION, [bot.version for bot in bots]))
        with StoreWriter.open(flags.cache / hashlib.sha256(key.encode()).hexdigest()[:12]) as store:
            resume.begin(store, gate, bots)
            jobs = (gate_job(block, gate, bots) for block in range(store.block_count, count))
            options = RunOptions(print, flags.jobs)
            with run_blocks(jobs, lineup.ready, gate.terms.clock, gate.limits, options) as played:
                for block in played:
                    store.add_block(block)
            blocks = list(islice(store.block_records(), count))
        if any(game.faults for block in blocks for game in block.games):
            raise SystemExit(f"{self}: a bot faulted, so the scores are not its own")
        return blocks

    def scores(self, blocks):
        return [block_score(block.games, pooled=self.pooled) for block in blocks]
