"""Searches on the C engine, and judges with a network that was trained by self-play."""

import time
from pathlib import Path

from arena.engine import View
from arena.sdk import Bot, JudgeBot, Turn, hookimpl
from arena_bots.checks import checked_count
from arena_bots.expert.judge import Judge
from arena_bots.expert.network import SHIPPED_WEIGHTS, Network
from arena_bots.expert.position import Position
from arena_bots.expert.search import Search
from arena_bots.search.deadline import Deadline

ARENA_BOT_VERSION = "6"  # change it when this bot plays or judges differently
ARENA_BOT_LIBRARY = "_native"
ARENA_BOT_DATA = "../weights/expert.bin"

USUAL_ITERATIONS = 96
LATER_CHOICE_DIVISOR = 8  # where to move matters most
SHARE_OF_THE_MOVE = 0.7  # the rest covers the messages, and the last rollout
SPARE_MS = 2


class ExpertBot(JudgeBot):
    def __init__(self, iterations: int | None = None, weights: str | None = None) -> None:
        """With `iterations`, each search makes up to that many rollouts and ignores the clock."""
        if weights is not None and not isinstance(weights, str):
            raise ValueError(f"weights must be the path of a file, not {weights!r}")
        self.iterations = checked_count("iterations", iterations)
        self.network = Network.load(SHIPPED_WEIGHTS if weights is None else Path(weights))

    def act(self, turn: Turn) -> str:
        deadline = None if self.iterations else self._deadline(turn)
        position = Position.from_view(self.game, turn.view, self.rng.getrandbits(64))
        # Under an earlier revision of the rules, the C engine may differ on what is legal.
        actions = [action for action in position.sensible_actions() if action in turn.legal]
        if len(actions) < 2:
            return (actions or turn.legal)[0]
        search = Search(self.network, position, self.rng.getrandbits(48))
        iterations = self.iterations or USUAL_ITERATIONS
        if turn.view["turn"]["phase"] != "move":
            iterations //= LATER_CHOICE_DIVISOR
        action = search.choose(actions, iterations, deadline)
        turn.count("rollouts", search.rollouts)
        return action

    def win_chances(self, view: View) -> list[float]:
        return Judge(self.network).win_chances(self.game, view)

    def action_chances(self, view: View, actions: list[str]) -> list[float]:
        return Judge(self.network).action_chances(self.game, view, actions)

    def careful_chances(self, view: View, actions: list[str]) -> list[float]:
        return Judge(self.network).careful_chances(self.game, view, actions)

    def _deadline(self, turn: Turn) -> Deadline:
        clock = time.process_time if self.clock == "cpu" else time.monotonic
        return Deadline(clock, SHARE_OF_THE_MOVE * (turn.move_ms - SPARE_MS) / 1000)


@hookimpl
def arena_bot() -> type[Bot]:
    return ExpertBot
