"""`run_blocks`, the one way to play blocks. Dask is imported only for a cluster."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Protocol

from msgspec import Struct

from arena.entrants.entries import Entry
from arena.entrants.preparation import ReadyBot
from arena.errors import BadInputError
from arena.process.cores import core_count
from arena.protocol.jobs import BlockJob, Clock, Limits
from arena.protocol.records import BlockRecord
from arena.run.executor import Executor, play_in_order
from arena.run.local import LocalExecutor


class Progress(Protocol):
    def advance(self) -> None:
        """Called after each block, and a few times a second between them."""


class RunOptions(Struct, frozen=True):
    """Where blocks are played, and how the user is told of it."""

    say: Callable[[str], None]
    jobs: int | None = None
    cluster: str | None = None

    @property
    def local_slots(self) -> int:
        return self.jobs or core_count()


def check_options(
    options: RunOptions,
    clock: Clock,
    limits: Limits = Limits(),  # noqa: B008 (frozen)
    entries: Sequence[Entry] = (),
) -> None:
    """Call it before any build, so that a wrong address fails within seconds."""
    # Strangers' clocks need a core each, whoever sits with them.
    mostly_waiting = any(entry.rights.waits for entry in entries) and not any(
        entry.rights.confined_by(limits) for entry in entries
    )
    if options.cluster is not None:
        _require_cluster(options.cluster)
    elif (
        options.local_slots > (cores := core_count())
        and clock.kind == "wall"
        and not mostly_waiting
    ):
        options.say(
            f"Warning: --jobs {options.jobs} is more than this machine's cores ({cores}), so games "
            'will take time from each other\'s bots. Use fewer jobs, or kind = "cpu" in [clock].'
        )


@contextmanager
def run_blocks(
    jobs: Iterable[BlockJob | None],
    bots: Sequence[ReadyBot],
    clock: Clock,
    limits: Limits,
    options: RunOptions,
    progress: AbstractContextManager[Progress] | None = None,
    on_tick: Callable[[], None] = lambda: None,
) -> Iterator[Iterator[BlockRecord]]:
    """Each job's record, in the order of the jobs. Leaving the `with` block stops the games.

    A None among the jobs means that the next one depends on a record not yet handed on.
    """
    with (
        open_executor(options, bots, clock, limits) as executor,
        progress or nullcontext() as shown,
    ):

        def tick() -> None:
            on_tick()
            if shown is not None:
                shown.advance()

        def records() -> Iterator[BlockRecord]:
            for record in play_in_order(executor, jobs, tick):
                yield record
                if shown is not None:
                    shown.advance()

        yield records()


def open_executor(
    options: RunOptions, bots: Sequence[ReadyBot], clock: Clock, limits: Limits
) -> Executor[BlockJob, BlockRecord]:
    if options.cluster is None:
        return LocalExecutor(options.local_slots)
    from arena.run.cluster.coordinator import ClusterExecutor

    if options.jobs is not None:
        options.say("Warning: --jobs is not used with --cluster, where each core plays one game.")
    return ClusterExecutor(options.cluster, bots, clock, limits, options.say)


def _require_cluster(address: str) -> None:
    try:
        from arena.run.cluster.dask_client import require_scheduler
    except ModuleNotFoundError:
        raise BadInputError(
            '--cluster needs Dask. Install the arena with its extra: pip install ".[cluster]"'
        ) from None
    require_scheduler(address)
