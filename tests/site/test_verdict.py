import pytest

from arena.site.verdict import verdict_of
from arena.store import Result
from arena.store.types import Seat
from benchmarks.shared.made_up_league import crash


def game(*seats, faulted=(), capped=False):
    """A seat is its rank, Rubies, Lira, goods and cards."""
    seats = tuple(Seat(0, *seat, {}, 0, 0, 0) for seat in seats)
    return Result(0, 0, seats, 20, capped, tuple(map(crash, faulted)), "", "")


@pytest.mark.parametrize(
    ("result", "winners", "words"),
    [
        (game((3, 2, 9, 0, 0), (1, 5, 0, 0, 0), (2, 4, 9, 0, 0)), [1], "wins with 5 Rubies to 4."),
        (
            game((1, 5, 12, 0, 0), (2, 5, 7, 3, 0)),
            [0],
            "wins on Lira, 12 to 7, after a tie at 5 Rubies.",
        ),
        (
            game((2, 1, 7, 3, 0), (1, 1, 7, 3, 1), capped=True),
            [1],
            "wins on Bonus cards, 1 to 0, after a tie at 1 Ruby, at the round limit.",
        ),
        (
            game((1, 6, 7, 3, 1), (1, 6, 7, 3, 1)),
            [0, 1],
            "share the win with 6 Rubies each, level on every tie-break.",
        ),
        (
            game((1, 4, 0, 0, 0), (2, 3, 0, 0, 0), (3, 5, 0, 0, 0), faulted=[2]),
            [0],
            "wins with 4 Rubies to 3. A seat that faulted ranks last.",
        ),
        (game((1, 6, 0, 0, 0), (2, 0, 0, 0, 0), faulted=[1]), [0], "wins, as 1 opponent faulted."),
        (
            game((1, 6, 0, 0, 0), (1, 0, 0, 0, 0), faulted=[0, 1]),
            [],
            "Nobody wins: every seat faulted.",
        ),
    ],
)
def test_a_verdict_says_who_won_and_by_what(result, winners, words):
    assert verdict_of(result) == (winners, words)
