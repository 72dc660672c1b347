"""The 20 worked examples of the base rules. Seat 0 is the player in each."""

import pytest
from positions import (
    BLACK_MARKET,
    CARAVANSARY,
    DEALER,
    LARGE_MARKET,
    POLICE_STATION,
    POST_OFFICE,
    SMALL_MARKET,
    SMALL_MOSQUE,
    SULTAN,
    TEA_HOUSE,
    WAINWRIGHT,
    position,
)


def test_01_moves_from_the_fountain():
    game = position(hand=["FAR", "STAY"])
    assert game.options("move") == {1, 2, 3, 4, 5, 6, 9, 11, 12, 14}
    assert game.copy().play("play FAR").options("move") == {8, 10, 13, 15, 16}
    assert game.play("play STAY").me.merchant == 7


def test_02_leave_an_assistant_then_stay_and_pick_it_up():
    game = position(lira=2, hand=["STAY"])
    game.play("move 2", "leave assistant", "fill red", "end turn")
    assert (game.me.stack, game.me.goods, game.me.lira) == (3, "RR", 2)
    game.idle(3).play("play STAY", "pick up assistant", "end turn")
    assert (game.me.stack, game.me.assistants) == (4, [])


def test_03_an_empty_stack_ends_the_turn():
    game = position(assistants=[1, 2, 4, 5], governor=3, others={1: {"family": 3}})
    assert game.play("move 3").legal == ["end turn"]
    game.play("end turn")
    assert (game.me.merchant, game.me.goods) == (3, "")
    assert (game.player(1).family, game.board.governor) == (3, 3)


def test_04_two_fees_are_paid_together_or_not_at_all():
    rivals = {1: {"merchant": 9}, 2: {"merchant": 9}}
    game = position(assistants=[1, 2], lira=3, hand=["LIRA"], others=rivals)
    game.play("move 9", "leave assistant")
    assert set(game.legal) == {"end turn", "play LIRA"}
    short = game.copy().play("end turn")
    assert (short.me.stack, short.each("lira")) == (1, [3, 0, 0, 0])
    game.play("play LIRA", "pay fee")
    assert (game.me.stack, game.each("lira"), game.turn.phase) == (1, [4, 2, 2, 0], "act")


def test_05_the_fountain_returns_the_chosen_assistants():
    game = position(merchant=2, assistants=[2, 3, 5, 14], others={1: {"merchant": 7}})
    game.play("move 7", "gather some", "gather 2", "gather 3", "gather 14", "done")
    assert (game.me.stack, game.me.assistants, game.each("lira")) == (3, [5], [0, 0, 0, 0])


def test_06_a_neutral_merchant_is_paid_and_moves_on():
    game = position(players=2, merchant=9, lira=17, dice=[(3, 5)])
    game.play("move 16", "leave assistant", "pay fee", "buy ruby")
    assert game.board.neutral_merchants == [8, 14, 15]
    assert (game.each("lira"), game.me.rubies, game.board.dealer["price"]) == ([0, 0], 1, 16)


def test_07_the_post_office_twice():
    game = position(at=POST_OFFICE, post_office=3, goods="RR", hand=["POST"])
    game.play("collect mail", "play POST", "collect mail")
    assert (game.me.goods, game.me.lira, game.board.post_office) == ("RRBB", 7, 0)


def test_08_a_sale_at_the_large_market():
    game = position(at=LARGE_MARKET, large_market=["RRGBB"], goods="RRGYYB")
    assert not any("Y" in sale for sale in game.options("sell"))
    game.play("sell RRGB")
    assert (game.me.lira, game.me.goods, game.board.large_market[-1]) == (18, "YY", "RRGBB")


def test_09_the_market_card_sells_any_goods():
    game = position(at=SMALL_MARKET, small_market=["RGGGY"], goods="GYYBB", hand=["MARKET"])
    assert game.options("sell") == {"G", "Y", "GY"}
    assert game.copy().play("sell GY").me.lira == 5
    game.play("play MARKET", "sell GYYBB")
    assert (game.me.lira, game.me.goods, game.board.small_market[-1]) == (20, "", "RGGGY")


def test_10_the_red_tile_at_the_black_market():
    game = position(at=BLACK_MARKET, mosque_tiles=["red"], goods="B", dice=[(1, 5)])
    assert game.play("roll for blue", "turn 1 to 4", "gain green").me.goods == "GBB"


@pytest.mark.parametrize(("choice", "lira"), [("keep roll", 2), ("turn 2 to 4", 9), ("reroll", 2)])
def test_11_the_red_tile_at_the_tea_house(choice, lira):
    game = position(at=TEA_HOUSE, mosque_tiles=["red"], dice=[(2, 6), (1, 6)])
    game.play("call 9", choice)
    assert (game.me.lira, game.legal) == (lira, ["end turn"])


def test_12_the_second_tile_of_a_mosque():
    facts = {"at": SMALL_MOSQUE, "players": 3, "mosque_tiles": ["red"], "capacity": 3}
    rival = {1: {"mosque_tiles": ["green"]}}
    game = position(**facts, goods="GGG", others=rival).play("take green tile")
    assert (game.me.goods, game.me.rubies, game.board.mosque_tiles["green"]) == ("GG", 1, 4)
    assert position(**facts, goods="GG", others=rival).legal == ["end turn"]


def test_13_the_third_extension():
    game = position(at=WAINWRIGHT, capacity=4, lira=7, goods="RRRR").play("buy extension")
    assert (game.me.capacity, game.me.lira, game.me.rubies, game.me.goods) == (5, 0, 1, "RRRR")


def test_14_the_sultan_twice():
    game = position(at=SULTAN, capacity=3, goods="RRRGGYYBB", hand=["SULTAN"])
    game.play("supply sultan", "play SULTAN", "supply sultan", "pay red")
    assert (game.me.goods, game.me.rubies, game.board.sultan["price"]) == ("", 2, 6)


def test_15_the_family_member_acts_without_fee_or_encounter():
    game = position(
        at=POLICE_STATION, mosque_tiles=["green"], lira=2, smuggler=4, others={1: {"merchant": 4}}
    )
    game.play("send 4", "fill yellow", "buy blue")
    assert (game.me.goods, game.each("lira"), game.legal) == ("YYB", [0, 0, 0, 0], ["end turn"])
    assert (game.me.family, game.me.merchant) == (4, 12)


def test_16_encounters_in_any_order():
    families = {1: {"family": 9}, 2: {"family": 9}}
    game = position(at=TEA_HOUSE, governor=9, others=families, deck=["FAR", "GOOD"], dice=[(4, 5)])
    game.play("catch 1", "reward lira", "meet governor", "pay lira", "catch 2", "reward card")
    assert (game.me.lira, game.me.hand, game.each("family")) == (1, ["FAR", "GOOD"], [12] * 4)
    assert game.board.governor == 9
    assert set(game.legal) == {"end turn", "play GOOD"}


def test_17_a_played_card_is_taken_back_at_the_caravansary():
    game = position(at=CARAVANSARY, hand=["LIRA"], discards=["STAY"], deck=["FAR"])
    game.play("play LIRA", "take cards", "from discards", "from deck", "discard FAR", "play LIRA")
    assert (game.me.lira, game.me.hand) == (10, [])
    assert game.board.bonus_pile["discards"] == ["LIRA", "FAR", "STAY"]


def test_18_the_yellow_tile_supplies_the_assistant_to_leave():
    game = position(mosque_tiles=["yellow"], lira=4, assistants=[2, 5, 9, 14])
    game.play("move 3", "use yellow tile", "return 9", "leave assistant", "fill green")
    assert (game.me.lira, game.me.goods, game.me.stack) == (2, "GG", 0)
    assert (game.me.assistants, game.legal) == ([2, 3, 5, 14], ["end turn"])


def test_19_the_dealer_sells_out():
    game = position(at=DEALER, dealer=23, lira=50, hand=["DEALER"]).play("buy ruby")
    assert (game.me.lira, game.me.rubies, game.board.dealer["rubies"]) == (27, 1, 0)
    assert game.legal == ["end turn"]


def test_20_leftover_cards_decide_the_game():
    last = {"merchant": 9, "rubies": 4, "lira": 15, "goods": "G", "hand": ["LIRA", "GOOD"]}
    game = position(
        players=3, seat=1, at=SULTAN, rubies=4, lira=6, goods="RRGGYB", others={2: last}
    )
    game.play("supply sultan", "pay green", "end turn")
    game.play("move 16", "leave assistant", "buy ruby", "end turn")
    assert game.state.is_over
    assert game.state.scores()[1:] == [
        {"rubies": 5, "lira": 6, "goods": 1, "cards": 0},
        {"rubies": 5, "lira": 6, "goods": 2, "cards": 0},
    ]
    assert game.state.ranks() == [3, 2, 1]
