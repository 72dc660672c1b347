"""Plays the policy that train.py saved, with the encoding that it was trained on."""

import numpy as np

from arena.rl import action_mask, encode
from arena.sdk import Bot, Turn, serve


class Policy(Bot):
    def __init__(self) -> None:
        self.weights = np.load("weights.npy")  # slow loading belongs here, off the move clock

    def act(self, turn: Turn) -> str:
        legal = np.flatnonzero(action_mask(turn.legal))
        scores = self.weights[legal] @ encode(turn.view)
        (action,) = self.rng.choices(legal.tolist(), np.exp(scores - scores.max()).tolist())
        return self.game.action_name(action)


if __name__ == "__main__":
    serve(Policy)
