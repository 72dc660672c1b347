import pytest

from arena.play.menu import keys, matching

LEGAL = ["move 2", "move 12", "move 5", "guild 5", "play FAR"]


@pytest.mark.parametrize(
    ("typed", "indexes"),
    [("12", [1]), ("2", [0]), ("1", []), ("5", [2, 3]), ("e", [4]), ("play far", [4]), ("f", [])],
)
def test_a_number_is_the_one_in_a_choices_name_and_never_its_place_in_the_menu(typed, indexes):
    assert matching(typed, LEGAL) == indexes


def test_a_long_menu_has_a_key_for_every_choice():
    assert keys(54)[25:] == ["z", *(f"a{letter}" for letter in keys(26)), "ba", "bb"]
