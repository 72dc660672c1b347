import re

import pytest
from bundled_games import play_actions
from manual import section

from arena_bots.greedy import GreedyBot
from arena_bots.weights.prices import PRICES

SHORT_GAME = {"players": 2, "expansions": [], "layout": "random", "max_rounds": 4}


def test_its_prices_are_options_that_default_to_its_own():
    usual = play_actions("greedy", {}, SHORT_GAME, 1)
    assert play_actions("greedy", PRICES | {"lira": 148.2}, SHORT_GAME, 1) == usual
    assert play_actions("greedy", {"lira": 2000}, SHORT_GAME, 1) != usual


def test_a_misspelt_price_is_refused():
    with pytest.raises(ValueError, match=r'no option "rubby". The prices are: ruby, lira'):
        GreedyBot(rubby=1)


def test_the_manual_gives_each_price():
    listed = re.findall(r"`(\w+)` (\d+)", section("writing-bots.md", "The bundled bots"))
    assert {name: int(price) for name, price in listed} == PRICES
