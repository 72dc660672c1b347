"""Reviews the games that are looked at, while their pages are already shown."""

import threading
from pathlib import Path
from typing import NoReturn

from arena.config.flags import Flags
from arena.errors import ArenaError
from arena.review.types import Review
from arena.site.watch.read_only_store import ReadOnlyStore
from arena.terminal.messages import say

MOST_KEPT = 1_000
POLL_SECONDS = 0.5  # an endless wait would miss a Ctrl-C that came just before it


class Reviewer:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._wanted = ("", 0)
        self._has_work = threading.Event()
        self._done: dict[tuple[str, int], Review] = {}  # by the league's id and the game

    def made(self, league: str) -> dict[int, Review]:
        return {number: done for (own, number), done in self._done.copy().items() if own == league}

    def ask(self, league: str, number: int) -> None:
        """Only the latest request is kept: an open page keeps asking, and a closed one does not."""
        self._wanted = league, number
        self._has_work.set()

    def work(self) -> NoReturn:
        """For the main thread, so that Ctrl-C ends the judge."""
        while True:
            if not self._has_work.wait(POLL_SECONDS):
                continue
            self._has_work.clear()
            game = self._wanted
            if game not in self._done:
                self._done[game] = self._review(game[1])
            if len(self._done) > MOST_KEPT:
                del self._done[next(iter(self._done))]

    def _review(self, number: int) -> Review:
        from arena.review.runner import JUDGE, review_games  # it would delay the first page

        reviews: list[Review] = []
        try:
            with ReadOnlyStore.sharing(self._folder, {}) as store:
                review_games(store, [number], None, Flags(jobs=1), reviews.append)
        except ArenaError as error:
            say(f"Warning: game {number} is not reviewed. {error}")
            return Review(number, JUDGE, [], problem="the terminal of `arena watch` says why")
        return reviews[0]
