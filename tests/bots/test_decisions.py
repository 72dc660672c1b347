"""Positions with one right answer."""

import pytest
from positions import (
    COFFEE_HOUSE,
    DEALER,
    FABRIC_WAREHOUSE,
    LARGE_MARKET,
    SECRET_SOCIETY,
    SMALL_MOSQUE,
    SULTAN,
    TAVERN,
    TEA_HOUSE,
    WAINWRIGHT,
    position,
)

from arena_bots.mcts import MctsBot
from arena_bots.planner import PlannerBot
from arena_bots.search.heuristic import Appraisal
from arena_bots.search.turn_tree import Turns
from arena_bots.weights.prices import PRICES

LAST_RUBY = {
    "dealer": ((), {"merchant": TEA_HOUSE, "lira": 12}),
    "dealer, with a card's Lira": ((), {"merchant": TEA_HOUSE, "lira": 7, "hand": ["LIRA"]}),
    "dealer, from afar": ((), {"lira": 12, "hand": ["FAR"]}),
    "dealer, through the family member": ((), {"lira": 12}),
    "sultan, with a card's good": (
        (),
        {"merchant": LARGE_MARKET, "goods": "RGY", "hand": ["GOOD"]},
    ),
    "mosque": ((), {"goods": "GG", "mosque_tiles": ["red"]}),
    "wainwright, however rich": ((), {"lira": 90, "capacity": 4, "dealer": 24, "family": 2}),
    "coffee house": (("mocha",), {"merchant": FABRIC_WAREHOUSE, "coffee": 6}),
    "tavern": (("mocha",), {"coffee": 4, "goods": "YYY", "capacity": 3, "family": 2}),
    "guild card": (("mocha",), {"coffee": 3, "guild_hand": [20]}),
    "secret society": (("letters",), {"delivered": [1, 2, 3]}),
}

# The expansions, the Place, the Rubies to be had there, and what the player holds
AT_THE_PLACE = {
    "dealer": ((), DEALER, 1, {"lira": 12}),
    "dealer, with the family member's reward": (
        (),
        DEALER,
        1,
        {"lira": 9, "hand": ["FAMILY"], "family": 2},
    ),
    "dealer, twice": ((), DEALER, 2, {"lira": 25, "hand": ["DEALER"]}),
    "sultan, with a card's good": ((), SULTAN, 1, {"goods": "RGY", "hand": ["GOOD"]}),
    "mosque": ((), SMALL_MOSQUE, 1, {"goods": "GG", "mosque_tiles": ["red"]}),
    "wainwright": ((), WAINWRIGHT, 1, {"lira": 7, "capacity": 4}),
    "coffee house": (("mocha",), COFFEE_HOUSE, 1, {"coffee": 6}),
    "tavern": (("mocha",), TAVERN, 1, {"coffee": 4, "goods": "YYY", "capacity": 3}),
    "secret society": (("letters",), SECRET_SOCIETY, 1, {"delivered": [1, 2, 3]}),
}


@pytest.mark.parametrize("case", LAST_RUBY)
def test_it_takes_the_last_ruby(new_bot, take_turn, case):
    expansions, facts = LAST_RUBY[case]
    target = 6 if expansions else 5
    game = position(*expansions, rubies=target - 1, **facts)
    take_turn(new_bot(), game)
    assert game.me.rubies == target


@pytest.mark.parametrize("case", AT_THE_PLACE)
def test_it_takes_the_last_ruby_and_then_catches(new_bot, take_turn, case):
    expansions, place, gain, facts = AT_THE_PLACE[case]
    target = 6 if expansions else 5
    rivals = {1: {"family": place}, 2: {"family": place}}
    game = position(*expansions, at=place, rubies=target - gain, others=rivals, **facts)
    actions = take_turn(new_bot(), game)
    assert game.me.rubies == target
    assert {"catch 1", "catch 2"} <= set(actions)


@pytest.mark.parametrize("case", LAST_RUBY)
def test_a_tree_that_has_outgrown_its_limit_still_finds_the_last_ruby(case):
    expansions, facts = LAST_RUBY[case]
    target = 6 if expansions else 5
    game = position(*expansions, rubies=target - 1, **facts)
    turns = Turns(Appraisal(PRICES), seat=0)
    turns.most_nodes = 0
    while game.state.to_move == 0 and game.me.rubies < target:
        game.play(game.game.action_name(turns.plan(game.state)[0]))
    assert game.me.rubies == target


def test_it_repeats_a_purchase_with_a_card(new_bot, take_turn):
    game = position(at=DEALER, lira=25, hand=["DEALER"], rubies=3)
    take_turn(new_bot(), game)
    assert (game.me.rubies, game.me.lira) == (5, 0)


def test_it_turns_a_die_that_makes_the_call(new_bot, take_turn):
    game = position(at=TEA_HOUSE, mosque_tiles=["red"], dice=[(1, 6)]).play("call 10")
    take_turn(new_bot(), game)
    assert game.me.lira == 10


@pytest.mark.slow
def test_its_call_does_not_know_the_sampled_dice(new_bot, take_turn):
    """A call of 10 would just pay for a Ruby, and one sampled roll in six would make it."""
    calls = {take_turn(new_bot(), position(at=TEA_HOUSE, lira=2), seed)[0] for seed in range(30)}
    assert len(calls) == 1 or "call 10" not in calls


@pytest.mark.parametrize("bot", [PlannerBot(depth=3), MctsBot(iterations=60)], ids=type)
def test_a_search_fetches_what_it_needs_for_a_win_in_two(take_turn, bot):
    game = position(merchant=TEA_HOUSE, family=SULTAN, rubies=4, mosque_tiles=["red"], lira=6)
    for _ in range(2):
        take_turn(bot, game)
        game.idle(3)
    assert (game.me.merchant, game.me.rubies) == (SMALL_MOSQUE, 5)
