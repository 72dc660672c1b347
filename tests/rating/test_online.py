import itertools
import math
import random

import pytest
import trueskill
from openskill.models import PlackettLuce

from arena.rating.online import Rater, Skill
from arena.rating.settings import MODELS, RatingSettings


def games(count=60):
    rng = random.Random(3)
    for _ in range(count):
        bots = rng.sample(range(6), rng.randint(2, 5))
        points = [rng.randint(0, 6) + bot for bot in bots]
        yield bots, [1 + sum(other > own for other in points) for own in points]


def rate(settings, played, skills=None):
    rater = Rater(settings)
    skills = skills or [Skill(settings.mu, settings.sigma)] * 6
    for bots, ranks in played:
        rater.rate(skills, bots, ranks)
    return skills


@pytest.mark.parametrize(
    "values",
    [
        {"tau": 0, "draw_probability": 0.01},
        {"mu": 1500, "sigma": 300, "beta": 200, "tau": 2, "draw_probability": 0.2},
    ],
)
def test_trueskill_agrees_with_the_package(values):
    model = trueskill.TrueSkill(**values)
    expected = [model.create_rating() for _ in range(6)]
    for bots, ranks in games():
        teams = model.rate([(expected[bot],) for bot in bots], ranks)
        for bot, (rating,) in zip(bots, teams, strict=True):
            expected[bot] = rating
    for skill, rating in zip(rate(RatingSettings(**values), games()), expected, strict=True):
        assert skill == pytest.approx((rating.mu, rating.sigma), rel=1e-9)


def test_openskill_agrees_with_the_package():
    untied = [(bots, ranks) for bots, ranks in games() if len(set(ranks)) == len(ranks)]
    model = PlackettLuce(tau=0)
    expected = [model.rating() for _ in range(6)]
    for bots, ranks in untied:
        teams = model.rate([[expected[bot]] for bot in bots], ranks)
        for bot, (rating,) in zip(bots, teams, strict=True):
            expected[bot] = rating
    for skill, rating in zip(rate(RatingSettings("openskill"), untied), expected, strict=True):
        assert skill == pytest.approx((rating.mu, rating.sigma), rel=1e-9)


def test_openskill_rates_a_tie_as_the_mean_of_its_orders():
    def after(ranks):
        skills = [Skill(30, 2), Skill(20, 7), Skill(25, 4)]
        return rate(RatingSettings("openskill"), [([0, 1, 2], ranks)], skills)

    for tied, one, other in zip(after([1, 1, 3]), after([1, 2, 3]), after([2, 1, 3]), strict=True):
        assert tied == pytest.approx(((one.mu + other.mu) / 2, (one.sigma + other.sigma) / 2))


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("seats", [2, 3, 4, 5])
def test_among_equals_a_better_rank_never_gains_less(model, seats):
    for steps in itertools.product([0, 1], repeat=seats - 1):
        points = list(itertools.accumulate([0, *steps]))
        ranks = [1 + points.index(own) for own in points]
        skills = rate(RatingSettings(model), [(range(seats), ranks)])[:seats]
        for step, (better, worse) in zip(steps, itertools.pairwise(skills), strict=True):
            if step:
                assert better.mu > worse.mu, ranks
                assert better.score > worse.score, ranks
            else:
                assert better == pytest.approx(worse, abs=0.01), ranks
        assert sum(skill.mu for skill in skills) == pytest.approx(25 * seats, abs=0.01), ranks


@pytest.mark.parametrize("model", MODELS)
def test_a_lower_rank_is_better(model):
    winner, loser, *_ = rate(RatingSettings(model), [([1, 0], [2, 1])])
    assert winner.mu > 25 > loser.mu


def test_a_tie_lowers_sigma_even_if_ties_were_declared_impossible():
    first, *_ = rate(RatingSettings(draw_probability=0), [([0, 1], [1, 1])])
    assert first.mu == pytest.approx(25)
    assert first.sigma < 25 / 3


@pytest.mark.parametrize("model", MODELS)
def test_both_seats_of_a_bot_count_in_either_order(model):
    settings = RatingSettings(model)
    first_and_last = rate(settings, [([0, 1, 2, 0], [1, 2, 3, 4])])[0]
    last_and_first = rate(settings, [([0, 1, 2, 0], [4, 2, 3, 1])])[0]
    first_and_third = rate(settings, [([0, 1, 2, 0], [1, 2, 4, 3])])[0]
    second_and_last = rate(settings, [([0, 1, 2, 0], [2, 1, 3, 4])])[0]
    assert first_and_last == pytest.approx(last_and_first)
    assert second_and_last.mu < first_and_last.mu < first_and_third.mu


def test_a_bot_alone_at_a_table_learns_nothing():
    assert rate(RatingSettings(), [([0, 0], [1, 2])])[0] == (25, 25 / 3)


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("ranks", [[1, 2], [2, 1], [1, 1]])
def test_a_huge_gap_is_rated(model, ranks):
    strong, weak = rate(RatingSettings(model), [([0, 1], ranks)], [Skill(9000, 1), Skill(0, 1)])
    assert all(map(math.isfinite, (*strong, *weak)))
    assert (strong.mu < 8999.99) == (weak.mu > 0.01) == (ranks != [1, 2])


@pytest.mark.parametrize(
    "values",
    [{"model": "elo"}, {"sigma": 0}, {"beta": -1}, {"mu": math.nan}, {"draw_probability": 1}],
)
def test_bad_settings_are_named(values):
    with pytest.raises(ValueError, match=f"^{next(iter(values))} must"):
        RatingSettings(**values)


@pytest.mark.parametrize("model", MODELS)
def test_the_most_extreme_settings_give_finite_ratings(model):
    played = [*games(10), ([0, 1, 0], [1, 1, 3])]
    for values in itertools.product([-1e6, 1e6], [0.001, 1e6], [0.001, 1e6], [0, 1e6], [0, 0.99]):
        for skill in rate(RatingSettings(model, *values), played):
            assert math.isfinite(skill.score), values
            assert skill.sigma > 0, values
