import pytest
from positions import BLACK_MARKET, DEALER, TEA_HOUSE, WAINWRIGHT, position


def holding(card, **facts):
    return position("mocha", hand=[card], **facts)


@pytest.mark.parametrize(
    ("card", "facts"),
    [
        ("GUILD_DRAW", {"coffee": 1}),
        ("GUILD_DRAW", {"coffee": 2, "hoarded": "guild"}),
        ("SELL_COFFEE", {}),
        ("SWAP_3", {}),
        ("SIX", {"at": TEA_HOUSE}),
        ("CORNER", {"at": TEA_HOUSE}),
        ("WAINWRIGHT_TWICE", {"at": WAINWRIGHT, "lira": 14}),
        ("COFFEE_HOUSE_TWICE", {"at": DEALER, "coffee": 14}),
    ],
)
def test_a_card_needs_its_moment_and_its_cost(card, facts):
    assert not holding(card, **facts).options("play")


def test_coffee_2():
    assert holding("COFFEE_2").play("play COFFEE_2").me.coffee == 2


def test_guild_draw_gives_a_card_that_may_be_played_at_once():
    game = holding("GUILD_DRAW", coffee=2, guild_deck=[17]).play("play GUILD_DRAW")
    assert (game.me.coffee, game.play("guild 17").me.coffee) == (0, 5)


def test_sell_coffee():
    me = holding("SELL_COFFEE", coffee=3).play("play SELL_COFFEE").me
    assert (me.coffee, me.lira) == (2, 8)


@pytest.mark.parametrize(
    ("roll", "gift"),
    [
        ((1, 2), (2, "Y", 0)),
        ((3, 4), (0, "RG", 0)),
        ((5, 6), (0, "B", 1)),
        ((1, 1), (4, "", 0)),
        ((5, 5), (0, "BB", 0)),
    ],
)
def test_dice_gift(roll, gift):
    me = holding("DICE_GIFT", capacity=5, dice=[roll]).play("play DICE_GIFT").me
    assert (me.lira, me.goods, me.coffee) == gift


class TestSwap3:
    def test_up_to_three_swaps_among_goods_and_coffee(self):
        game = holding("SWAP_3", goods="RG", coffee=1).play("play SWAP_3")
        game.play("swap red for blue", "swap coffee for blue", "swap green for coffee")
        assert (game.me.goods, game.me.coffee, game.options("swap")) == ("BB", 1, set())

    def test_the_first_swap_is_compulsory_and_needs_room(self):
        game = holding("SWAP_3", goods="RRGGYY").play("play SWAP_3")
        assert {name.split(" for ")[1] for name in game.legal} == {"blue", "coffee"}
        game.play("swap red for coffee", "stop swapping")
        assert (game.me.goods, game.turn.pending) == ("RGGYY", [])


class TestSix:
    def test_it_turns_a_die_at_the_black_market(self):
        game = holding("SIX", at=BLACK_MARKET, dice=[(1, 3)]).play("roll for blue", "play SIX")
        assert game.options("turn") == {"1 to 6", "3 to 6"}
        assert game.play("turn 1 to 6", "keep roll", "gain red").me.goods == "RBB"

    def test_it_comes_after_the_red_tile(self):
        game = holding("SIX", at=TEA_HOUSE, mosque_tiles=["red"], dice=[(1, 2)]).play("call 10")
        assert "play SIX" not in game.legal
        assert game.play("turn 1 to 4", "play SIX", "turn 2 to 6", "keep roll").me.lira == 10

    def test_two_of_them_turn_both_dice(self):
        game = position("mocha", at=TEA_HOUSE, hand=["SIX", "SIX"], dice=[(1, 1)]).play("call 12")
        assert game.play(*["play SIX", "turn 1 to 6"] * 2, "keep roll").me.lira == 12


def test_corner_goes_to_another_corner_and_the_turn_goes_on():
    game = holding("CORNER", merchant=13).play("play CORNER")
    assert game.options("move") == {16, 10, 20}
    assert game.play("move 16", "leave assistant").turn.phase == "act"


def test_wainwright_twice_is_at_full_cost():
    game = holding("WAINWRIGHT_TWICE", at=WAINWRIGHT, lira=14, capacity=3)
    game.play("buy extension", "play WAINWRIGHT_TWICE", "buy extension")
    assert (game.me.lira, game.me.capacity, game.me.rubies) == (0, 5, 1)


class TestAfterTheLastRound:
    def cashed(self, hand, **facts):
        return position("mocha", seat=3, at=2, rubies=6, hand=hand, **facts).play("end turn").me

    def test_the_gifts_coffee_is_sold_before_any_is_swapped(self):
        me = self.cashed(["SWAP_3", "SELL_COFFEE", "DICE_GIFT", "COFFEE_2"], dice=[(6, 1)])
        assert (me.lira, me.goods, me.hand) == (10, "", ["COFFEE_2", "SWAP_3"])

    def test_swaps_only_turn_coffee_into_goods_and_come_before_good(self):
        me = self.cashed(["SWAP_3", "GOOD"], coffee=5, goods="RGGYYB")
        assert (me.goods, me.coffee, me.hand) == ("RRGGYYBB", 3, ["GOOD"])

    def test_coffee_and_guild_cards_break_no_tie(self):
        rival = {0: {"rubies": 6, "coffee": 9, "guild_hand": [1, 2]}}
        game = position("mocha", seat=3, at=2, rubies=6, others=rival).play("end turn")
        assert game.state.ranks() == [1, 3, 3, 1]
