import json

import pytest

from arena.engine import Game
from arena.protocol.seeds import deal_seed
from arena.site.replay_frames import difference, patches
from arena.store import Result, StoredGame
from benchmarks.shared.played_games import BLOCK_SEED, played_game


def merged(old, patch):
    """RFC 7386, section 2."""
    if not isinstance(patch, dict):
        return patch
    new = dict(old) if isinstance(old, dict) else {}
    for key, value in patch.items():
        if value is None:
            new.pop(key, None)
        else:
            new[key] = merged(new.get(key), value)
    return new


def test_a_patch_holds_only_what_changed():
    old = {"a": {"b": 1, "c": 2}, "gone": 3, "list": [1, 2], "same": 4}
    new = {"a": {"b": 1, "c": 0}, "list": [1], "same": 4}
    assert difference(old, new) == {"a": {"c": 0}, "gone": None, "list": [1]}


@pytest.mark.parametrize(
    ("players", "expansions"), [(2, ()), (3, ("mocha", "letters", "pegasus", "kebab"))]
)
def test_after_every_action_each_seat_is_as_its_own_view_has_it(players, expansions):
    record = played_game(["ada"] * players, expansions, max_rounds=40)
    result = Result(0, 0, (), record.rounds, record.capped, (), record.digest, record.rules)
    stored = StoredGame(result, BLOCK_SEED, "", record.settings, record.actions)
    frame, *changes = json.loads(json.dumps(patches(stored)))
    game = Game(**record.settings)
    state = game.new_state(deal_seed(BLOCK_SEED))
    for (_, _, action), change in zip(record.actions, changes, strict=True):
        state.apply(game.action_from_name(action))
        frame = merged(frame, change)
        for seat in range(players):
            view = state.view(seat)
            hands = {"hand": view["hand"], "guild_hand": view.get("mocha", {}).get("guild_hand")}
            assert merged({}, frame["players"][str(seat)]) == merged(view["players"][seat], hands)
        assert frame["large_market"] == view["large_market"][0]
        assert frame.get("barrier") == view.get("mocha", {}).get("barrier")
