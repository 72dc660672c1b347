"""One run of `arena review`: cached reviews are read, and the others are shared among workers."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from pathlib import Path

from msgspec.structs import replace

from arena.config.flags import Flags
from arena.entrants.command_line_bots import find_bots, plugin_bot
from arena.errors import BadInputError
from arena.referee.preflight import handshake
from arena.review import judge as judging
from arena.review.cache import ReviewCache, judge_key
from arena.review.job import ReviewJob
from arena.review.types import Review
from arena.run.config_file import read_config
from arena.run.executor import Lost, play_in_order
from arena.run.local import LocalPool
from arena.run.pipeline import Run, open_run
from arena.run.spec import RunSpec, spec_of
from arena.store import Store
from arena.terminal.progress import Progress, Work
from arena.terminal.wording import count, duration

JUDGE = "expert"


def review_games(
    store: Store,
    numbers: Sequence[int],
    judge: str | None,
    flags: Flags,
    take: Callable[[Review], None],
) -> str:
    """Hands each game's review to `take`, the cached ones first. Returns the judge's name."""
    with open_judge(judge, flags, None if store.is_public else store.folder) as run:
        (bot,) = run.bots
        cache, missing = ReviewCache(store, judge_key(bot)), []
        cache.prefer()
        for number in numbers:
            if review := cache.load(number):
                take(review)
            else:
                missing.append(number)
        if not missing:
            return bot.name
        require_a_judge(run)
        spec = run.spec
        terms = (bot, spec.clock, spec.limits, judging.ANSWER_SECONDS)
        jobs, work = (ReviewJob(store.game(n), *terms) for n in missing), _Reviewing(len(missing))
        try:
            with _Reviewers(spec.local_slots, cache) as pool, Progress(work) as progress:
                for review in play_in_order(pool, jobs, progress.advance):
                    take(review)
                    work.done += 1
        except KeyboardInterrupt as interrupt:
            interrupt.add_note("Finished reviews are cached. The same command goes on from them.")
            raise
    return bot.name


def open_judge(
    judge: str | None, flags: Flags, results: Path | None = None
) -> AbstractContextManager[Run[RunSpec]]:
    spec = spec_of(read_config(flags), flags, default_players=2)
    bots = [plugin_bot(JUDGE)] if judge is None else find_bots([judge], flags.with_untracked)
    spec = spec.with_bots(bots)
    return open_run(replace(spec, out=results), stores=False)


def require_a_judge(run: Run[RunSpec]) -> None:
    run.build()
    (bot,) = run.bots
    if not handshake(bot, run.spec.clock, run.spec.limits):
        raise BadInputError(
            f'--judge: "{bot.name}" does not offer to judge. A judge answers `hello` with '
            '{"type":"ready","judge":true}. In Python, it is a subclass of arena.sdk.JudgeBot.'
        )


class _Reviewing(Work):
    def __init__(self, games: int) -> None:
        self.total = games

    def status(self) -> str:
        return f"{self.done:,}/{count(self.total, 'game')} reviewed"

    def summary(self, seconds: float) -> str:
        games = count(self.total, "game")
        return f"Reviewed {games} in {duration(seconds)}." if self.total > 1 else ""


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
