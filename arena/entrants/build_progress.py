"""One step over many bots, as plain lines that read as well in a file as on a terminal."""

import contextlib
import time
from collections.abc import Callable, Iterator

from arena.terminal.wording import some

FIRST_LINE_SECONDS = 3.0
LONGEST_SILENCE_SECONDS = 30.0
SLOW_SECONDS = 3.0


class StepProgress:
    """Silent about a quick step. Any thread may call `begin` and `end`."""

    def __init__(
        self,
        step: str,
        total: int,
        say: Callable[[str], None],
        now: Callable[[], float] = time.monotonic,
    ) -> None:
        self._step, self._total, self._say, self._now = step, total, say, now
        self._began: dict[str, float] = {}
        self._ended: set[str] = set()
        self._said_at = self._start = now()
        self._silence = FIRST_LINE_SECONDS
        self._named: set[str] = set()

    def begin(self, name: str) -> None:
        self._began[name] = self._now()

    def end(self, name: str) -> None:
        self._ended.add(name)

    @contextlib.contextmanager
    def working_on(self, name: str) -> Iterator[None]:
        self.begin(name)
        try:
            yield
        finally:
            self.end(name)

    def tick(self) -> None:
        """Lines grow rarer, but a bot that has just become slow is named soon."""
        now = self._now()
        slow = {
            name: now - began
            for name, began in self._began.copy().items()
            if name not in self._ended and now - began >= SLOW_SECONDS
        }
        silence = FIRST_LINE_SECONDS if slow.keys() - self._named else self._silence
        if now - self._said_at < silence:
            return
        waiting = some([f'"{name}" ({seconds:.0f} s)' for name, seconds in slow.items()])
        self._say(f"{self._count()}{waiting and f', waiting for {waiting}'}.")
        self._named |= slow.keys()
        self._said_at, self._silence = now, min(2 * self._silence, LONGEST_SILENCE_SECONDS)

    def finish(self) -> None:
        if self._said_at != self._start:
            self._say(f"{self._count()} in {self._now() - self._start:.0f} s.")

    def _count(self) -> str:
        return f"{self._step}: {len(self._ended):,}/{self._total:,} bots done"
