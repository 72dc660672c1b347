import random

import pytest

from arena.review.summary import Summary, mean_per_turn
from arena.review.types import Advice, Review, TurnReview


def review(number, *losses, kind="Fountain"):
    advice = Advice(1, "", [], "", "")
    turns = [TurnReview(1, 0, 0.5, [0.5, 0.5], loss, -loss, kind, advice) for loss in losses]
    substitute = TurnReview(1, 1, 0.5, [1, 0], 0, 0, kind, judged=False)
    return Review(number, "judge", [4, 7], [0.5, 0.5], [*turns, substitute])


@pytest.mark.parametrize(("games", "quantile"), [(2, 12.706), (6, 2.571), (20, 2.093)])
def test_with_games_of_one_length_the_interval_is_students(games, quantile):
    mean = mean_per_turn([1, 3] * (games // 2), [10] * games)
    assert mean == pytest.approx((0.2, quantile * 0.1 / (games - 1) ** 0.5), rel=2e-3)


def test_one_game_gives_no_interval_however_many_turns_it_has():
    assert mean_per_turn([3], [100]) == (0.03, None)


def test_the_order_of_the_reviews_changes_nothing():
    rng = random.Random(0)
    reviews = [review(n, rng.random(), 0.99, kind=rng.choice("AB")) for n in range(30)]

    def figures(ordered):
        summary = Summary({4, 7})
        for each in ordered:
            summary.add(each)
        return [
            (key, b.loss, b.even_loss, b.luck, b.kinds, b.worst) for key, b in summary.bots.items()
        ]

    assert figures(reviews) == figures(reversed(reviews))
    assert [key for key, *_ in figures(reviews)] == [4]  # the other had only a substitute


def test_the_even_loss_does_not_fall_for_being_behind():
    def summed(chance, loss):
        win, summary = [chance, 1 - chance], Summary({0})
        turn = TurnReview(1, 0, chance, win, loss, 0, "Idle")
        summary.add(Review(0, "judge", [0, 1], win, [turn]))
        return summary.bots[0]

    level, behind = summed(0.5, 0.05), summed(0.1, 0.018)
    assert behind.loss.value < level.loss.value == level.even_loss.value
    assert behind.even_loss.value == pytest.approx(0.05)
