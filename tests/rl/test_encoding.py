import random

import numpy as np
import pytest

from arena.engine import EXPANSIONS, Game
from arena.rl import ACTION_COUNT, OBSERVATION_SIZE, action_mask, encode

GAMES = [
    Game(2, max_rounds=25),
    Game(3, ["mocha", "kebab"], max_rounds=25),
    Game(4, ["letters", "pegasus"], max_rounds=25),
    Game(5, EXPANSIONS, max_rounds=25),
]


def views(game):
    state, rng = game.new_state(1), random.Random(1)
    while not state.is_over:
        yield state.view(state.to_move)
        state.apply(rng.choice(state.legal_actions()))
    yield state.view(0)


@pytest.mark.parametrize("game", GAMES, ids=lambda game: str(game.players))
def test_each_view_of_a_game_gets_its_own_numbers_of_one_size_and_range(game):
    seen = {}
    for view in views(game):
        numbers = encode(view)
        assert (numbers.shape, numbers.dtype) == ((OBSERVATION_SIZE,), np.float32)
        assert 0 <= numbers.min() <= numbers.max() <= 1
        if not view["turn"].get("capped"):
            assert seen.setdefault(numbers.tobytes(), view) == view


def test_a_fortune_stays_in_range():
    view = Game(2).new_state(1).view(0)
    view["players"][0]["lira"] = 5_000
    assert encode(view).max() == 1


def test_the_viewer_comes_first_in_every_seat():
    def slots_of_own_lira(seat):
        view = Game(4).new_state(1).view(seat)
        before = encode(view)
        view["players"][seat]["lira"] += 1
        return np.flatnonzero(encode(view) != before).tolist()

    assert len(slots_of_own_lira(0)) == 1
    assert slots_of_own_lira(3) == slots_of_own_lira(0)


def test_the_mask_marks_just_the_named_actions():
    mask = action_mask(["move 3", "end turn"])
    assert (mask.shape, mask.dtype) == ((ACTION_COUNT,), np.int8)
    assert {Game().action_name(action) for action in np.flatnonzero(mask)} == {"move 3", "end turn"}
