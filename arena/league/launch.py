"""Choosing where blocks are played. Dask is imported only for a cluster."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from arena.errors import BadInputError
from arena.league.cores import core_count
from arena.league.pool import LocalPool
from arena.league.roster import ReadyBot
from arena.league.workers import Workers
from arena.protocol.jobs import Clock, Limits


class Cluster(Struct, frozen=True):
    """A scheduler's address, and what it takes to vet a worker before its first block."""

    address: str
    clock: Clock
    limits: Limits
    say: Callable[[str], None]


def require_cluster(address: str) -> None:
    """Call it before any build, so that a wrong address fails within seconds."""
    try:
        from arena.league.cluster.connection import require_scheduler
    except ModuleNotFoundError:
        raise BadInputError(
            '--cluster needs Dask. Install the arena with its extra: pip install ".[cluster]"'
        ) from None
    require_scheduler(address)


def open_workers(jobs: int | None, cluster: Cluster | None, bots: Sequence[ReadyBot]) -> Workers:
    if cluster is None:
        return LocalPool(jobs or core_count())
    from arena.league.cluster.coordinator import ClusterWorkers

    if jobs is not None:
        cluster.say("Warning: --jobs is not used with --cluster, where each core plays one game.")
    return ClusterWorkers(cluster.address, bots, cluster.clock, cluster.limits, cluster.say)
