"""The match of the tuned options against the bot as it was, on deals the search never saw."""

from collections import Counter
from typing import Literal

from arena.schedule.duel import Gain, gain_of

SHARE = 0.2  # of the budget

Outcome = Literal["better", "unproven", "worse"]


def split_budget(blocks: int) -> tuple[int, int]:
    """The blocks for the search, and those for the confirmation."""
    confirming = max(1, round(SHARE * blocks))
    return max(1, blocks - confirming), confirming


def measure_gain(scores: Counter[float], *, pooled: bool) -> Gain:
    """One block won and one lost are added. Otherwise three lucky blocks would prove a gain."""
    return gain_of(scores + Counter({0.0: 1, 1.0: 1}), pooled=pooled)


def outcome_of(gain: Gain) -> Outcome:
    return "better" if gain.low > 0 else "worse" if gain.high < 0 else "unproven"
