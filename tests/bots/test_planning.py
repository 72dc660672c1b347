"""How the searching bots spend their time, on a clock that ticks each time it is read."""

from itertools import count
from types import SimpleNamespace

import pytest
from positions import FOUNTAIN, position

from arena.engine import Game
from arena.sdk import Turn, play
from arena.sdk.bot import seat_bot
from arena_bots import planning
from arena_bots.mcts import MctsBot
from arena_bots.planner import PlannerBot

TICK_MS = 0.1
pytestmark = pytest.mark.parametrize("timed_bot", [PlannerBot, MctsBot])


@pytest.fixture
def ticks(monkeypatch):
    """By the kind of clock."""
    ticks = {"wall": count(), "cpu": count()}
    clocks = SimpleNamespace(
        monotonic=lambda: next(ticks["wall"]) * TICK_MS / 1000,
        process_time=lambda: next(ticks["cpu"]) * TICK_MS / 1000,
    )
    monkeypatch.setattr(planning, "time", clocks)
    return ticks


def ask(bot, game, move_ms, clock="wall"):
    seat_bot(bot, game.game, game.seat, 0, clock)
    return bot.act(Turn(game.view, [], game.legal, move_ms, 5000))


@pytest.mark.parametrize("clock", ["wall", "cpu"])
@pytest.mark.parametrize("move_ms", [40, 100])
def test_it_uses_most_of_a_move_and_no_more(timed_bot, ticks, clock, move_ms):
    ask(timed_bot(), position("mocha", "letters", lira=5), move_ms, clock)
    assert 0.5 * move_ms < next(ticks[clock]) * TICK_MS < 0.9 * move_ms


def test_an_obvious_decision_takes_no_time(timed_bot, ticks):
    assert ask(timed_bot(), position(at=FOUNTAIN, assistants=[2]), 100) == "gather all"
    assert next(ticks["wall"]) <= 1


def test_with_no_time_at_all_it_still_plays_legally(timed_bot):
    game = Game(2, ["mocha", "letters"], max_rounds=10)
    assert play([timed_bot(), timed_bot()], game, move_ms=0).is_over
