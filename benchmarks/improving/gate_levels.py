"""The gate's error rates and lengths on simulated scores, by the share of level blocks.

The blocks that are not level score as blocks of unrelated games do, tilted to the mean of H0 or
of H1. Where nearly all blocks are level, no such tilt reaches the default margin. The margin is
then the widest that one does reach, which is the hardest case for the test.

It exits with 1 if an error rate is above the one that the gate states.
"""

import functools
import itertools

import numpy as np
from msgspec.structs import replace
from scipy.optimize import brentq

from arena.gate.decider import hypotheses_for
from arena.rating.elo import elo_of
from arena.rating.sprt import SLACK
from benchmarks.improving.recorded_blocks import TERMS
from benchmarks.improving.simulated_gates import simulate

LEVELS = [0.0, 0.5, 0.9, 0.97]
EXPECTATIONS = ["no-worse", "better"]


def block_odds(players, level, mean):
    odds = functools.reduce(np.convolve, [np.ones(players)] * players)
    scores = np.arange(len(odds)) / (len(odds) - 1)
    odds[scores == 0.5] = 0

    def tilted(slope):
        weights = odds * np.exp(slope * (scores - 0.5))
        return (1 - level) * weights / weights.sum() + level * (scores == 0.5)

    weights = tilted(brentq(lambda slope: tilted(slope) @ scores - mean, -1000, 1000))
    return dict(zip(scores.tolist(), weights.round(6).tolist(), strict=True))


def margin_at(level):
    return min(TERMS.margin, elo_of(1 - level / 2) - 1e-6)


def measure(players, level, expect, runs, seed=0, slack=SLACK):
    """How the runs end if H0 is true, and if H1 is."""
    hypotheses = hypotheses_for(replace(TERMS, expect=expect, margin=margin_at(level), slack=slack))
    return [
        simulate(hypotheses, block_odds(players, level, mean), runs, seed)
        for mean in (hypotheses.low, hypotheses.high)
    ]


def add_arguments(parser):
    parser.add_argument("--runs", type=int, default=10_000, help="tests for each error rate")
    parser.add_argument("--players", type=int, nargs="+", default=[2, 4])
    parser.add_argument("--levels", type=float, nargs="+", default=LEVELS)
    parser.add_argument("--slack", type=float, default=SLACK, help="0 gives Wald's bounds")
    parser.add_argument("--seed", type=int, default=0)


def run(args):
    print("Seats  Level    Expect  Margin  False passes  False fails  Undecided  Blocks: H0    H1")
    worst = 0
    for players, level, expect in itertools.product(args.players, args.levels, EXPECTATIONS):
        bad, good = measure(players, level, expect, args.runs, args.seed, args.slack)
        worst = max(worst, bad.passed / TERMS.false_pass, good.failed / TERMS.false_fail)
        print(
            f"{players:5} {level:6.0%} {expect:>9} {margin_at(level):7.1f} {bad.passed:13.2%} "
            f"{good.failed:12.2%} {max(bad.undecided, good.undecided):10.1%} "
            f"{bad.blocks:11.0f} {good.blocks:5.0f}",
            flush=True,
        )
    return bool(worst <= 1)
