"""The gate's true error rates, on the block scores of real games.

The scores of each match are reweighted to be exactly as good as the baseline, and to be worse by
exactly the margin. The gate's own test then runs on draws from them.
"""

from collections import Counter

from arena.rating.elo import expected_score
from arena.rating.sprt import mean_of, tilt
from benchmarks.improving.recorded_blocks import TERMS, Match, hypotheses
from benchmarks.improving.simulated_gates import simulate
from benchmarks.shared import options

MATCHES = [
    Match(2, 0.05),
    *(Match(players, 0.02) for players in (3, 4, 5)),
    Match(2, 0.005),  # most blocks are level
    Match(3, 0.02, pooled=True),
]


def reweighted(counts, mean):
    """The likeliest distribution with this mean, over the scores that were seen."""
    low, span = min(counts), max(counts) - min(counts)
    if not low < mean < low + span:
        raise SystemExit(f"No reweighting of {dict(counts)} has a mean of {mean}. Raise --games.")
    t = tilt((mean - low) / span, {(x - low) / span: n for x, n in counts.items()}) / span
    weights = {score: count / (1 + t * (score - mean)) for score, count in counts.items()}
    assert abs(mean_of(weights) - mean) < 1e-5
    return weights


def calibrate(match, counts, runs):
    """The shares of false passes, of false fails, and the larger share of undecided runs."""
    worse = expected_score(-TERMS.margin)
    if match.pooled:
        worse = (1 + worse - 0.5) / 2  # the baseline scores 0.5 against the pool
    bad, good = (
        simulate(hypotheses(match.pooled), weights, runs, seed=0)
        for weights in (reweighted(counts, worse), reweighted(counts, 0.5))
    )
    return bad.passed, good.failed, max(bad.undecided, good.undecided)


def add_arguments(parser):
    parser.add_argument("--games", type=int, default=400, help="real games for each row")
    parser.add_argument("--runs", type=int, default=10_000, help="tests for each error rate")
    parser.add_argument("--blunder", type=float, help="measure only this share of blunders")
    parser.add_argument("--players", type=int, default=2, help="with --blunder")
    options.add_max_rounds(parser)
    options.add_jobs(parser)
    options.add_keep(parser)


def run(args):
    print("Seats  Blunders  Pool  Blocks  Level  False passes  False fails  Undecided")
    for match in [Match(args.players, args.blunder)] if args.blunder else MATCHES:
        blocks = args.games // (match.players * (1 + match.pooled))
        counts = Counter(match.scores(match.blocks(blocks, args)))
        passes, fails, undecided = calibrate(match, counts, args.runs)
        print(
            f"{match.players:5} {match.blunder:9.1%} {'yes' if match.pooled else 'no':>5} "
            f"{blocks:7} {counts[0.5] / blocks:6.0%} {passes:13.1%} {fails:12.1%} "
            f"{undecided:10.1%}",
            flush=True,
        )
