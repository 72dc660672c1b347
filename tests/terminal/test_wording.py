import pytest

from arena.store import GameFacts
from arena.terminal import wording


@pytest.mark.parametrize(
    ("seconds", "words"),
    [
        (0.2, "1 s"),
        (59.7, "1 min"),
        (95, "1 min 35 s"),
        (1200, "20 min"),
        (3590, "1 h"),
        (9000, "2 h 30 min"),
        (3 * 86400, "3 days"),
    ],
)
def test_durations(seconds, words):
    assert wording.duration(seconds) == words


def test_a_share_is_never_rounded_to_a_certainty():
    shares = [0, 0.001, 0.5, 0.999, 1]
    assert list(map(wording.percent, shares)) == ["0%", "<1%", "50%", ">99%", "100%"]


def test_both_large_expansions_are_the_great_bazaar():
    game = GameFacts((2, 3, 5), ("mocha", "letters", "kebab"))
    assert wording.variant(game) == "2, 3 or 5 players, The Great Bazaar + Kebab Shop"
