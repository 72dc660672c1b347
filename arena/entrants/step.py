"""One step that every bot goes through, such as its build, as `Progress` shows it."""

from collections.abc import Collection
from time import monotonic

from arena.terminal import progress
from arena.terminal.wording import duration, some

SLOW_SECONDS = 3.0


class Step(progress.Work):
    """Any thread may call `begin` and `end`."""

    def __init__(self, title: str, bots: int) -> None:
        self.total = bots
        self._title = title
        self._began: dict[str, float] = {}
        self._ended: set[str] = set()

    def begin(self, name: str) -> None:
        self._began.setdefault(name, monotonic())

    def end(self, name: str) -> None:
        self._ended.add(name)

    def follow(self, running: Collection[str]) -> None:
        """For one who only knows which are running now."""
        self._ended |= self._began.keys() - running
        for name in running:
            self.begin(name)

    def refresh(self) -> None:
        self.done = len(self._ended)

    def status(self) -> str:
        slow = [
            f'"{name}" ({seconds:.0f} s)'
            for name, began in self._began.copy().items()
            if name not in self._ended and (seconds := monotonic() - began) >= SLOW_SECONDS
        ]
        return self._count() + (f", waiting for {some(slow)}" if slow else "")

    def steps_left(self) -> float:
        return 0  # bots differ too much

    def summary(self, seconds: float) -> str:
        is_long = seconds >= progress.FIRST_LINE_SECONDS
        return f"{self._count()} in {duration(seconds)}." if is_long else ""

    def _count(self) -> str:
        return f"{self._title}: {len(self._ended):,}/{self.total:,} bots done"
