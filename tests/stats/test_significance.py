import numpy as np
import pytest

from arena.stats.significance import Sample, by_size, findings, share_interval

RUNS = 200


def samples(rng, blocks, games, share_of_first, gap=0.0):
    """Forty counts, from rare to common, all moved by the deal, and by the bot's day in a block."""
    rates = np.geomspace(0.02, 5, 40)
    block = np.repeat(np.arange(blocks), games)
    first = rng.random(len(block)) < share_of_first
    luck = rng.gamma(4, 1 / 4, (blocks, 40))[block]
    form = rng.gamma(2, 1 / 2, (2, blocks, 40))[first.astype(int), block]
    values = rng.poisson(rates * luck * form).astype(float)
    values[first, -1] += gap
    return Sample(values[first], block[first]), Sample(values[~first], block[~first])


@pytest.mark.parametrize(
    ("blocks", "games", "share_of_first"), [(3, 4, 0.5), (60, 8, 0.5), (150, 2, 0.05)]
)
def test_equal_bots_seldom_differ_in_anything(blocks, games, share_of_first):
    rng = np.random.default_rng(1)
    false = sum(bool(findings(*samples(rng, blocks, games, share_of_first))) for _ in range(RUNS))
    assert false / RUNS <= 0.05


def test_a_real_difference_comes_first():
    (column, p_value), *_ = findings(*samples(np.random.default_rng(1), 200, 4, 0.5, gap=3))
    assert (column, p_value < 0.001) == (39, True)


def test_many_games_of_few_blocks_prove_nothing():
    blocks = np.repeat([0, 1, 2], 100)
    assert findings(Sample(np.ones((300, 1)), blocks), Sample(np.zeros((300, 1)), blocks)) == []


def test_the_interval_is_wilsons():
    assert share_interval(0.5, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)


def test_differences_are_ordered_by_their_size_against_the_spread():
    """Column 0 differs by 10 amid a spread of 100, and 1 by all of its spread. 3 is one side's."""
    one = np.array([[0, 1, 5, np.nan], [200, 1, 5, np.nan]])
    other = np.array([[10, 2, 5, 1.0], [210, 2, 5, 2.0]])
    assert by_size(Sample(one, np.arange(2)), Sample(other, np.arange(2))) == [1, 0]
