"""Reviews the games that are looked at, while their pages are already shown."""

import threading
from collections import deque
from pathlib import Path
from typing import NoReturn

from arena.config.flags import Flags
from arena.errors import ArenaError
from arena.review.runner import JUDGE, review_games
from arena.review.types import Review
from arena.site.watch.read_only_store import ReadOnlyStore
from arena.terminal.messages import say

MOST_WAITING = 4  # an open page keeps asking, so only games that were left behind drop out
MOST_KEPT = 1_000


class Reviewer:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._waiting: deque[tuple[str, int]] = deque(maxlen=MOST_WAITING)
        self._has_work = threading.Condition()
        self._done: dict[tuple[str, int], Review] = {}  # by the league's id and the game

    def made(self, league: str) -> dict[int, Review]:
        return {number: done for (own, number), done in self._done.copy().items() if own == league}

    def ask(self, league: str, number: int) -> None:
        with self._has_work:
            if (game := (league, number)) not in self._done and game not in self._waiting:
                self._waiting.append(game)
                self._has_work.notify()

    def work(self) -> NoReturn:
        """For the main thread, so that Ctrl-C ends the judge. The latest wish comes first."""
        while True:
            with self._has_work:
                self._has_work.wait_for(lambda: self._waiting)
                game = self._waiting.pop()
            if game not in self._done:
                self._done[game] = self._review(game[1])
            if len(self._done) > MOST_KEPT:
                del self._done[next(iter(self._done))]

    def _review(self, number: int) -> Review:
        reviews: list[Review] = []
        try:
            with ReadOnlyStore.sharing(self._folder, {}) as store:
                review_games(store, [number], None, Flags(jobs=1), reviews.append)
        except ArenaError as error:
            say(f"Warning: game {number} is not reviewed. {error}")
            return Review(number, JUDGE, [], problem="the terminal of `arena watch` says why")
        return reviews[0]
