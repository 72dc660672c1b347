"""A running gate on stderr: the test between its bounds on a terminal, a few lines in a log."""

import time
from collections.abc import Callable
from typing import Self

from rich.console import Group
from rich.text import Text

from arena.escaping import plain
from arena.gate.report import balance, conditions
from arena.gate.verdict import Outlook, Verdict
from arena.terminal.progress import LiveDisplay
from arena.terminal.tables import console
from arena.terminal.wording import count, duration, signed

REDRAW_SECONDS = 0.2
FIRST_LOG_SECONDS = 15  # each later line waits twice as long as the one before
LONGEST_LOG_SECONDS = 300
FORECAST_BLOCKS = 6  # enough to time a block by; slow bots get a forecast after one
FORECAST_SECONDS = 5
TRACK_WIDTH = 49


class GateProgress:
    def __init__(self, verdict: Callable[[], Verdict], outlook: Callable[[], Outlook]) -> None:
        self._verdict = verdict
        self._outlook = outlook
        self._screen = console(stderr=True)
        self._live = LiveDisplay(self._screen)
        self._first_block = verdict().blocks
        self._started = self._drawn = self._logged = time.monotonic()
        self._log_seconds = FIRST_LOG_SECONDS
        self._has_forecast = False

    def __enter__(self) -> Self:
        terms = self._verdict().terms
        line = f"Testing {terms.candidate} against {terms.baseline}: {conditions(terms)}"
        self._screen.print(Text(plain(line), "dim"))
        self._live.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._live.stop()

    def advance(self) -> None:
        """Show how the test stands. It is cheap to call often."""
        now = time.monotonic()
        if now - self._drawn < REDRAW_SECONDS:
            return
        self._drawn = now
        verdict, elapsed = self._verdict(), now - self._started
        played = verdict.blocks - self._first_block
        pace = elapsed / played if played else 0.0
        is_timed = played >= FORECAST_BLOCKS or (played and elapsed >= FORECAST_SECONDS)
        if is_timed and not self._has_forecast:
            self._screen.print(Text(self._forecast(verdict, pace), "dim"))
            self._has_forecast = True
        if self._live.is_shown:
            lines = Group("", _track(verdict), self._status(verdict, pace))
            self._live.draw(lines)
        elif now - self._logged >= self._log_seconds:
            self._screen.print(f"LLR {verdict.llr:+.2f}: {self._status(verdict, pace)}")
            self._logged = now
            self._log_seconds = min(2 * self._log_seconds, LONGEST_LOG_SECONDS)

    def _forecast(self, verdict: Verdict, pace: float) -> str:
        outlook = self._outlook()
        alike, equal, most = (
            duration(max(blocks - self._first_block, 1) * pace)
            for blocks in (outlook.if_alike, outlook.if_equal, verdict.terms.max_blocks)
        )
        if alike == most:
            return f"Expect about {most}."
        if equal in (alike, most):
            return f"Expect about {alike} if they play alike, and {most} at most."
        return (
            f"Expect about {alike} if they play alike, {equal} if they differ but are equally "
            f"strong, and {most} at most."
        )

    def _status(self, verdict: Verdict, pace: float) -> str:
        parts = [f"{count(verdict.blocks, 'block')} ({balance(verdict)})"]
        if verdict.void:
            parts.append(f"{verdict.void:,} void")
        if verdict.gain:
            parts.append(f"{signed(verdict.gain.elo)} Elo")
        if self._has_forecast:
            parts.append(f"about {duration(self._outlook().left * pace)} left")
        return ", ".join(parts)


def _track(verdict: Verdict) -> Text:
    """A line from the bound that fails to the one that passes, filled from zero to the ratio."""
    span = verdict.upper_bound - verdict.lower_bound
    zero, here = (
        round((llr - verdict.lower_bound) / span * (TRACK_WIDTH - 1)) for llr in (0, verdict.llr)
    )
    colour = "green" if verdict.llr >= 0 else "red"
    track = Text()
    for cell in range(TRACK_WIDTH):
        if cell == here:
            track.append("●", f"bold {colour}")
        elif cell == zero:
            track.append("┼", "dim")
        elif min(zero, here) < cell < max(zero, here):
            track.append("━", colour)
        else:
            track.append("─", "dim")
    return Text.assemble(("fail ", "red"), track, (" pass", "green"), f"  LLR {verdict.llr:+.2f}")
