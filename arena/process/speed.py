"""This machine's speed: how soon it does a fixed piece of work that resembles a bot's.

The work uses only the standard library, so that it is the same under every build of the engine.
Never change it: a league file's `speed` refers to it.
"""

import json
import math
import statistics
import time
from collections import deque
from random import Random

SECONDS_AT_SPEED_ONE = 0.03
FIRST_SAMPLES = 7
SAMPLES_KEPT = 15
SECONDS_BETWEEN_SAMPLES = 2


class Speedometer:
    """A machine's speed drifts, so each reading is the median of the latest samples."""

    def __init__(self) -> None:
        self._samples: deque[float] = deque(maxlen=SAMPLES_KEPT)
        self._next_sample = -math.inf

    def read(self) -> float:
        while len(self._samples) < FIRST_SAMPLES or time.monotonic() > self._next_sample:
            self._samples.append(_time_the_work())
            self._next_sample = time.monotonic() + SECONDS_BETWEEN_SAMPLES
        return SECONDS_AT_SPEED_ONE / statistics.median(self._samples)


machine_speed = Speedometer().read


def clock_factor(speed: float | None) -> float:
    """What to multiply limits by, here, that are meant for a machine of that speed."""
    return 1.0 if speed is None else float(f"{speed / machine_speed():.3g}")


def _time_the_work() -> float:
    """An interpreted search, parsing, and native code that branches."""
    rng = Random(0)
    scores = [rng.random() for _ in range(20_000)]
    request = json.dumps([{"seat": n, "goods": [1, 2, 3], "at": "fountain"} for n in range(100)])
    began = time.thread_time()
    _search([1] * 16, depth=5)
    for _ in range(200):
        json.loads(request)
    for _ in range(3):
        sorted(scores)
    return time.thread_time() - began


def _search(cells: list[int], depth: int) -> int:
    if not depth:
        return sum(cells[cell] * (cell % 5) for cell in range(0, 16, 2))
    best = 0
    for move in range(6):
        after = list(cells)
        after[move + depth] += move
        best = max(best, _search(after, depth - 1) % 97)
    return best
