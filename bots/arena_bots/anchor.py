"""The rungs of the rating scale. Each does a fixed amount of work, and must never play differently.

A test pins their games. Before you change how `greedy` or `expert` plays, copy the old code here.
A stronger bot becomes a new rung, and a new version of each scale.
"""

from typing import NamedTuple

from arena.sdk import Bot, Turn, hookimpl
from arena_bots.expert import ExpertBot
from arena_bots.greedy import GreedyBot
from arena_bots.weights import FOLDER

ARENA_BOT_VERSION = "1"

WEIGHTS = FOLDER / "anchor.bin"  # a copy, since training overwrites `expert`'s


class Rung(NamedTuple):
    blunder: float  # the chance of a random action at each decision
    iterations: int | None = None  # of `expert`. Without any, it is `greedy` that plays


RUNGS = (
    *map(Rung, (1, 0.92, 0.84, 0.76, 0.69, 0.62, 0.56, 0.5, 0.44)),
    *map(Rung, (0.38, 0.33, 0.28, 0.23, 0.18, 0.13, 0.08, 0.04, 0)),
    Rung(0.045, iterations=1),
    Rung(0.02, iterations=1),
    Rung(0, iterations=1),
    Rung(0, iterations=4),
    Rung(0, iterations=96),
)


class RungBot(Bot):
    def __init__(self, rung: Rung) -> None:
        self.blunder, iterations = rung
        self.player = ExpertBot(iterations, str(WEIGHTS)) if iterations else GreedyBot()

    def start(self) -> None:
        player = self.player
        player.game, player.seat, player.rng = self.game, self.seat, self.rng
        player.start()

    def act(self, turn: Turn) -> str:
        if self.rng.random() < self.blunder:
            return self.rng.choice(turn.legal)
        return self.player.act(turn)


class AnchorBot(RungBot):
    def __init__(self, rung: int) -> None:
        if type(rung) is not int or not 1 <= rung <= len(RUNGS):
            raise ValueError(f"rung must be a whole number from 1 to {len(RUNGS)}, not {rung!r}")
        super().__init__(RUNGS[rung - 1])


@hookimpl
def arena_bot() -> type[Bot]:
    return AnchorBot
