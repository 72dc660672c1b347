"""The moment at which a search must stop."""

from collections.abc import Callable
from typing import final


@final
class Deadline:
    def __init__(self, clock: Callable[[], float], seconds: float) -> None:
        self.clock = clock
        self.seconds = seconds
        self.end = clock() + seconds

    def has_passed(self) -> bool:
        return self.clock() >= self.end

    def is_half_gone(self) -> bool:
        return self.clock() >= self.end - self.seconds / 2
