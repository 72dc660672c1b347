"""The parts that the searches are made of."""

from fractions import Fraction

import pytest
from playouts import walk, weighted
from positions import BLACK_MARKET, TEA_HOUSE, position

from arena.engine import Game
from arena.engine.reading import BoardReader
from arena_bots.search import chance, pruning
from arena_bots.search.network import inputs
from arena_bots.weights import load_network
from benchmarks.shared.variants import COMBINATIONS


def chances(game, name, read):
    """What `read` gives after an action, and how likely a search takes that to be."""
    outcomes = chance.outcomes(game.state, game.game.action_from_name(name), 1)
    total = sum(odds for _, odds in outcomes)
    found = {}
    for state, odds in outcomes:
        state.apply(game.game.action_from_name(name))
        if game.me.mosque_tiles:
            state.apply(game.game.action_from_name("keep roll"))
        found[read(state.view(0)["players"][0])] = Fraction(odds, total)
    return found


def test_a_call_of_8_wins_in_15_rolls_of_36():
    found = chances(position(at=TEA_HOUSE), "call 8", lambda me: me["lira"])
    assert found == {8: Fraction(15, 36), 2: Fraction(21, 36)}


def test_the_red_tile_betters_a_call():
    # Any die of 4 or more makes 8 once the other is a 4. The other 9 rolls are rolled again.
    game = position(at=TEA_HOUSE, mosque_tiles=["red"])
    found = chances(game, "call 8", lambda me: me["lira"])
    assert found[8] == Fraction(27, 36) + Fraction(9, 36) * Fraction(15, 36)


def test_the_black_market_has_four_outcomes():
    game = position(at=BLACK_MARKET, capacity=3)
    found = chances(game, "roll for blue", lambda me: me["goods"]["blue"])
    assert found == {blue: Fraction(rolls, 36) for blue, rolls in enumerate([15, 11, 7, 3])}


@pytest.mark.parametrize("expansions", COMBINATIONS[::3], ids="+".join)
def test_some_legal_action_is_always_sensible(expansions):
    for state in walk(Game(3, expansions).new_state(1), weighted(1)):
        if not state.is_over:
            sensible = pruning.sensible_actions(state, BoardReader(state))
            assert sensible
            assert set(sensible) <= set(state.legal_actions())


def test_each_action_that_the_search_knows_by_name_exists():
    beginnings = ", ".join(pruning.BEGINNINGS.values()).split(", ")
    for beginning in beginnings:
        assert any(name.startswith(beginning) for name in pruning.NAMES), beginning
    assert {*chance.DRAWS.split(", "), *chance.DICE} <= set(pruning.NAMES)


def test_the_network_was_trained_on_the_present_inputs():
    assert set(load_network()) == {"bias", "output", *inputs()}
