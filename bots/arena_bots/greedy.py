"""Plays the turn that leaves it best off, by rules of thumb, and looks no further."""

from arena.sdk import Bot, Turn, hookimpl
from arena_bots.search.appraisal import Appraisal
from arena_bots.search.turns import Turns
from arena_bots.weights import PRICES


class GreedyBot(Bot):
    def __init__(self, blunder: float = 0) -> None:
        """`blunder` is the chance of a random action at each decision."""
        if (
            isinstance(blunder, bool)
            or not isinstance(blunder, int | float)
            or not 0 <= blunder <= 1
        ):
            raise ValueError(f"blunder must be a number from 0 to 1, not {blunder!r}")
        self.blunder = blunder
        self.judge = Appraisal(PRICES)

    def act(self, turn: Turn) -> str:
        if self.blunder and self.rng.random() < self.blunder:
            return self.rng.choice(turn.legal)
        state = self.game.sample_state(turn.view, self.rng.getrandbits(32))
        return self.game.action_name(Turns(self.judge, self.seat).best_action(state))


@hookimpl
def arena_bot() -> type[Bot]:
    return GreedyBot
