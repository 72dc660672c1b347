"""Every schedule format. A new one is its module, and a row in `FORMATS`."""

from collections.abc import Callable, Iterator

from msgspec import Struct

from arena.errors import BadInputError
from arena.schedule.adaptive import adaptive_tables
from arena.schedule.catch_up import catch_up_tables
from arena.schedule.make_up import make_up_tables
from arena.schedule.round_robin import (
    gauntlet_length,
    gauntlet_tables,
    round_robin_length,
    round_robin_tables,
)
from arena.schedule.sampled import sampled_tables
from arena.schedule.tables import History, Table
from arena.store import Stage, Store
from arena.suggestions import suggest


class Format(Struct, frozen=True):
    name: str
    tables: Callable[[Stage, str, History, int], Iterator[Table | None]]
    pass_length: Callable[[Stage], int] | None = None  # if it plays every table once in each pass
    has_challenger: bool = False  # the first of the field sits at every table
    seats_all_equally: bool = False  # even if that puts one owner's entries at one table
    without_results: "Format | None" = None  # its stand-in for a dry run, if it reads results


ROUND_ROBIN = Format("round-robin", round_robin_tables, round_robin_length)
GAUNTLET = Format("gauntlet", gauntlet_tables, gauntlet_length, has_challenger=True)
SAMPLED = Format("sampled", sampled_tables, seats_all_equally=True)
ADAPTIVE = Format("adaptive", adaptive_tables, without_results=SAMPLED)

METHOD = 1  # the only `Stage.method` so far
FORMATS = {each.name: each for each in (ROUND_ROBIN, GAUNTLET, SAMPLED, ADAPTIVE)}


def format_named(name: str) -> Format:
    """A results folder from a later release may name a format that this one lacks."""
    if name not in FORMATS:
        raise BadInputError(f'There is no schedule format "{name}". {suggest(name, FORMATS)}')
    return FORMATS[name]


def require_known_methods(store: Store) -> None:
    """A later release may draw its tables in a way that this one cannot repeat."""
    for stage in store.stages:
        if stage.method != METHOD:
            raise BadInputError(
                f"{store.folder}: the schedule from block {stage.first_block} on was drawn by "
                f"method {stage.method}, which this version lacks. Upgrade the arena."
            )


def tables(stage: Stage, seed: str, history: History, start: int) -> Iterator[Table | None]:
    """The tables from block `start` on, without end. None asks for more blocks in `history`."""
    chosen = format_named(stage.format)
    if chosen.pass_length is None and len(stage.field) <= min(stage.sizes):
        chosen = ROUND_ROBIN  # everyone sits at every table, so there is nothing to choose
    if chosen.pass_length is None and stage.late:
        return catch_up_tables(stage, seed, history, start)
    if chosen.pass_length is None and stage.owed:
        return make_up_tables(stage, seed, start)
    return chosen.tables(stage, seed, history, start)
