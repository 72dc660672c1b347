"""Searches a tree of whole turns over sampled cards and dice, with a trained network."""

from arena.engine import State
from arena.sdk import Bot, hookimpl
from arena_bots.checks import MOST, checked_count
from arena_bots.planning import PlanningBot
from arena_bots.search.deadline import Deadline
from arena_bots.search.montecarlo import MonteCarlo
from arena_bots.search.network import Network
from arena_bots.search.turn_tree import Turns
from arena_bots.weights import load_network

ARENA_BOT_VERSION = "0.2.0"  # change it when this bot plays differently
ARENA_BOT_DATA = "weights/network.json"


class MctsBot(PlanningBot):
    def __init__(self, iterations: int | None = None) -> None:
        """With `iterations`, each search makes that many and ignores the clock."""
        self.iterations = checked_count("iterations", iterations) or MOST
        self.is_timed = iterations is None
        self.evaluator = Network(load_network())

    def make_plan(self, state: State, deadline: Deadline | None) -> list[int]:
        turns = Turns(self.evaluator, self.seat)
        turns.deadline = deadline
        return MonteCarlo(turns).plan(state, self.iterations, self.rng.getrandbits(16))


@hookimpl
def arena_bot() -> type[Bot]:
    return MctsBot
