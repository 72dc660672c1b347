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
