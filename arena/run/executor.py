"""What runs jobs, on this machine or a cluster, and the one loop that keeps it busy."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import Generic, Protocol, Self, TypeVar

from msgspec import Struct

from arena.errors import ArenaError

MAX_LOSSES = 3
TICK_SECONDS = 0.25
RUNNING_PER_SLOT = 2  # one being played, and one ready to follow it
HELD_PER_SLOT = 16  # with those that are done, but wait for a slower one before them


class Numbered(Protocol):
    @property
    def number(self) -> int:
        """It ties a job to its record."""


class Titled(Numbered, Protocol):
    @property
    def title(self) -> str: ...


# A block and its games, or a game and its review
Job = TypeVar("Job", bound=Titled)
Record = TypeVar("Record", bound=Numbered)
_Taken = TypeVar("_Taken", contravariant=True)


class Lost(Struct, frozen=True):
    """A job whose worker died. No bot is to blame."""

    number: int
    cause: str


class Executor(Protocol[_Taken, Record]):
    """Leaving the `with` block stops whatever is still being played."""

    @property
    def slots(self) -> int:
        """How many jobs can be run at once just now."""

    def submit(self, job: _Taken) -> None: ...

    def collect(self, timeout: float) -> list[Record | Lost]:
        """What has ended since the last call, in any order. Waits up to `timeout` for the first."""

    def __enter__(self) -> Self: ...

    def __exit__(self, *exception: object) -> None: ...


def play_in_order(
    workers: Executor[Job, Record],
    jobs: Iterable[Job | None],
    on_tick: Callable[[], None] | None = None,
) -> Iterator[Record]:
    """Each job's record, once, in the order of the jobs, however they were shared out.

    Jobs are drawn only as there is room. A None among them means that the next job cannot be
    known until another record has been handed on.
    """
    flight = _Flight(workers, iter(jobs))
    while flight.top_up():
        if (record := flight.take_next()) is not None:
            yield record
            continue
        for outcome in workers.collect(TICK_SECONDS):
            flight.land(outcome)
        if on_tick:
            on_tick()


class _Flight(Generic[Job, Record]):
    """The jobs that have been submitted and not yet handed on."""

    def __init__(self, workers: Executor[Job, Record], jobs: Iterator[Job | None]) -> None:
        self._workers = workers
        self._jobs = jobs
        self._held: dict[int, Job] = {}  # in the order of the jobs
        self._done: dict[int, Record] = {}
        self._losses: Counter[int] = Counter()

    def top_up(self) -> bool:
        """Submit jobs while there is room. Says whether anything is in flight."""
        slots = max(1, self._workers.slots)
        while (
            len(self._held) < HELD_PER_SLOT * slots
            and len(self._held) - len(self._done) < RUNNING_PER_SLOT * slots
            and (job := next(self._jobs, None)) is not None
        ):
            self._held[job.number] = job
            self._workers.submit(job)
        return bool(self._held)

    def take_next(self) -> Record | None:
        number = next(iter(self._held))
        if number not in self._done:
            return None
        del self._held[number]
        return self._done.pop(number)

    def land(self, outcome: Record | Lost) -> None:
        job = self._held.get(outcome.number)
        if job is None or outcome.number in self._done:
            return  # it was played twice
        if not isinstance(outcome, Lost):
            self._done[outcome.number] = outcome
            return
        self._losses[job.number] += 1
        if self._losses[job.number] == MAX_LOSSES:
            raise ArenaError(
                f"{job.title} was lost {MAX_LOSSES} times: {outcome.cause}. "
                "No bot has been blamed for it."
            )
        self._workers.submit(job)
