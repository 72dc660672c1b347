"""`mcts`'s network in floating point, for training."""

from typing import Self

import numpy as np
from numpy.typing import NDArray

from arena_bots.search.features import INPUTS, SCALES
from arena_bots.search.network import UNIT, inputs

Array = NDArray[np.float32]

HIDDEN = 40
DECAY = 0.03
# For each input, where the levels of its scale begin and end.
STARTS = np.array([scale.first for scale in SCALES for _ in range(scale.top)])
ENDS = np.array([scale.first + scale.top for scale in SCALES for _ in range(scale.top)])


def _running_sums(rows: Array) -> Array:
    return np.vstack([np.zeros_like(rows[:1]), rows.cumsum(axis=0)])


class Model:
    """It learns the steps between a scale's levels, so that neighbouring levels learn together."""

    def __init__(self, steps: Array, bias: Array, output: Array) -> None:
        self.steps, self.bias, self.output = steps, bias, output
        self._updates = 0
        self._moments = [(np.zeros_like(part), np.zeros_like(part)) for part in self._parts()]

    @classmethod
    def fresh(cls, random: np.random.Generator) -> Self:
        steps = random.normal(0, 0.04, (INPUTS, HIDDEN)).astype(np.float32)
        output = np.resize(np.array([1, 1, -0.5], np.float32), HIDDEN)
        return cls(steps, np.full(HIDDEN, 0.5, np.float32), output)

    @classmethod
    def of(cls, weights: dict[str, list[int]]) -> Self:
        unknown = [0] * len(weights["bias"])
        names = [*inputs(), "bias", "output"]
        rows = np.array([weights.get(name, unknown) for name in names], np.float32) / UNIT
        levels = rows[:INPUTS]
        below = np.roll(levels, 1, axis=0)
        below[STARTS] = 0
        return cls(levels - below, rows[-2], rows[-1])

    def weights(self) -> dict[str, list[int]]:
        rows = np.rint(np.vstack([self.bias, self.output, self._levels()]) * UNIT).astype(int)
        return dict(zip(["bias", "output", *inputs()], rows.tolist(), strict=True))

    def predict(self, positions: Array) -> Array:
        return self._hidden(positions) @ self.output

    def learn(self, positions: Array, targets: Array, rate: float) -> float:
        """One step of Adam. Returns the mean squared error before it."""
        hidden = self._hidden(positions)
        errors = hidden @ self.output - targets
        slope = np.clip(errors, -3, 3) / len(errors)  # a game that stalls must not swamp the rest
        by_unit = np.outer(slope, self.output) * (hidden > 0)
        by_level = _running_sums(positions.T @ by_unit)
        gradients = [by_level[ENDS] - by_level[:-1], by_unit.sum(axis=0), slope @ hidden]
        self._updates += 1
        rate *= (1 - 0.999**self._updates) ** 0.5 / (1 - 0.9**self._updates)
        for part, gradient, (mean, square) in zip(
            self._parts(), gradients, self._moments, strict=True
        ):
            mean += 0.1 * (gradient - mean)
            square += 0.001 * (gradient**2 - square)
            part -= rate * mean / (np.sqrt(square) + 1e-3)
        self.steps *= 1 - rate * DECAY
        return float(np.mean(errors**2))

    def _parts(self) -> list[Array]:
        return [self.steps, self.bias, self.output]

    def _levels(self) -> Array:
        sums = _running_sums(self.steps)
        return sums[1:] - sums[STARTS]

    def _hidden(self, positions: Array) -> Array:
        return np.maximum(positions @ self._levels() + self.bias, 0)
