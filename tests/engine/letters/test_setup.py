from collections import Counter

import pytest
from engine_insides import face_down
from playouts import bonus_cards_of

from arena.engine import Game

FREE_CARDS = ["TAKE_LETTER", "DELIVER_LETTER", "SELL_LETTER", "GOOD_AND_LIRA"]
CARDS = dict.fromkeys([*FREE_CARDS, "COMPANION_2", "COMPANION_STAY", "NO_FEES", "SOCIETY_TWICE"], 2)


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_the_setup(players):
    view = Game(players=players, expansions=["letters"]).new_state(1).view(0)
    assert (view["ruby_target"], view["letters"]["society_lira"]) == (6, 3)
    for player in view["players"]:
        assert (player["letters"], player["delivered"], player["companion"]) == ([], [], "aside")


def test_the_36_letters_and_the_24_kiosk_tiles():
    state = Game(expansions=["letters"]).new_state(1)
    letters = dict.fromkeys(range(1, 17), 2) | dict.fromkeys(range(21, 25), 1)
    assert Counter(face_down(state, "letter")) == letters
    assert list(Counter(face_down(state, "kiosk")).values()) == [2] * 12


def test_the_16_bonus_cards_are_mixed_in_or_stand_alone():
    assert bonus_cards_of(Game(expansions=["letters"])) == {**bonus_cards_of(Game()), **CARDS}
    assert bonus_cards_of(Game(expansions=["letters"], bonus_cards="letters-only")) == CARDS
