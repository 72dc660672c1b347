import re

from manual import section
from positions import position

from arena.engine import PLACE_NAMES, constants

PLACES = {title.upper().replace("'", "").replace(" ", "_"): n for n, title in PLACE_NAMES.items()}


def test_every_place_has_a_constant_named_after_its_title():
    assert {name: getattr(constants, name) for name in PLACES} == PLACES


def test_the_manual_lists_every_other_constant_with_its_value():
    listed = re.findall(r"`(\w+) = (.*?)`", section("engines.md", "Constants"))
    others = set(constants.__all__) - set(PLACES)
    assert dict(listed) == {name: repr(getattr(constants, name)) for name in others}


def test_the_wainwright_charges_the_public_price():
    game = position(at=constants.WAINWRIGHT, lira=constants.EXTENSION_PRICE).play("buy extension")
    assert (game.me.lira, game.me.capacity) == (0, constants.START_CAPACITY + 1)
