import pickle

import pytest

from arena.engine import PLACE_NAMES, Game
from benchmarks.shared.variants import ACTION_NAMES, COMBINATIONS

ROWS = [[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12], [13, 14, 15, 16]]


def test_the_defaults():
    assert Game().settings == {
        "players": 4,
        "expansions": [],
        "layout": "random",
        "max_rounds": 100,
    }


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"players": 1}, "players must be a whole number from 2 to 5, not 1"),
        ({"players": 6}, "from 2 to 5"),
        ({"players": "4"}, "not '4'"),
        ({"players": 2.0}, "whole number"),
        ({"max_rounds": 0}, "max_rounds must be"),
        ({"max_rounds": True}, "max_rounds must be"),
        ({"expansions": "mocha"}, "must be a list"),
        ({"expansions": ["moca"]}, 'Did you mean "mocha"'),
        ({"expansions": [3]}, "Choose from: mocha, letters, pegasus, kebab"),
        ({"layout": "short_paths"}, 'Did you mean "short-paths"'),
        ({"layout": "in-order", "expansions": ["mocha"]}, "Choose from: random, first-game"),
        ({"layout": None}, "layout None"),
        ({"layout": ROWS[:3]}, "4 rows of 4"),
        ({"layout": ROWS, "expansions": ["mocha"]}, "4 rows of 5"),
        ({"layout": [*ROWS[:3], [13, 14, 15, 15]]}, "lacks 16"),
        ({"layout": [[True, 2, 3, 4], *ROWS[1:]]}, "lacks 1"),
        ({"bonus_cards": "letters-only"}, "needs the expansion letters"),
        ({"bonus_cards": "letters-only", "expansions": ["letters", "mocha"]}, "without mocha"),
    ],
)
def test_a_bad_setting_is_named(settings, message):
    with pytest.raises(ValueError, match=message):
        Game(**settings)


def test_the_order_of_expansions_does_not_matter():
    one, other = Game(expansions=["kebab", "mocha"]), Game(expansions=("mocha", "kebab", "mocha"))
    assert one.settings == other.settings


def test_settings_and_pickles_make_the_same_game_again():
    game = Game(players=3, expansions=["letters"], max_rounds=7, bonus_cards="letters-only")
    for again in (Game(**game.settings), pickle.loads(pickle.dumps(game))):
        assert again.new_state(1, events=True).digest() == game.new_state(1, events=True).digest()


@pytest.mark.parametrize("expansions", COMBINATIONS)
def test_a_states_settings_fix_the_layout_and_leave_the_rest_of_the_deal(expansions):
    state = Game(expansions=expansions).new_state(3)
    assert state.settings()["layout"] == state.view(0)["layout"]
    assert Game(**state.settings()).new_state(3).view(0) == state.view(0)


def test_a_game_shares_no_list_with_its_caller():
    rows = [list(row) for row in ROWS]
    game = Game(layout=rows)
    for layout in (rows, game.settings["layout"], game.new_state(1).settings()["layout"]):
        layout[0].reverse()
    game.new_state(1).settings()["expansions"].append("mocha")
    assert (game.settings["layout"], game.settings["expansions"]) == (ROWS, [])


def test_any_int_is_a_seed_of_its_own():
    seeds = [0, 1, -1, 2**64, 2**64 + 1, 2**200]
    assert len({Game().new_state(seed, events=True).digest() for seed in seeds}) == len(seeds)


def test_names_and_actions_match_one_to_one():
    game = Game()
    assert [game.action_from_name(name) for name in ACTION_NAMES] == [*range(game.action_count)]


def test_an_unknown_action_or_place_is_refused():
    game = Game()
    for ask, value in [
        (game.action_name, -1),
        (game.action_name, game.action_count),
        (game.action_from_name, "move 26"),
        (game.place_name, 17),
    ]:
        with pytest.raises(ValueError, match=str(value)):
            ask(value)


def test_place_names():
    assert sorted(PLACE_NAMES) == [*range(1, 26)]
    assert [PLACE_NAMES[place] for place in (5, 7, 25)] == ["Post Office", "Fountain", "Catacombs"]
