"""Plays the turn that leaves it best off, by rules of thumb, and looks no further."""

from arena.sdk import Bot, Turn, hookimpl
from arena_bots.checks import checked_chance, checked_prices
from arena_bots.search.heuristic import Appraisal
from arena_bots.search.turn_tree import best_action
from arena_bots.weights.prices import PRICES

ARENA_BOT_VERSION = "0.2.0"  # change it when this bot plays differently


class GreedyBot(Bot):
    def __init__(self, blunder: float = 0, **prices: float) -> None:
        """`blunder` is the chance of a random action at each decision. For the rest, see PRICES."""
        self.blunder = checked_chance("blunder", blunder)
        self.evaluator = Appraisal(checked_prices(prices, PRICES))

    def act(self, turn: Turn) -> str:
        if self.rng.random() < self.blunder:
            return self.rng.choice(turn.legal)
        state = self.game.sample_state(turn.view, self.rng.getrandbits(32))
        return self.game.action_name(best_action(self.evaluator, state))


@hookimpl
def arena_bot() -> type[Bot]:
    return GreedyBot
