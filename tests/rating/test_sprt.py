import math
import random
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from arena.rating.elo import MAX_ELO, elo_of, expected_score
from arena.rating.sprt import (
    SLACK,
    Decision,
    Hypotheses,
    SequentialTest,
    evidence_against,
    interval_95,
)

NO_WORSE = Hypotheses(0.45, 0.5)


def run(scores, hypotheses=NO_WORSE):
    test = SequentialTest(hypotheses)
    for score in scores:
        test.add(score)
        if test.decision:
            break
    return test


@pytest.mark.parametrize(
    ("counts", "high", "llr"),
    [
        # fishtest gives the first three too. It pads empty cells, so it differs in the others.
        ([10, 40, 100, 55, 15], 0.55, 0.6684),
        ([100, 400, 1000, 450, 120], 0.51, 2.3279),
        ([1, 2, 4, 7, 10, 14, 18, 16, 12, 8, 5, 2, 1], 0.55, -1.7897),
        ([0, 0, 30, 0, 0], 0.55, -3.1608),
        ([20, 0, 0, 0, 0], 0.55, -2.1072),
    ],
)
def test_reference_values(counts, high, llr):
    by_score = {cell / (len(counts) - 1): count for cell, count in enumerate(counts)}
    assert Hypotheses(0.5, high).llr(by_score) == pytest.approx(llr, abs=5e-5)


@pytest.mark.parametrize(
    ("score", "step", "decision"),
    [
        (1.0, math.log(0.5 / 0.45), Decision.HIGH),
        (0.5, math.log(0.5 / 0.45), Decision.HIGH),
        (0.0, math.log(0.55 / 0.5), Decision.LOW),
    ],
    ids=["all wins", "all ties", "all losses"],
)
def test_one_sided_results_give_no_instant_verdict(score, step, decision):
    test = run([score] * 100)
    assert test.decision is decision
    assert test.counts.total() == math.ceil((math.log(19) + SLACK) / step)


@pytest.mark.parametrize("score", [0.0, 0.45, 0.5, 1.0])
def test_one_block_decides_nothing(score):
    test = run([score])
    assert test.decision is None
    assert abs(test.llr) < 0.11
    assert 1 < test.scores_left() < 2000


def test_nothing_is_added_after_the_verdict():
    with pytest.raises(ValueError, match="over"):
        run([1.0] * 100).add(0.0)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.dictionaries(st.integers(0, 8).map(lambda k: k / 8), st.integers(1, 5000), min_size=1),
    st.floats(0.02, 0.98),
)
def test_no_point_of_a_grid_beats_the_maximum(counts, mean):
    low, high = -1 / (1 - mean), 1 / mean
    best = max(
        sum(
            n * math.log1p((low + (high - low) * step / 200) * (x - mean))
            for x, n in counts.items()
        )
        for step in range(1, 200)
    )
    assert best - 1e-6 <= evidence_against(mean, counts) < math.inf


@pytest.mark.parametrize(
    ("weights", "wrong"),
    [([0, 2, 96, 2, 0], Decision.LOW), ([8, 6, 84, 2, 0], Decision.HIGH)],
    ids=["equal", "worse by the margin"],
)
def test_error_rates_hold_when_most_blocks_tie(weights, wrong):
    rng = random.Random(1)
    runs = [run(rng.choices([0, 0.25, 0.5, 0.75, 1], weights, k=400)) for _ in range(200)]
    assert sum(test.decision is wrong for test in runs) <= 0.08 * len(runs)


@pytest.mark.parametrize("level", [0.9, 0.97])
@pytest.mark.parametrize("expect", ["no-worse", "better"])
def test_errors_are_at_most_5_percent_when_the_rare_blocks_all_go_one_way(level, expect):
    """Exactly, by following every path. Wald's own bounds give over 5.7%."""
    rare, wrong = (0.0, Decision.HIGH) if expect == "no-worse" else (1.0, Decision.LOW)
    hypotheses = Hypotheses(*sorted([0.5, level * 0.5 + (1 - level) * rare]))
    running, errors, blocks = {0: 1.0}, 0.0, 0  # the chance of each number of rare blocks
    while sum(running.values()) > 0.001:
        blocks, before, running = blocks + 1, running, Counter()
        for rares, chance in before.items():
            for more, odds in enumerate([level, 1 - level]):
                decision = hypotheses.decide(
                    hypotheses.llr({0.5: blocks - rares - more, rare: rares + more})
                )
                if decision is None:
                    running[rares + more] += chance * odds
                errors += chance * odds * (decision is wrong)
    assert 0.035 < errors < 0.049


def test_interval_of_wins_and_losses_is_the_binomial_likelihood_interval():
    assert interval_95(Counter({1.0: 50, 0.0: 50})) == pytest.approx((0.4029, 0.5971), abs=1e-4)


def test_interval_of_ties_alone_is_not_a_point():
    low, high = interval_95({0.5: 30})
    assert low == pytest.approx(0.5 * math.exp(-1.9207 / 30), abs=1e-6)
    assert high == pytest.approx(1 - low, abs=1e-6)


def test_elo_scale():
    assert expected_score(400) == pytest.approx(10 / 11)
    assert elo_of(1 / 11) == pytest.approx(-400)
    assert (elo_of(0), elo_of(1)) == (-MAX_ELO, MAX_ELO)
