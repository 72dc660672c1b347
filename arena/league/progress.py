"""A running league on stderr: live standings on a terminal, a few plain lines in a log."""

import time
from typing import Self

from rich.console import Group

from arena.standings.types import labels
from arena.standings.updater import StandingsUpdater
from arena.store import Store
from arena.terminal.progress import LOG_LINES, LOG_SECONDS, LiveDisplay, progress_bar
from arena.terminal.tables import Cell, Sheet, console
from arena.terminal.wording import count, duration, percent

REDRAW_SECONDS = 0.5
SAVE_SECONDS = 60  # so that `arena leaderboard` on a running league has little left to rate
LIVE_BOTS = 12


class LeagueProgress:
    """`total_blocks` counts those that earlier runs stored."""

    def __init__(self, store: Store, total_blocks: int) -> None:
        self._store = store
        self._total = total_blocks
        self._standings_updater = StandingsUpdater(store)
        self._screen = console(stderr=True)
        self._live = LiveDisplay(self._screen)
        self._first_block = self._logged_block = store.block_count
        self._first_game = store.game_count
        self._started = self._drawn = self._saved = self._logged = time.monotonic()

    def __enter__(self) -> Self:
        self._live.start()
        if self._live.is_shown:
            self._update()
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        self._live.stop()
        self._standings_updater.save()
        if failure is None and (games := self._store.game_count - self._first_game):
            seconds = time.monotonic() - self._started
            rate = f"{games / seconds * 60:,.0f} a minute"
            self._screen.print(f"Played {count(games, 'game')} in {duration(seconds)}, {rate}.")

    def advance(self) -> None:
        """Show what has been stored since. It is cheap to call often."""
        if time.monotonic() - self._drawn >= REDRAW_SECONDS:
            self._update()

    def _update(self) -> None:
        self._standings_updater.catch_up()
        now = self._drawn = time.monotonic()
        if now - self._saved >= SAVE_SECONDS:
            self._standings_updater.save()
            self._saved = now
        done = self._store.block_count
        step = (self._total - self._first_block) / LOG_LINES
        if self._live.is_shown:
            bar = progress_bar(done, self._total, self._status())
            self._live.draw(Group(bar, "", self._standings()))
        elif now - self._logged >= LOG_SECONDS and self._logged_block + step <= done < self._total:
            self._screen.print(self._status())
            self._logged, self._logged_block = now, done

    def _status(self) -> str:
        done = self._store.block_count
        status = f"{done:,}/{self._total:,} blocks, {count(self._store.game_count, 'game')}"
        if played := done - self._first_block:
            seconds_left = (time.monotonic() - self._started) / played * (self._total - done)
            status += f", about {duration(seconds_left)} left"
        return status

    def _standings(self) -> Sheet:
        tally, names = self._standings_updater.tally, labels(self._store.entrants)
        order = [entrant.id for entrant in self._store.entrants if entrant.ranked]
        order.sort(key=lambda bot: (not tally.bots[bot].rated, -tally.skills[bot].score))
        rows: list[list[str | Cell]] = []
        for rank, bot in enumerate(order[: min(LIVE_BOTS, max(self._screen.height - 6, 1))], 1):
            totals = tally.bots[bot]
            faults = sum(totals.faults.values())
            rows.append(
                [
                    str(rank) if totals.rated else "",
                    names[bot],
                    Cell(f"{tally.skills[bot].score:.1f}" if totals.rated else "", "bold"),
                    f"{totals.games:,}",
                    percent(totals.wins / totals.games) if totals.games else "",
                    Cell(f"{faults:,}", "red" if faults else "dim"),
                ]
            )
        return Sheet(["#", "Bot", "Score", "Games", "Wins", "Faults"], rows, words=[1])
