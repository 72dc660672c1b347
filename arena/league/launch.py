"""Choosing where blocks are played."""

from collections.abc import Sequence

from arena.errors import BadInputError
from arena.league.pool import LocalPool
from arena.league.roster import ReadyBot
from arena.league.workers import Workers
from arena.referee.linux import usable_cores


def open_workers(jobs: int | None, cluster: str | None, bots: Sequence[ReadyBot]) -> Workers:
    if cluster is not None:
        raise BadInputError("This build cannot play on a cluster yet.")
    return LocalPool(jobs or len(usable_cores()))
