"""Whole games, in the calling process."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import arena
import arena_bots
from arena.engine import COMPILED, Game
from arena.sdk import play
from arena_bots.greedy import GreedyBot
from arena_bots.mcts import MctsBot
from arena_bots.planner import PlannerBot
from arena_bots.random import RandomBot
from benchmarks.shared.variants import COMBINATIONS

EVERYTHING = ["mocha", "letters", "pegasus", "kebab"]


def wins(one, other, deals):
    """The share of two-seat games that `one` wins, with each deal played from both seats."""
    first = [play([one, other], seed=deal).ranks()[0] for deal in range(deals)]
    second = [play([other, one], seed=deal).ranks()[1] for deal in range(deals)]
    return (first + second).count(1) / (2 * deals)


@pytest.mark.slow
@pytest.mark.parametrize("number", range(len(COMBINATIONS)))
def test_the_bots_finish_a_game_together_in_each_combination(number):
    bots = [MctsBot(iterations=2), PlannerBot(depth=2), GreedyBot(), GreedyBot(0.2), RandomBot()]
    players = 2 + (number + number // 4) % 4
    state = play(bots[:players], Game(players, COMBINATIONS[number]), seed=number)
    assert not state.capped


@pytest.mark.slow
def test_it_finishes_a_game_with_the_letters_cards_alone(new_bot):
    game = Game(2, ["letters"], bonus_cards="letters-only")
    assert not play([new_bot(), RandomBot()], game).capped


@pytest.mark.slow
def test_greedy_beats_random():
    assert wins(GreedyBot(), RandomBot(), deals=10) >= 0.95


@pytest.mark.slow
def test_blunders_weaken_greedy():
    assert wins(GreedyBot(), GreedyBot(blunder=0.3), deals=10) >= 0.8


@pytest.mark.skipif(not COMPILED, reason="takes minutes as plain Python")
@pytest.mark.parametrize("bot", [PlannerBot(depth=3), MctsBot(iterations=10)], ids=type)
@pytest.mark.slow
def test_a_searching_bot_beats_greedy(bot):
    assert wins(bot, GreedyBot(), deals=10) > 0.5


@pytest.mark.slow
def test_fixed_work_repeats_whatever_the_clock_and_the_game_before(new_bot):
    game = Game(2, EVERYTHING, max_rounds=6)
    bots = [new_bot(), new_bot()]
    first = play(bots, game, seed=1).digest()
    assert play(bots, game, seed=2).digest() != first
    assert play(bots, game, seed=1, move_ms=1).digest() == first


ONE_GAME = f"""
from arena.engine import COMPILED, Game
from arena.sdk import play
from arena_bots.greedy import GreedyBot
from arena_bots.mcts import MctsBot
from arena_bots.planner import PlannerBot
bots = [GreedyBot(), PlannerBot(depth=2), MctsBot(iterations=2)]
print(COMPILED, play(bots, Game(3, {EVERYTHING}, max_rounds=5)).digest())
"""


@pytest.mark.skipif(not COMPILED, reason="needs the compiled build")
@pytest.mark.slow
def test_the_plain_source_plays_the_same_game(tmp_path):
    for package in (arena, arena_bots):
        folder = Path(package.__file__).parent
        shutil.copytree(folder, tmp_path / folder.name, ignore=shutil.ignore_patterns("*.so"))
    compiled, plain = (
        subprocess.check_output([sys.executable, *flags, "-c", ONE_GAME], cwd=tmp_path).split()
        for flags in (["-P"], [])
    )
    assert (compiled[0], plain[0]) == (b"True", b"False")
    assert compiled[1] == plain[1]


@pytest.mark.parametrize(
    ("bot", "option", "value"),
    [
        (GreedyBot, "blunder", 1.5),
        (GreedyBot, "blunder", float("nan")),
        (GreedyBot, "blunder", "0.1"),
        (GreedyBot, "ruby", -1),
        (GreedyBot, "lira", "148"),
        (GreedyBot, "blue_good", float("nan")),
        (PlannerBot, "depth", 0),
        (PlannerBot, "depth", True),
        (MctsBot, "iterations", -1),
        (MctsBot, "iterations", 2.5),
    ],
)
def test_a_bad_option_is_named(bot, option, value):
    with pytest.raises(ValueError, match=f"{option} must be .*{value}"):
        bot(**{option: value})


DEEP_TREES = """
from arena.engine import Game
game = Game()
for _ in range(50):
    tree = None
    for depth in range(80):
        tree = [game.new_state(depth), tree]
"""


@pytest.mark.slow
def test_a_deep_tree_of_states_can_be_freed():
    """Classes that mypyc compiles as `acyclic` corrupt memory here."""
    assert subprocess.run([sys.executable, "-P", "-c", DEEP_TREES], check=False).returncode == 0
