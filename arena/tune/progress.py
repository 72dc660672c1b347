"""A tuning run on stderr: a bar and the best values on a terminal, a few lines in a log."""

import time
from typing import Self

from rich.console import Group
from rich.text import Text

from arena.escaping import plain
from arena.terminal import wording
from arena.terminal.progress import LOG_LINES, LOG_SECONDS, LiveDisplay, progress_bar
from arena.terminal.tables import console
from arena.terminal.wording import count, duration, listing
from arena.tune.tuner import Tuner

REDRAW_SECONDS = 0.25


class TuneProgress:
    def __init__(self, tuner: Tuner, command: str) -> None:
        """`command` continues the run."""
        self._tuner = tuner
        self._command = command
        self._screen = console(stderr=True)
        self._live = LiveDisplay(self._screen)
        self._first_block = self._logged_block = tuner.blocks
        self._started = self._drawn = self._logged = time.monotonic()

    def __enter__(self) -> Self:
        setup = self._tuner.setup
        opponents = listing([entry.name for entry in setup.opponents]) or "itself"
        conditions = f"{wording.variant(setup.game)}, {wording.clock(setup.clock)}"
        for line in (
            f"Tuning {setup.bot.name} against {opponents}: {conditions}",
            f"If it is stopped, continue with: {self._command}",
        ):
            self._screen.print(Text(plain(line), "dim"), soft_wrap=True)
        self._live.start()
        return self

    def __exit__(self, _: object, failure: BaseException | None, *__: object) -> None:
        self._live.stop()
        if isinstance(failure, KeyboardInterrupt):
            failure.add_note(f"Finished blocks are stored. To continue, run: {self._command}")

    def advance(self) -> None:
        """Show how the run stands. It is cheap to call often."""
        now = time.monotonic()
        if now - self._drawn < REDRAW_SECONDS:
            return
        self._drawn = now
        done, total = self._tuner.blocks, self._tuner.setup.blocks
        if self._live.is_shown:
            self._live.draw(Group(progress_bar(done, total, self._status()), Text(self._values())))
        elif now - self._logged >= LOG_SECONDS and done >= self._logged_block + total / LOG_LINES:
            self._screen.print(f"{self._status()}. {self._values()}")
            self._logged, self._logged_block = now, done

    def _status(self) -> str:
        tuner = self._tuner
        parts = [f"{tuner.blocks:,}/{tuner.setup.blocks:,} blocks", count(tuner.games, "game")]
        if faults := sum(faulty.games for faulty in tuner.faults.values()):
            parts.append(count(faults, "fault"))
        if played := tuner.blocks - self._first_block:
            pace = (time.monotonic() - self._started) / played
            parts.append(f"about {duration(pace * (tuner.setup.blocks - tuner.blocks))} left")
        return ", ".join(parts)

    def _values(self) -> str:
        values = ", ".join(f"{name}={value}" for name, value in self._tuner.search.best.items())
        return plain(f"{'Testing' if self._tuner.is_confirming else 'Best so far:'} {values}")
