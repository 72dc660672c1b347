import re

import pytest

from arena.config.flags import Flags
from arena.errors import BadInputError
from arena.protocol.jobs import Clock
from arena.run.config_file import read_config
from arena.run.spec import spec_of


def resolved(**typed):
    flags = Flags(**typed)
    spec = spec_of(read_config(flags), flags, default_players=2)
    return spec.game, spec.clock


def test_flags_go_over_the_file(tmp_path):
    config = tmp_path / "config.toml"
    config.write_text('game = {players = 3, expansions = ["mocha"]}\nclock = {move = "7ms"}')
    game, clock = resolved(config=config, bank="0", clock="cpu")
    assert (game.players, game.expansions) == ((3,), ("mocha",))
    assert clock == Clock(move_ms=7, bank_ms=0, kind="cpu")
    game, clock = resolved(config=config, players=5, expansions="none", move="1s")
    assert (game.players, game.expansions, clock.move_ms) == ((5,), (), 1000)


@pytest.mark.parametrize("typed", ["mocha,letters", "Letters, Mocha", "mocha+letters"])
def test_expansions_are_a_list(typed):
    assert resolved(expansions=typed)[0].expansions == ("mocha", "letters")


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ({"expansions": "moca"}, '--expansions cannot be "moca". Did you mean "mocha"?'),
        ({"move": "0"}, "--move: it must be at least 1ms"),
        ({"bank": "5"}, "--bank: 5 has no unit"),
    ],
)
def test_a_slip_names_its_flag(typed, words):
    with pytest.raises(BadInputError, match=re.escape(words)):
        resolved(**typed)
