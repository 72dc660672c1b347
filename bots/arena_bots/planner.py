"""Looks ahead over its own next turns, and evaluates where they lead as greedy would."""

from arena.engine import State
from arena.sdk import Bot, hookimpl
from arena_bots.checks import checked_count
from arena_bots.planning import PlanningBot
from arena_bots.search.beam import Lookahead
from arena_bots.search.deadline import Deadline
from arena_bots.search.heuristic import Appraisal
from arena_bots.search.turn_tree import Turns
from arena_bots.weights.prices import PRICES

ARENA_BOT_VERSION = "0.2.0"  # change it when this bot plays differently

DEEPEST = 8
# Greedy has to overprice Rubies to be drawn to them. That would make a planner chase any Ruby
# within its horizon, and neglect what pays off after it.
RUBY_PERCENT = 80


class PlannerBot(PlanningBot):
    def __init__(self, depth: int | None = None) -> None:
        """With a `depth`, it looks at that many turns and ignores the clock."""
        self.depth = checked_count("depth", depth) or DEEPEST
        self.is_timed = depth is None
        self.evaluator = Appraisal({**PRICES, "ruby": PRICES["ruby"] * RUBY_PERCENT // 100})

    def make_plan(self, state: State, deadline: Deadline | None) -> list[int]:
        turns = Turns(self.evaluator, self.seat)
        turns.deadline = deadline
        return Lookahead(turns).plan(state, self.depth)


@hookimpl
def arena_bot() -> type[Bot]:
    return PlannerBot
