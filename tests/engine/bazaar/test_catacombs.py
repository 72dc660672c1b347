import pytest
from positions import CATACOMBS, POLICE_STATION, position


def bazaar(*tiles, **facts):
    return position("mocha", "letters", *tiles, **facts)


def test_any_good_or_a_coffee_and_then_any_place():
    game = bazaar(at=CATACOMBS).play("enter catacombs")
    assert game.options("gain") == {"red", "green", "yellow", "blue", "coffee"}
    assert game.play("gain blue").options("jump") == set(range(1, 26))


@pytest.mark.parametrize("place", [2, CATACOMBS])
def test_the_new_place_has_no_assistant_step_action_or_encounter_but_cards_are_played(place):
    rival = {1: {"merchant": place, "family": place}}
    game = bazaar(at=CATACOMBS, assistants=[2, 25], hand=["LIRA"], others=rival)
    game.play("enter catacombs", "gain red", f"jump {place}")
    assert (game.me.merchant, game.me.assistants) == (place, [2, 25])
    assert set(game.legal) == {"play LIRA", "end turn"}


def test_a_companion_jumps_itself():
    game = bazaar(companion=6, governor=2).play("companion 25", "enter catacombs", "gain red")
    game.play("jump 2")
    assert (game.me.companion, game.me.merchant, game.legal) == (2, 7, ["end turn"])


def test_a_family_member_stays_and_the_merchant_loses_its_encounters():
    game = bazaar(at=POLICE_STATION, governor=12, smuggler=2)
    game.play("send 25", "enter catacombs", "gain red", "jump 2")
    assert (game.me.family, game.me.merchant, game.legal) == (25, 2, ["end turn"])


def test_a_companion_that_sends_the_family_member_moves_the_merchant_and_keeps_its_encounters():
    game = bazaar(companion=22, governor=12, smuggler=2).play("companion 12", "send 25")
    game.play("enter catacombs", "gain red", "jump 2")
    assert (game.me.companion, game.me.merchant) == (12, 2)
    assert set(game.legal) == {"meet governor", "end turn"}


def test_an_errand_to_the_catacombs_moves_the_merchant_too():
    game = bazaar("kebab", merchant=12, family=9, lira=2, governor=7)
    game.play("move 7", "kebab errand", "errand 25", "enter catacombs", "gain red", "jump 2")
    assert (game.me.merchant, game.legal) == (2, ["end turn"])
