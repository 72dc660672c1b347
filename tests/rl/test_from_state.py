"""The environments encode a state and a bot encodes a view. Both must give the same bits."""

from itertools import islice
from random import Random

import numpy as np
import pytest
from engine_insides import with_other_secrets
from playouts import walk, weighted

from arena.engine import EXPANSIONS, Game
from arena.protocol.seeds import deal_seed
from arena.rl import action_mask, encode
from arena.rl.encoding import BatchEncoder, observe
from arena.rl.native import layout
from arena.rl.native.row import Field
from arena.sdk import play
from arena_bots.greedy import GreedyBot
from benchmarks.shared.variants import VARIANTS, variant_name


def checked_observation(game, state, seat):
    seen = observe(state, seat)
    legal = state.legal_actions() if seat == state.to_move else []
    assert seen["observation"].tobytes() == encode(state.view(seat)).tobytes()
    assert seen["action_mask"].tobytes() == action_mask(map(game.action_name, legal)).tobytes()
    return seen["observation"]


def greedy_states(game, seed):
    bots = [GreedyBot(blunder=0.05) for _ in range(game.players)]
    events = play(bots, game, seed=seed).events(None)
    actions = (game.action_from_name(event["action"]) for event in events if "action" in event)
    return walk(game.new_state(deal_seed(str(seed))), lambda _: next(actions))


def fields_of(part, name):
    if isinstance(part, Field):
        yield name, part
    elif isinstance(part, list):
        for index, item in enumerate(part):
            yield from fields_of(item, f"{name}[{index}]")
    else:
        for key in getattr(part, "__mypyc_attrs__", None) or vars(part):
            yield from fields_of(getattr(part, key), f"{name}.{key}")


@pytest.mark.parametrize("variant", VARIANTS, ids=variant_name)
def test_they_agree_in_every_variant(variant):
    game, seed = Game(*variant, max_rounds=30), VARIANTS.index(variant)
    for step, state in enumerate(islice(walk(game.new_state(seed), weighted(seed)), 0, None, 7)):
        checked_observation(game, state, step % game.players)


@pytest.mark.slow
def test_they_agree_through_whole_games_of_greedy_which_use_every_field():
    used = False
    tables = [(2, []), (5, []), (3, ["mocha", "kebab"]), (4, ["letters"]), (5, EXPANSIONS)]
    # The last two seeds reach the rarest fields, such as the barrier and the Tavern's tiles.
    both = (5, ["mocha", "letters"])
    for seed, table in [*enumerate(tables), (5, both), (10, both)]:
        game = Game(*table)
        for step, state in enumerate(greedy_states(game, seed)):
            used |= checked_observation(game, state, step % game.players) > 0
        assert not state.capped
    parts = ("PLAYERS", "VIEWER", "TURN", "MAP", "STOCK", "MOCHA", "LETTERS")
    fields = [pair for part in parts for pair in fields_of(getattr(layout, part), part)]
    assert [name for name, field in fields if not used[list(field.slots.values())].any()] == []


@pytest.mark.parametrize("places", ["random", "first-game"])
def test_a_reused_row_keeps_nothing_of_earlier_steps_or_games(places):
    game, encoder = Game(3, ["mocha"], places), BatchEncoder(1, copy=False)
    for seed in range(2):
        for state in greedy_states(game, seed):
            seen = encoder.observe([state], [state.to_move])["observation"]
            assert seen.tobytes() == encode(state.view(state.to_move)).tobytes()


def test_they_agree_on_amounts_that_overflow_a_byte():
    game = Game(2, ["mocha"], max_rounds=1000)
    view = game.new_state(0).view(0)
    view["round"] = 300
    view["players"][1] |= {"lira": 5000, "coffee": 256}
    assert checked_observation(game, game.sample_state(view, 0), 0).max() == 1


def test_hidden_cards_and_piles_change_nothing():
    game, rng = Game(3, EXPANSIONS, max_rounds=20), Random(0)
    for state in islice(walk(game.new_state(0), weighted(0)), 0, None, 5):
        seat = state.to_move
        seen, other = observe(state, seat), observe(with_other_secrets(state, seat, rng), seat)
        assert np.array_equal(seen["observation"], other["observation"])
