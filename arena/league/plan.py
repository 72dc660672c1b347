"""A league's schedule as a run's plan. On a terminal it shows the live standings."""

import itertools
import math
import shutil
import time
from collections.abc import Iterable

from rich.console import Group, RenderableType

from arena.protocol.jobs import BlockJob
from arena.protocol.records import BlockRecord
from arena.run.plan import Plan
from arena.standings.headline import TITLES, written
from arena.standings.history import current_ratings
from arena.standings.report import print_leaderboard
from arena.standings.types import labels
from arena.standings.updater import StandingsUpdater, read_standings
from arena.store import Store
from arena.terminal.tables import Cell, Sheet
from arena.terminal.wording import count, duration, percent

SAVE_SECONDS = 60  # so that `arena leaderboard` on a running league has little left to rate
LIVE_BOTS = 12
RATING_SHARE = 0.02  # of a run's time, at most, goes to the live ratings


class LeaguePlan(Plan):
    def __init__(self, store: Store, jobs: Iterable[BlockJob | None]) -> None:
        self.done, self.total = store.block_count, store.league.blocks
        self.standings = StandingsUpdater(store)
        self._store, self._jobs = store, jobs
        self._first_game = store.game_count
        self._saved = self._next_rating = time.monotonic()
        self._ratings: dict[int, float] = {}

    def jobs(self) -> Iterable[BlockJob | None]:
        return self._jobs

    def add(self, block: BlockRecord) -> None:
        self.done += 1

    def refresh(self) -> None:
        self.standings.catch_up()
        if time.monotonic() - self._saved >= SAVE_SECONDS:
            self.standings.save()
            self._saved = time.monotonic()

    def status(self) -> str:
        return f"{self.done:,}/{self.total:,} blocks, {count(self._store.game_count, 'game')}"

    def picture(self, status: str) -> RenderableType:
        return Group(super().picture(status), "", self._standings())

    def summary(self, seconds: float) -> str:
        if not (games := self._store.game_count - self._first_game):
            return ""
        rate = f"{games / seconds * 60:,.0f} a minute"
        return f"Played {count(games, 'game')} in {duration(seconds)}, {rate}."

    def _current_ratings(self) -> dict[int, float]:
        """Rating all games anew takes ever longer, so it is done ever less often."""
        if (began := time.monotonic()) >= self._next_rating:
            self._ratings = current_ratings(self._store, self.standings.tally)
            self._next_rating = began + (time.monotonic() - began) / RATING_SHARE
        return self._ratings

    def _standings(self) -> Sheet:
        tally, names = self.standings.tally, labels(self._store.entrants)
        ratings, order = self._current_ratings(), self._store.league.rating.order
        scale = self._store.league.scale
        field = [entrant for entrant in self._store.entrants if entrant.ranked]
        field.sort(key=lambda bot: -ratings.get(bot.id, -math.inf))
        ranks = itertools.count(1)
        rows: list[list[str | Cell]] = []
        for bot in field[: min(LIVE_BOTS, max(shutil.get_terminal_size().lines - 6, 1))]:
            totals, is_rated = tally.bots[bot.id], bot.id in ratings
            faults = sum(totals.faults.values())
            rows.append(
                [
                    str(next(ranks)) if is_rated and not bot.reference else "",
                    names[bot.id],
                    Cell(written(ratings[bot.id], order, scale) if is_rated else "", "bold"),
                    f"{totals.games:,}",
                    percent(totals.wins / totals.games) if totals.games else "",
                    Cell(f"{faults:,}", "red" if faults else "dim"),
                ]
            )
        return Sheet(["#", "Bot", TITLES[order], "Games", "Wins", "Faults"], rows, words=[1])


class MatchPlan(LeaguePlan):
    def print_unfinished(self) -> None:
        # The interrupt may have come while a block was being stored or rated, so read afresh.
        with Store.open(self._store.folder) as store:
            print_leaderboard(read_standings(store))
