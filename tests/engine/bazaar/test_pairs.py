"""Where a rule of Mocha & Baksheesh meets one of Letters & Seals."""

import pytest
from playouts import bonus_cards_of
from positions import (
    AUCTION_HOUSE,
    COFFEE_HOUSE,
    KIOSK,
    LARGE_MARKET,
    POLICE_STATION,
    SECRET_SOCIETY,
    SMALL_MARKET,
    SULTAN,
    TAVERN,
    position,
)

from arena.engine import Game

DOUBLE_MOVE = ["double move 2+2", "spend delivered 1", "spend delivered 2"]


def bazaar(**facts):
    return position("mocha", "letters", **facts)


def test_the_deck_has_all_60_bonus_cards():
    assert bonus_cards_of(Game(expansions=["mocha", "letters"])).total() == 60


def test_four_figures_are_placed_by_a_roll_each_in_a_fixed_order():
    for seed in range(10):
        state = Game(expansions=["mocha", "letters"]).new_state(seed, events=True)
        view = state.view(0)
        assert [sum(event["dice"]) for event in state.events(0) if event["type"] == "roll"] == [
            view["governor"],
            view["smuggler"],
            view["mocha"]["coffee_trader"],
            view["letters"]["courier"],
        ]


def test_the_society_may_take_a_coffee_house_ruby():
    game = bazaar(at=SECRET_SOCIETY, delivered=[1, 2, 3]).play("pay seals 2+2+2")
    game.play(*[f"spend delivered {letter}" for letter in (1, 2, 3)])
    game.play("society ruby from coffee house")
    assert (game.me.rubies, game.board.coffee_house["price"]) == (1, 7)


def test_every_route_to_an_empty_track_gives_a_spare_ruby():
    empty = {"sultan": 11, "dealer": 24, "coffee_house": 11}
    rich = {"coffee": 10, "lira": 15, "capacity": 3, "goods": "RRRYYY"}
    assert bazaar(at=COFFEE_HOUSE, **empty, **rich).play("supply coffee").me.coffee == 0
    assert len(bazaar(at=TAVERN, **empty, **rich).play("tavern ruby").legal) == 3
    game = bazaar(guild_hand=[13, 16, 20], **empty, **rich)
    assert game.options("guild") == {13, 16, 20}
    assert (game.play("guild 20").me.coffee, game.me.rubies) == (5, 1)


def test_a_guild_card_may_follow_setting_down_the_companion_and_moves_neither_figure():
    game = bazaar(seat=3, at=2, others={0: {"companion": "supply", "guild_hand": [17]}})
    game.play("end turn", "place companion", "guild 17")
    assert (game.player(0).merchant, game.player(0).companion, game.legal) == (7, 7, ["end turn"])


def test_guild_card_7_is_no_fountain_action_but_card_12_can_be():
    assert bazaar(guild_hand=[7]).play("guild 7").me.companion == "aside"
    assert bazaar(guild_hand=[12]).play("guild 12", "use 7", "gather all").me.companion == "supply"


def test_both_turns_of_a_double_move_may_be_guild_cards():
    game = bazaar(guild_hand=[5, 17], delivered=[1, 2]).play("guild 5", "end turn", *DOUBLE_MOVE)
    assert game.play("guild 17").me.coffee == 5


def test_after_guild_card_7_the_double_move_comes_at_the_end_of_its_turn():
    game = bazaar(guild_hand=[7], delivered=[1, 2]).play("guild 7")
    assert game.turn.phase == "move"
    assert "double move 2+2" in game.idle().legal


def test_guild_card_7_does_not_renew_a_used_double_move():
    game = bazaar(guild_hand=[7], delivered=[1, 2, 3, 4]).idle().play(*DOUBLE_MOVE, "guild 7")
    assert game.idle().state.to_move == 1


def test_the_encounter_tile_does_not_make_the_courier_free():
    game = bazaar(at=2, courier=2, tavern_tiles=["encounter"], letter_deck=[3])
    assert game.play("meet courier").legal == ["spend letter 3"]


def test_the_encounter_tile_works_for_the_companion():
    game = bazaar(companion=19, coffee_trader=2, tavern_tiles=["encounter"])
    assert game.play("companion 2", "meet coffee trader").me.coffee == 1


def test_the_movement_tile_does_not_apply_to_the_companion():
    assert bazaar(companion=16, tavern_tiles=["movement"]).options("companion") == {15, 8}


@pytest.mark.parametrize(("holder", "one", "two"), [(0, {15, 8}, {18, 1, 2}), (1, {8}, {1, 2})])
def test_the_barrier_stops_the_companion_of_all_but_its_holder(holder, one, two):
    barrier = {"between": [15, 16], "holder": holder}
    game = bazaar(companion=16, barrier=barrier, hand=["COMPANION_2"])
    assert game.options("companion") == one
    assert game.play("play COMPANION_2").options("companion") == two


def test_neither_the_barrier_nor_guild_card_12_delivers_a_letter():
    game = bazaar(at=TAVERN, coffee=2, letters=[2]).play("tavern barrier", "block 2 8", "use 2")
    assert game.play("fill red").me.letters == [2]
    game = bazaar(guild_hand=[12], letters=[2]).play("guild 12", "use 2")
    assert game.play("fill red").me.letters == [2]


@pytest.mark.parametrize(
    ("facts", "route"),
    [
        ({"at": TAVERN, "coffee": 2}, ["tavern barrier", "block 6 25", "use 25"]),
        ({"at": POLICE_STATION}, ["send 25"]),
        ({"guild_hand": [12]}, ["guild 12", "use 25"]),
    ],
    ids=["barrier", "family member", "guild card 12"],
)
def test_remote_catacombs_move_the_merchant(facts, route):
    game = bazaar(companion=25, **facts).play(*route, "enter catacombs", "gain red", "jump 13")
    assert (game.me.merchant, game.me.companion) == (13, 25)


class TestCoffeeIsNoGood:
    def test_at_the_auction_house_and_the_smuggler(self):
        assert "gain coffee" not in bazaar(at=AUCTION_HOUSE).play("hold auction").legal
        game = bazaar(at=2, smuggler=2, coffee=5).play("meet smuggler")
        assert "gain coffee" not in game.legal
        assert game.play("gain red").legal == ["pay red"]

    def test_at_the_kiosk(self):
        game = bazaar(at=KIOSK, coffee=5, lira=2, kiosk_deck=["sell", "buy"]).play("open kiosk")
        assert "pick sell" not in game.legal
        assert not any("coffee" in action for action in game.play("pick buy").legal)

    @pytest.mark.parametrize("market", [LARGE_MARKET, SMALL_MARKET])
    def test_at_the_markets(self, market):
        assert bazaar(at=market, coffee=5, hand=["MARKET"]).legal == ["end turn"]

    def test_at_the_sultans_palace(self):
        assert bazaar(at=SULTAN, sultan=5, coffee=5, goods="RGYB").legal == ["end turn"]
