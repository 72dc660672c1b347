import pytest
from positions import position
from rich.console import Console

from arena.terminal import board


@pytest.mark.parametrize(("expansion", "left"), [("mocha", "0"), ("letters", "spares")])
def test_an_empty_track_shows_whether_it_still_sells(expansion, left):
    game, console = position(expansion, dealer=24), Console(width=160)
    with console.capture() as shown:
        console.print(board.position(game.game, game.view, "abcd"))
    assert f"23 Lira, {left} left" in shown.get()


def test_the_caravansary_shows_the_two_discards_that_it_offers_from_the_top():
    game, console = position(), Console(width=160)
    view = game.view | {"bonus_pile": {"size": 9, "discards": ["FAR", "LIRA", "STAY"]}}
    with console.capture() as shown:
        console.print(board.position(game.game, view, "abcd"))
    assert "discards: FAR, then" in shown.get()
    assert "LIRA" in shown.get()
    assert "STAY" not in shown.get()
