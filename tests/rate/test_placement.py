import math
import random
from statistics import fmean, median

import numpy as np
import pytest

from arena.rate.placement import THE_BOT, Placement
from arena.rate.slope import slope_of
from arena.rating.scales import SCALES, Anchor
from benchmarks.shared.simulated_ratings import simulate_rating


def even_scale(players=2, margin=20):
    """Eleven rungs, from 0 to 1,500."""
    anchors = {rung: Anchor(150 * (rung - 1), margin) for rung in range(1, 12)}
    return SCALES[f"base-{players}p-v1"]._replace(anchors=anchors)


def swept(rank):
    placement = Placement(even_scale(), 40)
    while not placement.is_finished:
        (rung,) = placement.opponents(placement.blocks)
        placement.add([([THE_BOT, rung], [rank, 3 - rank]), ([rung, THE_BOT], [3 - rank, rank])])
    return placement


@pytest.mark.parametrize(("players", "asked"), [(2, 90), (4, 60)])
def test_intervals_are_as_narrow_as_asked_and_hold_the_truth(players, asked):
    rng = random.Random(players)
    truths = [rng.uniform(0, 1500) for _ in range(20)]
    found = [simulate_rating(even_scale(players), truth, asked, rng).latest for truth in truths]
    margins = [each.margin for each in found]
    assert 0.9 * asked < median(margins)
    assert sum(margin <= asked for margin in margins) >= 18  # By chance, a few look erratic.
    assert sum(abs(e.elo - truth) <= e.margin for e, truth in zip(found, truths, strict=True)) >= 17


@pytest.mark.parametrize(("true", "found"), [(0, 0.2), (0.5, 0.5), (1, 1), (1.5, 1)])
def test_many_games_show_the_slope_within_its_limits(true, found):
    opponents, games = np.array([2000, 2150, 2400]), np.array([3e5, 1e6, 2e5])
    wins = games / (1 + 10 ** (true * (opponents - 2100) / 400))
    assert slope_of(opponents, wins, games) == pytest.approx(found)


@pytest.mark.parametrize(("wins", "games"), [([0, 0], [0, 0]), ([9, 9], [9, 9]), ([0, 4], [0, 9])])
def test_games_that_cannot_show_a_slope_leave_the_models(wins, games):
    assert slope_of(np.array([0, 3000]), np.array(wins), np.array(games)) == 1


def test_the_interval_of_an_erratic_bot_holds_the_truth_within_five_hundred_games():
    rng = random.Random(0)
    placements = [simulate_rating(even_scale(), 1100, 40, rng, slope=0.35) for _ in range(10)]
    assert sum(abs(p.latest.elo - 1100) <= p.latest.margin for p in placements) >= 9
    assert max(p.games for p in placements) <= 500


def faulty(share, precision, rng):
    """A bot of 1,400 Elo that forfeits this share of its games."""
    placement = Placement(scale := even_scale(), precision)
    while not placement.is_finished:
        (rung,) = placement.opponents(placement.blocks)
        chance = 1 / (1 + 10 ** ((scale.anchors[rung].elo - 1400) / 400))
        faults = [rng.random() < share for _ in range(2)]
        one, two = (2 if fault or rng.random() > chance else 1 for fault in faults)
        games = [([THE_BOT, rung], [one, 3 - one]), ([rung, THE_BOT], [3 - two, two])]
        placement.add(games, sum(faults))
    return placement


@pytest.mark.parametrize(("precision", "runs"), [(200, 30), (60, 5)])
def test_a_bot_that_often_faults_is_rated_where_it_scores_half(precision, runs):
    rng, level = random.Random(0), 1400 + 400 * math.log10(1 - 2 * 0.35)
    found = [faulty(0.35, precision, rng).latest for _ in range(runs)]
    assert fmean(abs(each.elo - level) <= each.margin for each in found) >= 0.9


def test_a_bot_that_mostly_faults_gets_no_good_grade_by_luck():
    rng = random.Random(0)
    assert max(faulty(0.7, 200, rng).latest.elo for _ in range(15)) < 500


def test_a_bot_that_always_faults_is_soon_out_of_reach():
    placement = faulty(1, 40, random.Random(0))
    assert placement.is_out_of_reach(placement.latest)
    assert placement.games < 60


def test_faults_in_games_that_were_lost_anyway_do_not_flatten_the_slope():
    opponents, games = np.array([1900, 2300]), np.array([1e5, 1e5])
    wins = games / (1 + 10 ** ((opponents - 2100) / 400))
    assert slope_of(opponents, wins, games, fault_share=0.5) == 1


def test_forty_elo_take_about_four_hundred_games_at_two_seats():
    # 120 Elo from even odds, a game's error is 369 Elo. 35 of the 40 are left for the games: 430.
    rng = random.Random(0)
    games = [simulate_rating(even_scale(), 700, 40, rng).games for _ in range(5)]
    assert 360 < fmean(games) < 480


def test_an_interval_is_never_narrower_than_the_anchors_and_still_ends():
    found = simulate_rating(even_scale(margin=100), 700, 80, random.Random(0)).latest
    assert found.anchor_margin == pytest.approx(100, abs=1)
    assert 110 < found.margin <= (100**2 + 60**2) ** 0.5


def test_opponents_are_the_rungs_on_either_side_of_the_bot():
    placement = simulate_rating(even_scale(4), 1200, 60, random.Random(1))
    assert [placement.opponents(block) for block in (0, 1)] == [[7, 8, 9], [9, 10, 11]]


def test_a_round_waits_for_the_one_before():
    placement = Placement(even_scale(), 40)
    assert [placement.opponents(block) for block in range(3)] == [[5], [7], None]


def test_a_sweep_ends_soon_beyond_that_end_of_the_scale():
    best, worst = swept(rank=1), swept(rank=2)
    assert best.latest.elo - best.latest.margin > 1500
    assert worst.latest.elo + worst.latest.margin < 0
    assert best.games == worst.games < 60
