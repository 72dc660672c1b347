"""The gate's true error rates, on the block scores of real games.

The scores of each match are reweighted to be exactly as good as the baseline, and to be worse by
exactly the margin. The gate's own test then runs on draws from them.
"""

import random
import sys
from collections import Counter

from recorded_blocks import Match, parser

from arena.gate.decider import hypotheses_for
from arena.gate.verdict import Terms
from arena.rating.elo import expected_score
from arena.rating.sprt import Decision, SequentialTest, mean_of, tilt

MOST_ERRORS, MOST_UNDECIDED = 0.065, 0.01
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


def run_test(terms, weights, rng):
    test = SequentialTest(hypotheses_for(terms))
    while test.decision is None and (left := terms.max_blocks - test.counts.total()):
        for score in rng.choices(list(weights), list(weights.values()), k=min(left, 50)):
            test.add(score)
            if test.decision:
                break
    return test.decision


def calibrate(match, counts, runs):
    """The shares of false passes, of false fails, and the larger share of undecided runs."""
    terms = Terms(candidate="", baseline="", pool=("pool",) * match.pooled)
    worse = expected_score(-terms.margin)
    if match.pooled:
        worse = (1 + worse - 0.5) / 2  # the baseline scores 0.5 against the pool
    rng = random.Random(repr(match))
    bad, good = (
        Counter(run_test(terms, weights, rng) for _ in range(runs))
        for weights in (reweighted(counts, worse), reweighted(counts, 0.5))
    )
    return bad[Decision.HIGH] / runs, good[Decision.LOW] / runs, max(bad[None], good[None]) / runs


def main():
    options = parser(__doc__)
    options.add_argument("--games", type=int, default=400, help="real games for each row")
    options.add_argument("--runs", type=int, default=2000, help="tests for each error rate")
    flags = options.parse_args()
    print("Seats  Blunders  Pool  Blocks  Level  False passes  False fails  Undecided")
    is_good = True
    for match in MATCHES:
        blocks = flags.games // (match.players * (1 + match.pooled))
        counts = Counter(match.scores(match.blocks(blocks, flags)))
        passes, fails, undecided = calibrate(match, counts, flags.runs)
        print(
            f"{match.players:5} {match.blunder:9.1%} {'yes' if match.pooled else 'no':>5} "
            f"{blocks:7} {counts[0.5] / blocks:6.0%} {passes:13.1%} {fails:12.1%} "
            f"{undecided:10.1%}",
            flush=True,
        )
        is_good &= max(passes, fails) <= MOST_ERRORS and undecided <= MOST_UNDECIDED
    return 0 if is_good else 1


if __name__ == "__main__":
    sys.exit(main())
