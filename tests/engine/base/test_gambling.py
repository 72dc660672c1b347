import pytest
from positions import BLACK_MARKET, FABRIC_WAREHOUSE, TEA_HOUSE, position

BLUE_GOODS = {2: 0, 3: 0, 4: 0, 5: 0, 6: 0, 7: 1, 8: 1, 9: 2, 10: 2, 11: 3, 12: 3}


@pytest.mark.parametrize(("total", "blue"), BLUE_GOODS.items())
def test_the_black_market_pays_blue_by_the_roll(total, blue):
    game = position(at=BLACK_MARKET, capacity=4, dice=[(total // 2, total - total // 2)])
    assert game.play("roll for blue").options("gain") == {"red", "green", "yellow"}
    assert game.play("gain yellow").me.goods == "Y" + "B" * blue


def test_the_tea_house_takes_calls_from_3_to_12():
    assert position(at=TEA_HOUSE).options("call") == set(range(3, 13))


@pytest.mark.parametrize(("call", "lira"), [(3, 3), (7, 7), (8, 2), (12, 2)])
def test_the_tea_house_pays_the_call_or_else_2(call, lira):
    assert position(at=TEA_HOUSE, dice=[(3, 4)]).play(f"call {call}").me.lira == lira


@pytest.mark.parametrize(
    ("roll", "turns"), [((2, 6), {"2 to 4", "6 to 4"}), ((1, 1), {"1 to 4"}), ((4, 4), set())]
)
def test_the_red_tile_keeps_turns_or_rerolls(roll, turns):
    game = position(at=TEA_HOUSE, mosque_tiles=["red"], hand=["LIRA"], dice=[roll]).play("call 5")
    assert set(game.legal) == {"keep roll", "reroll", *(f"turn {turn}" for turn in turns)}


def test_the_red_tile_turns_one_die_of_a_double():
    game = position(at=TEA_HOUSE, mosque_tiles=["red"], dice=[(1, 1)]).play("call 6", "turn 1 to 4")
    assert (sorted(game.turn.dice), game.me.lira) == ([1, 4], 2)


def test_a_reroll_stands_even_if_it_is_worse():
    game = position(at=BLACK_MARKET, mosque_tiles=["red"], dice=[(6, 6), (1, 1)])
    assert game.play("roll for blue", "reroll", "gain red").me.goods == "R"


def test_the_red_tile_does_not_touch_a_relocation():
    game = position(at=FABRIC_WAREHOUSE, mosque_tiles=["red"], smuggler=2, dice=[(1, 2)])
    game.play("meet smuggler", "gain red", "pay red")
    assert (game.board.smuggler, game.legal) == (3, ["end turn"])
