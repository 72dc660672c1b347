import numpy as np
import pytest

from arena.tune.effects import estimate_effects
from arena.tune.parameters import Parameter
from arena.tune.search import Search
from benchmarks.shared.simulated_bots import (
    BOWL,
    PARAMETERS,
    RUGGED,
    SimulatedBot,
    point_of,
    search_on,
)


@pytest.mark.parametrize(("bot", "least"), [(BOWL, 0.93), (RUGGED, 0.75)])
def test_it_wins_back_most_of_the_lost_strength(bot, least):
    tuned = [point_of(search_on(bot, 1000, seed).best) for seed in range(5)]
    assert np.median(bot.recovered(np.array(tuned))) > least


def test_it_narrows_in_on_a_peak_far_smaller_than_the_range():
    bot = SimulatedBot(np.array([0.45]), lambda points: abs(points[..., 0] - 0.5) ** 1.5, 200)
    assert search_on(bot, 1000, 0, PARAMETERS[:1]).best["p0"] == pytest.approx(0.5, abs=0.01)


def test_it_flips_a_switch_and_finds_a_small_whole_number():
    parameters = [Parameter("switch", 0, 1), Parameter("depth", 1, 5)]
    bot = SimulatedBot(np.zeros(2), lambda p: 1 - p[..., 0] + abs(p[..., 1] - 4) / 2, 300)
    assert search_on(bot, 500, 0, parameters).best == {"switch": 1, "depth": 4}


def test_a_generation_waits_only_for_the_one_before_last():
    search = Search(PARAMETERS[:1], {"p0": 0.5}, 600, "0")  # 60 generations of 10 blocks
    for _ in range(9):
        search.add(1.0)
    assert (search.trial(19) is None, search.trial(20) is None) == (False, True)
    search.add(1.0)
    assert (search.trial(29) is None, search.trial(30) is None) == (False, True)


def test_the_effects_tell_a_weighty_parameter_from_the_idle_ones():
    search = search_on(BOWL, 2000, 0)
    effects = estimate_effects(PARAMETERS, search.trials, search.best, 1.0)
    assert [effects[index].is_clear for index in (4, 7, 8, 9)] == [True, False, False, False]
    tuned = point_of(search.best)
    for point in effects[4].curve:
        moved = np.where(np.arange(10) == 4, point.value, tuned)
        assert point.elo == pytest.approx(BOWL.elo(moved) - BOWL.elo(tuned), rel=0.5, abs=25)
