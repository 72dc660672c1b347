"""SPSA that finds its own perturbation sizes and step sizes.

Both sides of a pair are moved from the centre, in opposite directions for each parameter. Which
side wins gives the slope, as in plain SPSA. One is moved further than the other, and whether the
nearer one wins gives the curvature, as in a natural evolution strategy. Each parameter's width
then settles where a perturbation costs a set amount of strength, so one step size suits them all.

Positions are from 0 to 1, and strengths are in logits. The constants were chosen on simulated bots:
see `python -m benchmarks tuning-methods`.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

import numpy as np
from numpy.typing import NDArray

Vector = NDArray[np.float64]

NEAR, FAR = 0.8, 1.2  # the two sides' distances from the centre, in widths
FIRST_WIDTH, LEAST_WIDTH, MOST_WIDTH = 0.25, 0.01, 0.27
WARM_UP_BLOCKS = 25  # the rates decay with the blocks played, counted in these

STEP_RATE, STEP_DECAY = 0.048, 0.57
LONGEST_STEP = 0.4  # in widths, for one generation
DRIFT_MEMORY, DRIFT_BOOST = 0.15, 0.2

WIDTH_RATE, WIDTH_DECAY = 0.014, 0.4
LONGEST_WIDTH_STEP = 0.3  # of its logarithm
# A wide perturbation is easy to measure, but blurs a lopsided peak. So its cost falls with time.
FIRST_COST, COST_DECAY = 0.28, 0.45

AVERAGED_SHARE = 0.3


@dataclass(frozen=True)
class Pair:
    first: Vector
    second: Vector
    signs: Vector  # for each parameter: +1 where the first side is above the centre, else -1
    nearer: Vector  # +1 where the first side is the nearer one, else -1


class Optimiser:
    def __init__(self, start: Sequence[float], steps: Sequence[float]) -> None:
        """`steps` are the distances between whole numbers, which a perturbation has to span."""
        self._least_width = np.maximum(np.array(steps) / 2, LEAST_WIDTH)
        self._most_width = np.maximum(self._least_width, MOST_WIDTH)
        self._width = np.maximum(self._least_width, FIRST_WIDTH)
        self._centres: list[Vector] = [np.array(start, dtype=float)]
        self._drift: Vector = np.zeros(len(start))
        self._blocks = 0

    @property
    def best(self) -> Vector:
        """The mean of the latest centres, which is less noisy than the last."""
        latest = max(1, round(AVERAGED_SHARE * len(self._centres)))
        mean: Vector = np.mean(self._centres[-latest:], axis=0)
        return mean

    def ask(self, rng: Random) -> Pair:
        centre = self._centres[-1]
        signs, nearer = (
            np.array([1.0 if rng.random() < 0.5 else -1.0 for _ in centre]) for _ in range(2)
        )
        first = centre + signs * self._width * np.where(nearer > 0, NEAR, FAR)
        second = centre - signs * self._width * np.where(nearer > 0, FAR, NEAR)
        return Pair(first.clip(0, 1), second.clip(0, 1), signs, nearer)

    def tell(self, blocks: Sequence[tuple[Pair, float]]) -> None:
        """A generation's blocks, each with the first side's score."""
        leads = 4 * (np.array([[score] for _, score in blocks]) - 0.5)  # in logits, near even
        slopes = leads * [pair.signs for pair, _ in blocks]
        costs = leads * [pair.nearer for pair, _ in blocks] / (FAR**2 - NEAR**2)
        age = 1 + (self._blocks + len(blocks) / 2) / WARM_UP_BLOCKS
        self._move(slopes, age)
        self._resize(costs, age)
        self._blocks += len(blocks)

    def _move(self, slopes: Vector, age: float) -> None:
        slope, noise = slopes.sum(axis=0), np.sqrt((slopes**2).sum(axis=0))
        # The drift has variance 1 if the slopes are noise. More means that the peak is far off.
        self._drift *= 1 - DRIFT_MEMORY
        self._drift += np.sqrt(DRIFT_MEMORY * (2 - DRIFT_MEMORY)) * slope / np.maximum(noise, 1e-9)
        boost = 1 + DRIFT_BOOST * np.maximum(self._drift**2 - 1, 0)
        step = np.clip(STEP_RATE * age**-STEP_DECAY * boost * slope, -LONGEST_STEP, LONGEST_STEP)
        self._centres.append(np.clip(self._centres[-1] + step * self._width, 0, 1))

    def _resize(self, costs: Vector, age: float) -> None:
        allowed = FIRST_COST * ((1 + age) / 2) ** -COST_DECAY
        step = WIDTH_RATE * age**-WIDTH_DECAY * (allowed - costs).sum(axis=0)
        factor = np.exp(np.clip(step, -LONGEST_WIDTH_STEP, LONGEST_WIDTH_STEP))
        self._width = np.clip(self._width * factor, self._least_width, self._most_width)
