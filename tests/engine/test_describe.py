import re

import pytest

from arena.engine import describe
from benchmarks.shared.variants import ACTION_NAMES


def test_every_action_has_words_that_keep_its_numbers():
    for name in ACTION_NAMES:
        assert describe(name) != name
        assert set(re.findall(r"\d+", name)) <= set(re.findall(r"\d+", describe(name)))


@pytest.mark.parametrize(
    ("action", "expansions", "words"),
    [
        ("move 7", [], "moves to the Fountain (7)"),
        ("move 7", ["mocha", "kebab"], "moves to the Kebab Shop (7)"),
        ("send 5", ["pegasus"], "sends the family member to the Pegasus Depot (5)"),
        ("sell RRGB", [], "sells 2 red, 1 green, 1 blue"),
        ("an action of older rules", [], "an action of older rules"),
        ("move 99", [], "moves to 99"),
    ],
)
def test_some_phrases(action, expansions, words):
    assert describe(action, expansions) == words
