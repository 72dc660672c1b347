"""Reviews being made, on stderr: a bar on a terminal, a few lines in a log."""

import time
from typing import Self

from arena.terminal.progress import LOG_LINES, LOG_SECONDS, LiveDisplay, progress_bar
from arena.terminal.tables import console
from arena.terminal.wording import count, duration

REDRAW_SECONDS = 0.25


class ReviewProgress:
    def __init__(self, games: int) -> None:
        self._total = games
        self._done = self._logged_game = 0
        self._screen = console(stderr=True)
        self._live = LiveDisplay(self._screen)
        self._started = self._drawn = self._logged = time.monotonic()

    def __enter__(self) -> Self:
        self._live.start()
        return self

    def __exit__(self, _: object, failure: BaseException | None, *__: object) -> None:
        self._live.stop()
        if isinstance(failure, KeyboardInterrupt):
            failure.add_note("Finished reviews are cached. The same command goes on from them.")
        elif failure is None and self._total > 1:
            seconds = time.monotonic() - self._started
            self._screen.print(f"Reviewed {count(self._total, 'game')} in {duration(seconds)}.")

    def advance(self, games: int = 0) -> None:
        self._done += games
        now = time.monotonic()
        if self._live.is_shown:
            if now - self._drawn >= REDRAW_SECONDS:
                self._live.draw(progress_bar(self._done, self._total, self._status()))
                self._drawn = now
        elif (
            now - self._logged >= LOG_SECONDS
            and self._logged_game + self._total / LOG_LINES <= self._done < self._total
        ):
            self._screen.print(self._status())
            self._logged, self._logged_game = now, self._done

    def _status(self) -> str:
        status = f"{self._done:,}/{count(self._total, 'game')} reviewed"
        if self._done:
            pace = (time.monotonic() - self._started) / self._done
            status += f", about {duration(pace * (self._total - self._done))} left"
        return status
