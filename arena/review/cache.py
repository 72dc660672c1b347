"""Reviews kept in a results folder: a folder for each judge, and in it a file for each game."""

import hashlib
import os
from functools import cache
from pathlib import Path

from arena.protocol.jobs import BotSpec
from arena.review.types import Review
from arena.standings.cache import Cache, hash_of_sources
from arena.store import Store
from arena.store.reader import CACHE

REVIEWS = "reviews"


class ReviewCache:
    def __init__(self, store: Store, judge_key: str) -> None:
        self._store, self._judge_key = store, judge_key

    def load(self, number: int) -> Review | None:
        return self._entry(number).load(Review)

    def save(self, review: Review) -> None:
        self._entry(review.number).save(review, games=review.number + 1)

    def prefer(self) -> None:
        """Make this the judge whose reviews `cached_reviews` gives first."""
        self._store.touch_cache(f"{REVIEWS}/{self._judge_key}")

    def _entry(self, number: int) -> Cache:
        name = f"{REVIEWS}/{self._judge_key}/{number}"
        return Cache(self._store, name, (_method(), self._judge_key, number))


def judge_key(judge: BotSpec) -> str:
    return hashlib.sha256(ascii((judge.name, judge.version)).encode()).hexdigest()[:16]


def cached_reviews(store: Store, numbers: list[int]) -> dict[int, Review]:
    """Of those games that have one, by the judge that `arena review` was last run with."""
    try:
        folders = sorted((store.folder / CACHE / REVIEWS).iterdir(), key=os.path.getmtime)
    except OSError:
        return {}
    return {
        number: review
        for folder in folders
        for number in numbers
        if (review := ReviewCache(store, folder.name).load(number))
    }


@cache
def _method() -> str:
    return hash_of_sources(Path(__file__).parent)
