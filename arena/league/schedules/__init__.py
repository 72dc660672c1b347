"""Who sits at each block's table.

A schedule depends only on its stage, the seed and the blocks stored before, so it can be picked up
at any block and checked after the event. A change to what any of them draws needs a new
`Stage.method`, with the old one kept for the leagues that used it.
"""

from collections.abc import Iterator

from arena.league.schedules.adaptive import adaptive_tables
from arena.league.schedules.common import History, Table
from arena.league.schedules.passes import pass_length, tables_in_passes
from arena.league.schedules.sampled import sampled_tables
from arena.store import Stage

__all__ = ["IN_PASSES", "History", "Table", "pass_length", "tables"]

IN_PASSES = ("round-robin", "gauntlet")


def tables(stage: Stage, seed: str, history: History, start: int) -> Iterator[Table | None]:
    """The tables from block `start` on, without end. None asks for more blocks in `history`."""
    if stage.format in IN_PASSES or len(stage.field) <= min(stage.sizes):
        return tables_in_passes(stage, seed, start)
    if stage.format == "sampled":
        return sampled_tables(stage, seed, history, start)
    return adaptive_tables(stage, seed, history, start)
