"""The progress of long work, on stderr: redrawn on a terminal, and ever rarer lines in a log."""

from abc import ABC, abstractmethod
from time import monotonic
from typing import Self

from rich.console import RenderableType
from rich.live import Live
from rich.progress_bar import ProgressBar
from rich.table import Table

from arena.escaping import plain
from arena.terminal.tables import console, is_live
from arena.terminal.wording import duration

REDRAW_SECONDS = 0.25
FIRST_LINE_SECONDS = 3.0  # each later line waits twice as long as the one before
LONGEST_SILENCE_SECONDS = 300.0
FORECAST_STEPS = 6  # enough to time a step by; slow work gets its forecast after one
FORECAST_SECONDS = 5.0


class Work(ABC):
    """What `Progress` shows. It is counted in steps, such as blocks."""

    done = 0  # with those of earlier runs
    total = 0

    def refresh(self) -> None:  # noqa: B027 (optional)
        """Called a few times a second at most, before anything is read."""

    @abstractmethod
    def status(self) -> str:
        """One line."""

    def steps_left(self) -> float:
        """To estimate the time by. 0 if they say nothing of it."""
        return self.total - self.done

    def picture(self, status: str) -> RenderableType:
        """For a terminal."""
        line = Table.grid(padding=(0, 2))
        line.add_row(ProgressBar(self.total, self.done, width=24), status)
        return line

    def forecast(self, seconds_per_step: float) -> str:
        """Said once, as soon as the pace is known."""
        return ""

    def summary(self, seconds: float) -> str:
        """Said at the end."""
        return ""


class Progress:
    def __init__(self, work: Work) -> None:
        self._work = work
        self._screen = console(stderr=True)
        self._live = Live(console=self._screen, auto_refresh=False, transient=True)
        self._first_step = work.done
        self._started = self._drawn = self._logged = monotonic()
        self._silence = FIRST_LINE_SECONDS
        self._has_forecast = False

    def __enter__(self) -> Self:
        if is_live(self._screen):
            self._live.start()
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        if self._live.is_started:
            self._live.stop()
        if failure is None:
            self._say(self._work.summary(monotonic() - self._started))

    def advance(self) -> None:
        """It is cheap to call often."""
        work, now = self._work, monotonic()
        if now - self._drawn < REDRAW_SECONDS:
            return
        self._drawn = now
        work.refresh()
        status, steps, elapsed = (
            plain(work.status()),
            work.done - self._first_step,
            now - self._started,
        )
        if steps and (left := work.steps_left()):
            status += f", about {duration(left * elapsed / steps)} left"
        is_timed = steps >= FORECAST_STEPS or (steps and elapsed >= FORECAST_SECONDS)
        if is_timed and not self._has_forecast:
            self._say(work.forecast(elapsed / steps))
            self._has_forecast = True
        if self._live.is_started:
            self._live.update(work.picture(status), refresh=True)
        elif now - self._logged >= self._silence:
            self._say(status)
            self._logged, self._silence = now, min(2 * self._silence, LONGEST_SILENCE_SECONDS)

    def _say(self, line: str) -> None:
        if line:
            self._screen.print(line)
