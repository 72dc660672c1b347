import random

import pytest

from arena.gate.blocks import block_score
from arena.gate.decider import Decider, hypotheses_for
from arena.gate.verdict import Terms
from arena.protocol.records import BlockRecord, Fault
from arena.rating.elo import expected_score
from benchmarks.shared.made_up_league import crash, made_up_game

C, B = "candidate", "baseline"
TIMEOUT = Fault(0, "timeout", "too slow", "")


def pair(first, second, faults=()):
    """Two seats; the candidate's rank from each. The faults come in the first game."""
    return (
        made_up_game([C, B], [first, 3 - first], faults),
        made_up_game([B, C], [3 - second, second]),
    )


WON, LEVEL, LOST = pair(1, 1), pair(1, 2), pair(2, 2)


def judged(blocks, **terms):
    decider = Decider(Terms(candidate="new", baseline="old", **terms))
    for number, games in enumerate(blocks):
        decider.add(BlockRecord(number, "00", games))
        if decider.outcome != "running":
            break
    return decider


def test_a_score_is_the_share_of_opponents_beaten():
    games = [
        made_up_game([C, B, B, B], [1, 2, 3, 4]),
        made_up_game([B, C, B, B], [1, 2, 2, 4]),
    ]
    assert block_score(games, pooled=False) == (3 / 3 + 1.5 / 3) / 2


def test_against_a_pool_the_score_is_half_the_difference():
    games = [made_up_game([C, "x", "y"], [1, 2, 3]), made_up_game([B, "x", "y"], [2, 1, 3])]
    assert block_score(games, pooled=True) == (1 + 1 - 0.5) / 2


@pytest.mark.parametrize(
    ("terms", "low", "high"),
    [
        ({}, 0.45, 0.5),
        ({"expect": "better"}, 0.5, 0.55),
        ({"pool": ("x",)}, 0.475, 0.5),
    ],
)
def test_35_elo_is_five_points_in_a_hundred(terms, low, high):
    hypotheses = hypotheses_for(Terms(candidate="new", baseline="old", **terms))
    assert (hypotheses.low, hypotheses.high) == pytest.approx((low, high), abs=3e-4)


@pytest.mark.parametrize(
    ("block", "expect", "outcome"),
    [
        (WON, "no-worse", "passed"),
        (LEVEL, "no-worse", "passed"),
        (LOST, "no-worse", "failed"),
        (WON, "better", "passed"),
        (LEVEL, "better", "failed"),
    ],
)
def test_one_sided_results_end_soon_but_not_at_once(block, expect, outcome):
    verdict = judged([block] * 100, expect=expect).verdict()
    assert verdict.outcome == outcome
    assert 30 <= verdict.blocks < 36
    assert -1200 <= verdict.gain.low <= verdict.gain.elo <= verdict.gain.high <= 1200


def test_a_spent_budget_is_undecided():
    assert judged([WON], max_blocks=1).outcome == "undecided"


def test_the_forecast_for_bots_that_play_alike_comes_true():
    assert judged([]).outlook().if_alike == judged([LEVEL] * 100).blocks


def test_the_gain_against_a_pool_is_on_the_same_scale():
    def block(ranks):
        return (made_up_game([C, "x"], ranks), made_up_game([B, "x"], [1, 1]))

    gain = judged([block([1, 2])] * 3 + [block([2, 1])], pool=("x",)).verdict().gain
    assert expected_score(gain.elo) == pytest.approx(3 / 4, abs=1e-4)


@pytest.mark.parametrize(("elo", "wrong"), [(0, "failed"), (-100, "passed")])
def test_error_rates_hold_when_the_deal_decides_much(elo, wrong):
    """Each deal suits one bot in both games, so two games say no more than one."""
    rng = random.Random(4)
    deals = iter(lambda: WON if rng.random() < expected_score(elo) else LOST, None)
    errors = sum(judged(deals, margin=100).outcome == wrong for _ in range(250))
    assert 0.01 < errors / 250 < 0.085  # a test on single games is wrong 17% of the time


@pytest.mark.parametrize("fault", [crash(0), TIMEOUT])
def test_a_fault_of_the_candidate_ends_the_test_at_once(fault):
    verdict = judged([LEVEL, pair(2, 1, [fault, crash(1)]), LEVEL]).verdict()
    assert (verdict.outcome, verdict.blocks) == ("broken", 2)
    assert verdict.reason == f"The candidate, new, faulted ({fault.kind}) in game 2."
    assert verdict.incident.fault == fault


@pytest.mark.parametrize(("timeouts", "outcome"), [(2, "passed"), (3, "broken")])
def test_a_stated_rate_of_timeouts_is_tolerated(timeouts, outcome):
    blocks = [pair(2, 1, [TIMEOUT])] * timeouts + [LEVEL] * 100
    verdict = judged(blocks, max_timeouts=0.02).verdict()
    assert (verdict.outcome, verdict.timeouts) == (outcome, timeouts)


def test_a_tolerated_timeout_counts_against_neither_bot():
    blocks = [pair(2, 1, [TIMEOUT])] * 15 + [pair(1, 1, [crash(1)])] + [LEVEL] * 100
    verdict = judged(blocks, max_timeouts=0.5).verdict()
    assert (verdict.outcome, verdict.void, verdict.level, verdict.blocks) == ("passed", 16, 31, 47)


def test_tolerating_timeouts_excuses_no_crash():
    assert judged([pair(2, 1, [crash(0)])], max_timeouts=0.5).outcome == "broken"


def test_a_fault_of_the_baseline_voids_its_block():
    verdict = judged([pair(1, 1, [crash(1)])] * 10 + [LEVEL] * 100).verdict()
    assert (verdict.outcome, verdict.void, verdict.ahead) == ("passed", 10, 0)
    assert verdict.spoiled_by == {B: 10}
    assert verdict.llr == judged([LEVEL] * 100).verdict().llr


@pytest.mark.parametrize(("max_blocks", "blocks"), [(2000, 11), (4, 3)])
def test_a_baseline_that_spoils_most_blocks_is_named(max_blocks, blocks):
    verdict = judged([pair(1, 1, [crash(1)])] * 100, max_blocks=max_blocks).verdict()
    assert (verdict.outcome, verdict.blocks) == ("broken", blocks)
    assert verdict.reason.startswith("The baseline, old, faulted")
