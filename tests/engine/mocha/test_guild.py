import pytest
from positions import position


def holding(card, **facts):
    return position("mocha", guild_hand=[card], **facts)


def played(card, **facts):
    return holding(card, **facts).play(f"guild {card}")


def test_a_card_replaces_the_whole_turn_and_is_then_discarded():
    game = played(17, governor=7, others={1: {"family": 7}})
    assert (game.legal, game.me.merchant, game.me.guild_hand) == (["end turn"], 7, [])
    assert game.board.guild_pile["discards"] == [17]


def test_a_card_cannot_follow_a_move_or_another_card():
    game = position("mocha", guild_hand=[5, 17])
    assert not game.copy().play("move 1").options("guild")
    assert not game.play("guild 5").options("guild")


def test_only_free_cards_and_the_yellow_tile_may_follow():
    hand = ["LIRA", "RECALL", "STAY", "FAR", "CORNER"]
    game = holding(17, hand=hand, mosque_tiles=["yellow"], assistants=[1], lira=2)
    assert "play RECALL" in game.legal
    assert set(game.play("guild 17").legal) == {"play LIRA", "use yellow tile", "end turn"}


@pytest.mark.parametrize(
    ("card", "facts"),
    [
        (1, {"capacity": 5}),
        (6, {"deck": ["FAR"], "discards": ["FAR"], "hoarded": "bonus"}),
        (10, {"goods": "RGBB"}),
        (11, {"goods": "RGYY"}),
        (13, {"goods": "RRGGY", "coffee": 5}),
        (13, {"goods": "RRGGYY", "sultan": 11}),
        (14, {"goods": "YB"}),
        (14, {"goods": "R", "mosque_tiles": ["red"]}),
        (15, {"goods": "RG"}),
        (16, {"lira": 14}),
        (16, {"lira": 15, "dealer": 24}),
        (18, {"guild_deck": [1], "hoarded": "guild"}),
        (19, {"tavern_tiles": ["movement", "encounter"]}),
        (20, {"coffee": 2}),
        (20, {"coffee": 9, "coffee_house": 11}),
    ],
)
def test_a_card_that_cannot_be_done_in_full_cannot_be_played(card, facts):
    assert not holding(card, **facts).options("guild")


@pytest.mark.parametrize(("capacity", "rubies"), [(2, 0), (4, 1)])
def test_01_a_free_extension(capacity, rubies):
    me = played(1, capacity=capacity).me
    assert (me.capacity, me.rubies) == (capacity + 1, rubies)


@pytest.mark.parametrize(("card", "goods"), [(2, "RRRGYB"), (3, "RGGGYB"), (4, "RGYYYB")])
def test_02_to_04_fill_one_good_and_add_one_of_each_other(card, goods):
    assert played(card, capacity=3).me.goods == goods


def test_05_four_lira_and_one_of_each_good():
    me = played(5, goods="RR").me
    assert (me.lira, me.goods) == (4, "RRGYB")


def test_06_three_bonus_cards():
    game = played(6, deck=["FAR", "SIX"], discards=["STAY"], hoarded="bonus")
    assert game.me.hand == ["FAR", "SIX", "STAY"]


def test_07_back_to_the_fountain_for_a_new_turn_in_the_same_round():
    game = position("mocha", seat=3, merchant=13, assistants=[1, 13], guild_hand=[7, 17], rubies=6)
    game.play("guild 7")
    assert (game.me.merchant, game.me.stack, game.me.assistants) == (7, 4, [])
    assert (game.board.guild_pile["discards"], game.board.round) == ([7], 1)
    assert {"move 1", "guild 17"} <= set(game.legal)


@pytest.mark.parametrize(
    ("roll", "blue"), [((1, 2), ""), ((2, 2), "B"), ((3, 3), "B"), ((3, 4), "BBB"), ((6, 6), "BBB")]
)
@pytest.mark.parametrize(("colour", "two"), [("red", "RR"), ("green", "GG"), ("yellow", "YY")])
def test_08_two_goods_and_a_roll_that_nothing_changes(roll, blue, colour, two):
    game = played(8, capacity=4, dice=[roll], mosque_tiles=["red"], hand=["SIX"])
    assert game.options("gain two") == {"red", "green", "yellow"}
    assert (game.play(f"gain two {colour}").me.goods, game.legal) == (two + blue, ["end turn"])


def test_09_double_tea_allows_no_six():
    game = played(9, hand=["SIX"], dice=[(5, 5)]).play("call 10")
    assert (game.me.lira, game.legal) == (20, ["end turn"])


@pytest.mark.parametrize(("card", "lira", "left"), [(10, 15, "B"), (11, 20, "Y")])
def test_10_and_11_sell_three_goods(card, lira, left):
    me = played(card, goods="RGYB").me
    assert (me.lira, me.goods) == (lira, left)


class TestCard12:
    def test_any_place_whose_action_is_possible_but_the_police_station(self):
        assert played(12).options("use") == {2, 3, 4, 5, 6, 7, 8, 9, 18}

    def test_the_action_cannot_be_skipped(self):
        assert played(12).play("use 2").legal == ["fill red"]

    def test_cards_and_tiles_tied_to_a_place_are_barred(self):
        aids = {"mosque_tiles": ["red", "green"], "hand": ["MARKET", "POST", "SIX"], "lira": 2}
        game = played(12, **aids, goods="R", small_market=["RGGYB"])
        assert game.copy().play("use 2", "fill red").legal == ["end turn"]
        assert game.copy().play("use 5", "collect mail").legal == ["end turn"]
        assert game.copy().play("use 9", "call 3").legal == ["end turn"]
        assert game.play("use 11").legal == ["sell R"]

    def test_the_ban_covers_an_action_within_an_action(self):
        game = played(12, coffee=2, goods="B", hand=["MARKET"], small_market=["RGGGY"])
        assert game.play("use 19", "tavern barrier", "block 5 11", "use 11").legal == [
            "skip action"
        ]


def test_13_any_six_goods_for_the_sultans_ruby():
    game = played(13, capacity=4, goods="RRRRGGY", sultan=9).play(*["pay red"] * 4)
    game.play("pay green", "pay yellow")
    assert (game.me.goods, game.me.rubies, game.board.sultan["price"]) == ("G", 1, 10)


def test_14_a_small_mosque_tile_for_one_good():
    game = played(14, goods="RGYB", mosque_tiles=["red"])
    assert game.legal == ["take green tile"]
    assert (game.play("take green tile").me.goods, game.me.rubies) == ("RYB", 1)


def test_15_a_great_mosque_tile_for_one_good():
    game = played(15, goods="RGYB")
    assert game.options("take") == {"yellow tile", "blue tile"}
    assert (game.play("take blue tile").me.goods, game.me.stack) == ("RGY", 5)


def test_14_needs_a_tile_in_the_stack():
    owners = {seat: {"mosque_tiles": ["red"]} for seat in range(1, 5)}
    assert not holding(14, players=5, goods="R", others=owners).options("guild")


def test_16_costs_15_even_when_the_dealer_asks_less():
    me = played(16, lira=15, dealer=12).me
    assert (me.lira, me.rubies, me.coffee) == (0, 1, 1)


def test_17_five_coffee():
    assert played(17, coffee=20).me.coffee == 25


def test_18_two_guild_cards_and_never_itself():
    game = played(18, guild_discards=[3, 4], hoarded="guild")
    assert (game.me.guild_hand, game.me.coffee) == ([3, 4], 1)
    assert game.board.guild_pile == {"size": 0, "discards": [18]}


class TestCard19:
    def test_the_second_choice_is_another_one_at_full_price_and_optional(self):
        game = played(19, coffee=3).play("tavern barrier", "block 1 8", "use 1", "skip action")
        assert set(game.legal) == {"tavern movement tile", "tavern encounter tile", "done"}
        assert (game.play("done").me.coffee, game.legal) == (2, ["end turn"])

    def test_coffee_from_the_first_pays_for_the_second(self):
        game = played(19, coffee=1, lira=2).play("tavern barrier", "block 7 17", "use 17")
        assert game.play("roast lira", "done", "tavern movement tile").me.coffee == 1

    def test_the_tavern_through_the_barrier_is_not_one_of_the_two_and_has_no_discount(self):
        game = played(19, coffee=3).play("tavern barrier", "block 6 19", "use 19")
        assert game.play("tavern movement tile").me.coffee == 1
        assert game.play("tavern encounter tile").me.coffee == 0

    def test_a_ruby_costs_3_coffee(self):
        game = played(19, coffee=3, capacity=3, goods="YYY")
        game.play("tavern ruby", "baksheesh ruby from sultan")
        assert (game.me.coffee, game.me.rubies, game.legal) == (0, 1, ["done"])


@pytest.mark.parametrize(("price", "half"), [(6, 3), (7, 4), (8, 4), (9, 5), (10, 5)])
def test_20_a_coffee_house_ruby_at_half_price(price, half):
    game = played(20, coffee=half, coffee_house=price)
    assert (game.me.coffee, game.me.rubies, game.board.coffee_house["rubies"]) == (0, 1, 10 - price)
