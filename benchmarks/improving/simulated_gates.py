"""Thousands of runs of the gate's test at once, on scores drawn from one distribution.

The gate's own code would take an hour for a table. So the ratio is computed here for all runs
together, and the first runs are repeated by the gate's code, which must end them in the same way.
"""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from arena.rating.sprt import Decision, SequentialTest
from benchmarks.improving.recorded_blocks import TERMS

REPEATED_RUNS = 10
BISECTIONS = 18


@dataclass(frozen=True)
class Endings:
    """Shares of the runs, and their mean length."""

    passed: float
    failed: float
    undecided: float
    blocks: float


def simulate(hypotheses, weights, runs, seed):
    """`weights` are the odds of each score."""
    rng = np.random.default_rng(seed)
    scores, odds = np.array([item for item in weights.items() if item[1]], dtype=float).T
    counts, running = np.zeros((len(scores), runs)), np.arange(runs)
    decisions, lengths = np.full(runs, None), np.zeros(runs, int)
    first_runs = [SequentialTest(hypotheses) for _ in range(min(runs, REPEATED_RUNS))]
    for _ in range(TERMS.max_blocks):
        drawn = rng.choice(len(scores), len(running), p=odds / odds.sum())
        counts[drawn, np.arange(len(running))] += 1
        lengths[running] += 1
        for run, score in zip(running[running < len(first_runs)], scores[drawn], strict=False):
            first_runs[run].add(float(score))
        llr = _evidence(hypotheses.low, scores, counts) - _evidence(hypotheses.high, scores, counts)
        high, low = llr >= hypotheses.upper_bound, llr <= hypotheses.lower_bound
        decisions[running[high]], decisions[running[low]] = Decision.HIGH, Decision.LOW
        counts, running = counts[:, ~(high | low)], running[~(high | low)]
        if not running.size:
            break
    assert [test.decision for test in first_runs] == list(decisions[:REPEATED_RUNS])
    ends = Counter(decisions)
    return Endings(
        *(ends[end] / runs for end in (Decision.HIGH, Decision.LOW, None)), lengths.mean()
    )


def _evidence(mean, scores, counts):
    """`evidence_against`, for each column of `counts`."""
    gaps = (scores - mean)[:, None]
    low, high = -1 / (1 - mean), 1 / mean
    t, step = np.full(counts.shape[1], (low + high) / 2), (high - low) / 4
    for _ in range(BISECTIONS):
        t += np.copysign(step, (counts * gaps / (1 + t * gaps)).sum(axis=0))
        step /= 2
    return (counts * np.log1p(t * gaps)).sum(axis=0)
