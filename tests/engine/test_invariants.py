import engine_insides as insides
import pytest
from positions import broken_invariant

from arena.engine import Game
from benchmarks.shared.soaking import check_history, soak_game
from benchmarks.shared.variants import VARIANTS, variant_name

EVERYTHING = Game(players=5, expansions=["mocha", "letters", "pegasus"], layout="first-game")


@pytest.mark.slow
@pytest.mark.parametrize("variant", VARIANTS, ids=variant_name)
def test_they_hold_after_every_step_of_seeded_games(variant):
    """A sample of what tests/measure/soak.py plays."""
    for seed, style in enumerate(["random", "random", "weighted", "weighted", "greedy"]):
        state, _ = soak_game(variant, style, seed)
        assert (state.is_over, state.legal_actions()) == (True, [])


def corrupted(changes):
    """A state from a view in which some values, named by their paths, were overwritten."""
    view = EVERYTHING.new_state(1).view(0)
    for path, value in changes.items():
        *parents, key = [int(part) if part.isdigit() else part for part in path.split(".")]
        part = view
        for parent in parents:
            part = part[parent]
        part[key] = value
    return EVERYTHING.sample_state(view, 0)


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({"players.1.stack": 3}, "no assistant is lost"),
        ({"players.1.stack": 5}, "no assistant is lost"),
        ({"players.1.stack": -1, "players.1.assistants": [1, 2, 3, 4, 5]}, "no assistant is lost"),
        ({"players.1.stack": 3, "players.1.assistants": [7]}, "the Fountain is empty"),
        ({"players.1.capacity": 1}, "capacity is 2 to 5"),
        ({"players.1.capacity": 6}, "capacity is 2 to 5"),
        ({"players.1.goods.blue": 3}, "within capacity"),
        ({"players.1.goods.red": -1}, "within capacity"),
        ({"players.1.lira": -1}, "Lira is never negative"),
        ({"players.1.family": 26}, "on the board"),
        ({"players.1.rubies": 1}, "every Ruby held"),
        ({"dealer.rubies": 11}, "every Ruby held"),
        ({"mocha.coffee_house.rubies": -1, "players.1.rubies": 6}, "more Rubies than it has"),
        ({"governor": 13}, "the Governor"),
        ({"smuggler": 1}, "the Smuggler"),
        ({"turn.pending": ["pay good"]}, "has a legal action"),
        ({"players.1.coffee": -1}, "coffee is never negative"),
        ({"mocha.coffee_trader": 17}, "the Coffee trader"),
        ({f"players.{seat}.tavern_tiles": ["movement"] for seat in range(5)}, "Tavern tile"),
        ({"mocha.barrier": {"between": [1, 13], "holder": 0}}, "between neighbours"),
        ({"letters.courier": 21}, "the Courier"),
        ({"turn.bid": 9, "turn.bidder": 1}, "the best bid"),
        ({"players.1.letters": [12]}, "a Letter is delivered"),
        ({"depot": [4, 5]}, "the Depot's faces"),
    ],
)
def test_each_fires_on_a_corrupted_state(changes, complaint):
    assert broken_invariant(corrupted({})) is None
    assert complaint in broken_invariant(corrupted(changes))


@pytest.mark.parametrize(
    ("lose", "where", "complaint"),
    [
        (insides.lose_top_card, "bonus", "the Bonus cards"),
        (insides.lose_top_card, "guild", "the Guild cards"),
        (insides.lose_top_card, "letter", "the Letters"),
        (insides.lose_top_card, "kiosk", "the Kiosk tiles"),
        (insides.lose_demand_tile, "large_demand", "the Large Market"),
        (insides.lose_demand_tile, "small_demand", "the Small Market"),
    ],
)
def test_a_lost_component_is_noticed(lose, where, complaint):
    state = EVERYTHING.new_state(1)
    lose(state, where)
    assert complaint in broken_invariant(state)


@pytest.mark.parametrize("tiles", ["abcdeb", "abcdeac", "aba"])
def test_a_market_out_of_its_cycle_is_noticed(tiles):
    def shown(tiles):
        return [{"type": "demand", "place": 10, "demand": tile} for tile in tiles]

    check_history(shown("abcdeabcdea"), [])
    with pytest.raises(AssertionError, match="cyclic order"):
        check_history(shown(tiles), [])


def test_a_lost_ruby_is_noticed():
    with pytest.raises(AssertionError, match="never loses"):
        check_history([{"type": "ruby", "seat": 0}], [{"rubies": 0}])
