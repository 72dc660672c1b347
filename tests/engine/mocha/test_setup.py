import pytest
from playouts import bonus_cards_of

from arena.engine import Game

KINDS = ["COFFEE_2", "GUILD_DRAW", "SELL_COFFEE", "DICE_GIFT", "SWAP_3", "SIX", "CORNER"]


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_the_setup_is_the_same_for_any_player_count(players):
    view = Game(players=players, expansions=["mocha"]).new_state(1).view(0)
    assert view["mocha"] == {
        "guild_hand": [],
        "guild_pile": {"size": 20, "discards": []},
        "coffee_trader": view["mocha"]["coffee_trader"],
        "coffee_house": {"price": 6, "rubies": 5},
        "baksheesh": "YYY",
        "barrier": None,
        "tavern_tiles": {"movement": 1, "encounter": 1},
    }
    assert (view["ruby_target"], view["bonus_pile"]["size"]) == (6, 44 - players)
    assert {player["coffee"] for player in view["players"]} == {0}
    assert view.get("neutral_merchants") == ([14, 15, 16] if players == 2 else None)


def test_the_18_bonus_cards_join_the_base_deck():
    added = dict.fromkeys([*KINDS, "WAINWRIGHT_TWICE", "COFFEE_HOUSE_TWICE"], 2)
    assert bonus_cards_of(Game(expansions=["mocha"])) == {**bonus_cards_of(Game()), **added}
