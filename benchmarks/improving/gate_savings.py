"""The games that the gate needs, against a test of fixed length on unshared deals.

The gate runs on draws from real blocks. The fixed test has the same margin and error rates. It
balances the seats too, so its length follows from the variance of one game's score within a seat.
"""

import math
import random
import statistics
from collections import defaultdict

from arena.rating.elo import elo_of
from arena.rating.sprt import Decision, SequentialTest
from arena.schedule.duel import mean_score
from benchmarks.improving.recorded_blocks import CANDIDATE, TERMS, Match, hypotheses
from benchmarks.shared import options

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
    test, quantile = hypotheses(), statistics.NormalDist().inv_cdf
    z = quantile(1 - test.alpha) + quantile(1 - test.beta)
    return math.ceil(variance * (z / (test.high - test.low)) ** 2)


def run_gate(scores, rng):
    test = SequentialTest(hypotheses())
    while test.decision is None and test.counts.total() < TERMS.max_blocks:
        test.add(rng.choice(scores))
    return test


def report(change, scores, fixed, args):
    rng = random.Random(change)
    tests = [run_gate(scores, rng) for _ in range(args.runs)]
    games = statistics.mean(test.counts.total() for test in tests) * args.players
    passes = sum(test.decision is Decision.HIGH for test in tests) / args.runs
    print(
        f"{change:9} {elo_of(statistics.mean(scores)):+5.0f} {scores.count(0.5) / len(scores):6.0%}"
        f" {passes:7.0%} {games:6.0f} {games / fixed:6.0%}",
        flush=True,
    )


def add_arguments(parser):
    parser.add_argument("--games", type=int, default=600, help="real games for each row")
    parser.add_argument("--runs", type=int, default=500, help="tests for each row")
    parser.add_argument("--players", type=int, default=2)
    parser.add_argument("--changes", nargs="+", choices=CHANGES, default=list(CHANGES))
    options.add_max_rounds(parser)
    options.add_jobs(parser)
    options.add_keep(parser)


def run(args):
    count = args.games // args.players
    # A fixed test is sized before the change is known, so for equal bots.
    equal = Match(args.players, 0.0).blocks(count, args)
    by_seat = scores_by_seat(equal)
    if not (fixed := fixed_length(by_seat)):
        raise SystemExit("Each seat always scored the same. Raise --games or --max-rounds.")
    print(f"A fixed test takes {fixed} games.")
    print("Change      Elo  Level  Passes  Games  Share")
    for change in args.changes:
        match = Match(args.players, CHANGES[change])
        blocks = match.blocks(count, args) if match.blunder else equal
        report(change, match.scores(blocks), fixed, args)
    # For comparison: equal bots whose games have nothing in common, made of unrelated deals.
    rng = random.Random(0)
    mixed = [round(statistics.mean(map(rng.choice, by_seat)), 9) for _ in range(200 * args.runs)]
    report("rewrite", mixed, fixed, args)
