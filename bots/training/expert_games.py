"""`expert`'s self-play games, and the replay buffers that hold their samples."""

import ctypes
from random import Random

import numpy as np
import torch
from torch import Tensor

from arena_bots.expert.library import MAX_PLAYERS, library
from arena_bots.expert.network import Network
from arena_bots.expert.weights_file import INPUTS, PACE_OUTPUTS, RACE_INPUTS

# As in expert/native/selfplay.c
MOST_SAMPLES = 1024
PACE_SAMPLE = np.dtype([("inputs", "u1", INPUTS), ("targets", "f4", PACE_OUTPUTS)])
RACE_SAMPLE = np.dtype(
    [("inputs", "f4", (MAX_PLAYERS, RACE_INPUTS)), ("targets", "f4", MAX_PLAYERS)]
)
MOCHA, LETTERS, PEGASUS, KEBAB = 1, 2, 4, 8

# How often each is played
PLAYERS = {2: 56, 3: 12, 4: 26, 5: 6}
BOXES = {0: 52, MOCHA: 9, LETTERS: 9, MOCHA | LETTERS: 30}
PROMO_CHANCE = 0.12


class Lesson(ctypes.Structure):
    _fields_ = (
        ("players", ctypes.c_int),
        ("expansions", ctypes.c_int),
        ("head_start", ctypes.c_int),
        ("is_racing", ctypes.c_int),
        ("td_lambda", ctypes.c_float),
        ("pace_samples", ctypes.c_int),
        ("race_samples", ctypes.c_int),
        ("rounds", ctypes.c_int),
    )


class ReplayBuffer:
    """The latest samples, in a ring."""

    def __init__(self, sample: np.dtype, capacity: int) -> None:
        self.incoming = np.zeros(MOST_SAMPLES, sample)
        self.inputs = np.zeros((capacity, *sample["inputs"].shape), sample["inputs"].base)
        self.targets = np.zeros((capacity, *sample["targets"].shape), np.float32)
        self.added = 0

    def accept(self, count: int) -> None:
        """Move in the first samples of `incoming`."""
        slots = np.arange(self.added, self.added + count) % len(self.inputs)
        self.inputs[slots] = self.incoming["inputs"][:count]
        self.targets[slots] = self.incoming["targets"][:count]
        self.added += count

    def batch(self, size: int, share: float) -> tuple[Tensor, Tensor]:
        """Random samples from the newest `share` of all so far."""
        window = min(int(share * self.added), len(self.inputs))
        slots = (self.added - 1 - torch.randint(window, (size,)).numpy()) % len(self.inputs)
        inputs, targets = self.inputs.take(slots, 0), self.targets.take(slots, 0)
        return torch.from_numpy(inputs), torch.from_numpy(targets)


def random_variant(rng: Random) -> tuple[int, int]:
    """The number of players, and the expansions."""
    (players,) = rng.choices(list(PLAYERS), list(PLAYERS.values()))
    (boxes,) = rng.choices(list(BOXES), list(BOXES.values()))
    return players, boxes + sum(promo for promo in (PEGASUS, KEBAB) if rng.random() < PROMO_CHANCE)


def play(
    network: Network, lesson: Lesson, seed: int, paces: ReplayBuffer, races: ReplayBuffer
) -> None:
    library().expert_self_play(
        network.pointer,
        ctypes.byref(lesson),
        seed,
        paces.incoming.ctypes.data,
        races.incoming.ctypes.data,
    )
    paces.accept(lesson.pace_samples)
    races.accept(lesson.race_samples)
