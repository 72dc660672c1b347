"""The games that the gate needs, against a test of fixed length on unshared deals.

The gate runs on draws from real blocks. The fixed test has the same margin and error rates. It
balances the seats too, so its length follows from the variance of one game's score within a seat.
"""

import math
import random
import statistics
import sys
from collections import defaultdict

from recorded_blocks import Match, parser

from arena.gate.decider import hypotheses_for
from arena.gate.setup import CANDIDATE
from arena.gate.verdict import Terms
from arena.rating.elo import elo_of
from arena.rating.sprt import Decision, SequentialTest
from arena.schedule.duel import mean_score

AIM = 0.25
TERMS = Terms(candidate="", baseline="")
# Each change is a share of decisions made at random.
CHANGES = {"none": 0.0, "tiny": 0.001, "small": 0.005, "middling": 0.02, "large": 0.1}


def scores_by_seat(blocks):
    by_seat = defaultdict(list)
    for game in (game for block in blocks for game in block.games):
        seat = [seat.bot for seat in game.seats].index(CANDIDATE)
        by_seat[seat].append(float(mean_score([game], CANDIDATE)))
    return list(by_seat.values())


def fixed_length(by_seat):
    variance = statistics.mean(map(statistics.variance, by_seat))
    hypotheses, quantile = hypotheses_for(TERMS), statistics.NormalDist().inv_cdf
    z = quantile(1 - hypotheses.alpha) + quantile(1 - hypotheses.beta)
    return math.ceil(variance * (z / (hypotheses.high - hypotheses.low)) ** 2)


def run_gate(scores, rng):
    test = SequentialTest(hypotheses_for(TERMS))
    while test.decision is None and test.counts.total() < TERMS.max_blocks:
        test.add(rng.choice(scores))
    return test


def report(change, scores, fixed, flags):
    """Prints a row, and returns the gate's share of the fixed test's games."""
    rng = random.Random(change)
    tests = [run_gate(scores, rng) for _ in range(flags.runs)]
    games = statistics.mean(test.counts.total() for test in tests) * flags.players
    passes = sum(test.decision is Decision.HIGH for test in tests) / flags.runs
    print(
        f"{change:9} {elo_of(statistics.mean(scores)):+5.0f} {scores.count(0.5) / len(scores):6.0%}"
        f" {passes:7.0%} {games:6.0f} {games / fixed:6.0%}",
        flush=True,
    )
    return games / fixed


def main():
    options = parser(__doc__)
    options.add_argument("--games", type=int, default=600, help="real games for each row")
    options.add_argument("--runs", type=int, default=500, help="tests for each row")
    options.add_argument("--players", type=int, default=2)
    flags = options.parse_args()
    count = flags.games // flags.players
    # A fixed test is sized before the change is known, so for equal bots.
    by_seat = scores_by_seat(Match(flags.players, 0.0).blocks(count, flags))
    fixed = fixed_length(by_seat)
    print(f"A fixed test takes {fixed} games.")
    print("Change      Elo  Level  Passes  Games  Share")
    shares = []
    for change, blunder in CHANGES.items():
        match = Match(flags.players, blunder)
        shares.append(report(change, match.scores(match.blocks(count, flags)), fixed, flags))
    # For comparison: equal bots whose games have nothing in common, made of unrelated deals.
    rng = random.Random(0)
    mixed = [round(statistics.mean(map(rng.choice, by_seat)), 9) for _ in range(100_000)]
    report("rewrite", mixed, fixed, flags)
    return 0 if max(shares) <= AIM else 1


if __name__ == "__main__":
    sys.exit(main())
