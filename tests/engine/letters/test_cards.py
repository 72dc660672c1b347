import pytest
from positions import position


def holding(card, **facts):
    return position("letters", hand=[card], **facts)


@pytest.mark.parametrize(
    ("card", "facts"),
    [
        ("TAKE_LETTER", {"hoarded": "letter"}),
        ("DELIVER_LETTER", {"delivered": [1]}),
        ("SELL_LETTER", {}),
        ("COMPANION_2", {}),
        ("COMPANION_2", {"companion": 1, "at": 2}),
        ("COMPANION_STAY", {"companion": "supply"}),
        ("NO_FEES", {}),
        ("SOCIETY_TWICE", {"at": 24, "delivered": [1, 2, 3]}),
    ],
)
def test_a_card_needs_its_moment_and_its_cost(card, facts):
    assert not holding(card, **facts).options("play")


def test_take_letter():
    assert holding("TAKE_LETTER", letter_deck=[3]).play("play TAKE_LETTER").me.letters == [3]


def test_deliver_letter_delivers_just_one():
    me = holding("DELIVER_LETTER", letters=[3, 3]).play("play DELIVER_LETTER", "deliver 3").me
    assert (me.letters, me.delivered) == ([3], [3])


@pytest.mark.parametrize("choice", ["spend letter 3", "spend delivered 3"])
def test_sell_letter(choice):
    game = holding("SELL_LETTER", letters=[3], delivered=[3]).play("play SELL_LETTER", choice)
    assert (game.me.lira, game.board.letter_pile["discards"]) == (7, [3])


def test_good_and_lira_gives_no_blue():
    game = holding("GOOD_AND_LIRA").play("play GOOD_AND_LIRA")
    assert game.options("gain") == {"red", "green", "yellow"}
    assert (game.play("gain green").me.goods, game.me.lira) == ("G", 2)


def test_companion_2_goes_exactly_two_steps():
    game = holding("COMPANION_2", companion=9).play("play COMPANION_2")
    assert set(game.legal) == {"companion 4", "companion 6", "companion 13"}
    assert game.play("companion 4", "fill yellow").me.merchant == 7


def test_companion_stay_goes_on_from_the_fee():
    game = holding("COMPANION_STAY", companion=4, lira=2, others={1: {"merchant": 4}})
    game.play("play COMPANION_STAY", "pay fee", "fill yellow")
    assert (game.me.companion, game.me.goods, game.me.stack) == (4, "YY", 4)


def test_companion_stay_is_past_the_moment_for_recall():
    game = position("letters", companion=4, assistants=[1], hand=["COMPANION_STAY", "RECALL"])
    assert "play RECALL" in game.legal
    assert "play RECALL" not in game.play("play COMPANION_STAY").legal


def test_no_fees_pays_nobody_and_neutral_merchants_still_move():
    there = {"neutral_merchants": [4, 15, 16], "others": {1: {"merchant": 4}}, "dice": [(1, 2)]}
    game = holding("NO_FEES", players=2, lira=4, **there)
    game.play("move 4", "leave assistant", "play NO_FEES", "fill yellow")
    assert (game.each("lira"), game.board.neutral_merchants) == ([4, 0], [3, 15, 16])


def test_after_the_last_round_two_kinds_are_cashed_as_far_as_they_can_be():
    hand = ["SELL_LETTER", "SELL_LETTER", "GOOD_AND_LIRA", "GOOD", "TAKE_LETTER"]
    game = position("letters", seat=3, at=2, rubies=6, hand=hand, letters=[1], goods="RRGGY")
    me = game.play("end turn").me
    assert (me.lira, me.goods, me.hand) == (9, "RRGGYYB", ["SELL_LETTER", "TAKE_LETTER"])


def test_letters_break_no_tie():
    game = position("letters", seat=3, at=2, rubies=6, others={0: {"rubies": 6, "delivered": [1]}})
    assert game.play("end turn").state.ranks() == [1, 3, 3, 1]
