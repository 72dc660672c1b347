"""One run of `arena review`: cached reviews are read, and the others are shared among workers."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Protocol

from arena.entrants.command_line_bots import find_bots, scratch_folder
from arena.entrants.preparation import Lineup, build_all, identify
from arena.errors import BadInputError
from arena.protocol.jobs import Clock, Limits
from arena.referee.preflight import handshake
from arena.review import judge as judging
from arena.review.cache import ReviewCache, judge_key
from arena.review.job import ReviewJob
from arena.review.types import Review
from arena.run.executor import Lost, play_in_order
from arena.run.local import LocalPool
from arena.run.pipeline import RunOptions
from arena.store import Store


class Progress(Protocol):
    def advance(self, games: int = 0) -> None:
        """Called after each review, and a few times a second between them."""


ShowProgress = Callable[[int], AbstractContextManager[Progress]]  # given the games to review


def review_games(
    store: Store,
    numbers: Sequence[int],
    judge: str,
    options: RunOptions,
    progress: ShowProgress,
    take: Callable[[Review], None],
) -> str:
    """Hands each game's review to `take`, the cached ones first. Returns the judge's name."""
    with scratch_folder() as scratch:
        lineup = _identify(judge, scratch, options)
        spec = lineup.ready[0].spec
        cache, missing = ReviewCache(store, judge_key(spec)), []
        cache.prefer()
        for number in numbers:
            if review := cache.load(number):
                take(review)
            else:
                missing.append(number)
        if missing:
            _require_a_judge(lineup, options)
            jobs = (ReviewJob(store.game(n), spec, judging.ANSWER_SECONDS) for n in missing)
            with _Reviewers(options.local_slots, cache) as pool, progress(len(missing)) as shown:
                for review in play_in_order(pool, jobs, shown.advance):
                    take(review)
                    shown.advance(1)
    return spec.name


def _identify(judge: str, scratch: Path, options: RunOptions) -> Lineup:
    (found,) = find_bots([judge], scratch)
    for warning in found.warnings:
        options.say(warning)
    lineup = identify([found.entry], scratch, private=[scratch.resolve()])
    lineup.require_all()
    return lineup


def _require_a_judge(lineup: Lineup, options: RunOptions) -> None:
    build_all(lineup, Limits(), lambda: None, options.say).require_all()
    spec = lineup.ready[0].spec
    if not handshake(spec, Clock(), Limits()):
        raise BadInputError(
            f'--judge: "{spec.name}" does not offer to judge. A judge answers `hello` with '
            '{"type":"ready","judge":true}. In Python, it is a subclass of arena.sdk.JudgeBot.'
        )


class _Reviewers(LocalPool[ReviewJob, Review]):
    """It keeps each review at once, so that Ctrl-C loses none that waits for an earlier game's."""

    def __init__(self, jobs: int, cache: ReviewCache) -> None:
        super().__init__(jobs, "arena.review.worker_main", Review)
        self._cache = cache

    def collect(self, timeout: float) -> list[Review | Lost]:
        outcomes = super().collect(timeout)
        for outcome in outcomes:
            if isinstance(outcome, Review) and not outcome.problem:
                self._cache.save(outcome)
        return outcomes
