import math
import random

import pytest
import trueskill

from arena.rating import matrices
from arena.rating.propagation import settled_skills
from arena.rating.results import UNRATED, Results
from arena.rating.settings import RatingSettings


def settle(games, bots, **settings):
    results = Results()
    for block, (seated, ranks) in enumerate(games):
        results.add(block, seated, ranks)
    return settled_skills(results, bots, RatingSettings(**settings))


def drawn_games(count, bots, seed=0):
    """At every table size, with ties and with bots in several seats."""
    rng = random.Random(seed)
    for _ in range(count):
        seated = rng.sample(range(bots), 2) + rng.choices(range(bots), k=rng.randrange(4))
        points = [round(rng.gauss(bot, 3)) for bot in seated]
        yield seated, [1 + sum(other > own for other in points) for own in points]


def by_the_package(games, bots, passes, **settings):
    """Take each game's own messages out of its players' ratings, and have it rated again."""
    model = trueskill.TrueSkill(**{"tau": 0, "draw_probability": 0.01} | settings)
    skills = [model.create_rating()] * bots
    messages = [[trueskill.mathematics.Gaussian()] * len(seated) for seated, _ in games]
    for _ in range(passes):
        for (seated, ranks), own in zip(games, messages, strict=True):
            without = [skills[bot] / message for bot, message in zip(seated, own, strict=True)]
            rated = model.rate([(model.create_rating(g.mu, g.sigma),) for g in without], ranks)
            for seat, bot in enumerate(seated):
                message = rated[seat][0] / without[seat]
                skills[bot], own[seat] = skills[bot] / own[seat] * message, message
    return [(skill.mu, skill.sigma) for skill in skills]


@pytest.mark.parametrize(
    "settings", [{}, {"mu": 100, "sigma": 3, "beta": 5, "draw_probability": 0.2}]
)
def test_it_is_where_passes_of_the_trueskill_package_settle(settings):
    games = list(drawn_games(12, 4))
    expected = by_the_package(games, 4, 60 if settings else 120, **settings)
    for skill, rating in zip(settle(games, 4, **settings), expected, strict=True):
        assert skill == pytest.approx(rating, abs=0.002)


def test_repeats_of_one_result_settle_like_separate_games():
    games = [([0, 1], [1, 2])] * 40
    for skill, rating in zip(settle(games, 2), by_the_package(games, 2, 30), strict=True):
        assert skill == pytest.approx(rating, abs=0.002)


def test_no_digit_depends_on_the_order_of_the_games():
    games = list(drawn_games(300, 6))
    assert settle(games, 6) == settle(random.Random(1).sample(games, len(games)), 6)


def test_many_games_give_the_gap_that_the_share_of_wins_implies():
    games = [([0, 1], [1, 2])] * 7600 + [([0, 1], [2, 1])] * 2400
    strong, weak = settle(games, 2, draw_probability=0)
    assert strong.mu - weak.mu == pytest.approx(0.7063 * math.sqrt(2) * 25 / 6, abs=0.005)


def test_seats_that_are_left_out_and_games_against_itself_say_nothing():
    games = [([2, 0, 1], [UNRATED, 1, 2]), ([0, 0], [1, 2])]
    assert settle(games, 3) == [*settle([([0, 1], [1, 2])], 2), pytest.approx((25, 25 / 3))]


def test_a_large_field_is_solved_to_the_same_ratings(monkeypatch):
    games = list(drawn_games(100, 12))
    expected = settle(games, 12)
    monkeypatch.setattr(matrices, "SMALL", 2)
    assert settle(games, 12) == [pytest.approx(skill) for skill in expected]


@pytest.mark.parametrize("sigma", [0.001, 1e6])
@pytest.mark.parametrize("beta", [0.001, 1e6])
@pytest.mark.parametrize("draw_probability", [0, 0.99])
def test_extreme_settings_and_upsets_stay_finite(sigma, beta, draw_probability):
    steps = [([bot, bot + 1], [1, 2]) for bot in range(20)] * 100
    games = [*steps, ([0, 20], [2, 1]), ([0, 20, 10], [1, 1, 1])]
    skills = settle(games, 21, sigma=sigma, beta=beta, draw_probability=draw_probability)
    assert all(math.isfinite(skill.mu) and 0 < skill.sigma < 1.001 * sigma for skill in skills)
