import math
import random
from statistics import fmean, median

import pytest

from arena.rate.placement import THE_BOT, Placement, margin_with_faults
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
    assert 0.9 * asked < median(margins) <= max(margins) <= asked
    assert sum(abs(e.elo - truth) <= e.margin for e, truth in zip(found, truths, strict=True)) >= 17


def test_the_interval_of_a_bot_that_often_faults_holds_the_level_at_which_it_scores_half():
    rng, share = random.Random(0), 0.38
    level = 1400 + 400 * math.log10(1 - 2 * share)  # where (1 - share) * its chance is a half
    found = [simulate_rating(even_scale(), 1400, 90, rng, share).latest for _ in range(20)]
    assert sum(abs(e.elo - level) <= e.margin for e in found) < 17
    assert all(abs(e.elo - level) <= margin_with_faults(e.margin, share) for e in found)


def test_forty_elo_take_about_four_hundred_games_at_two_seats():
    # At even odds a game's error is 347 Elo, and 35 of the 40 are left for the games: 380 of them.
    rng = random.Random(0)
    games = [simulate_rating(even_scale(), 700, 40, rng).games for _ in range(5)]
    assert 360 < fmean(games) < 480


def test_an_interval_is_never_narrower_than_the_anchors_and_still_ends():
    found = simulate_rating(even_scale(margin=100), 700, 80, random.Random(0)).latest
    assert found.anchor_margin == pytest.approx(100, abs=1)
    assert 110 < found.margin <= (100**2 + 60**2) ** 0.5


def test_opponents_are_the_rungs_near_the_bot():
    placement = simulate_rating(even_scale(4), 1200, 60, random.Random(1))
    assert placement.opponents(placement.blocks - 1) == [8, 9, 10]


def test_a_round_waits_for_the_one_before():
    placement = Placement(even_scale(), 40)
    assert [placement.opponents(block) for block in range(3)] == [[6], [6], None]


def test_a_sweep_ends_soon_beyond_that_end_of_the_scale():
    best, worst = swept(rank=1), swept(rank=2)
    assert best.latest.elo - best.latest.margin > 1500
    assert worst.latest.elo + worst.latest.margin < 0
    assert best.games == worst.games < 60
