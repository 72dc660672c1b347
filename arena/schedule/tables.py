"""Tables, and what every format needs to know of them."""

import itertools
from collections.abc import Iterator, Sequence
from typing import Protocol

from arena.store import Result, Stage

Table = tuple[int, ...]  # entrants, in no particular order; one may be there twice


class History(Protocol):
    """The blocks played so far: a `Store`, or a simulation of one."""

    @property
    def block_count(self) -> int: ...

    def stored_blocks(self, start: int = 0) -> Iterator[list[Result]]: ...


def spans(stages: Sequence[Stage], end: int) -> Iterator[tuple[Stage, range]]:
    """Each stage that begins before block `end`, with its blocks up to there."""
    begun = [stage for stage in stages if stage.first_block < end]
    stops = [stage.first_block for stage in begun[1:]] + [end]
    for stage, stop in zip(begun, stops, strict=False):
        yield stage, range(stage.first_block, stop)


def stored_tables(history: History, blocks: range) -> Iterator[Table]:
    if not blocks:
        return
    for games in itertools.islice(history.stored_blocks(), blocks.start, blocks.stop):
        yield tuple(seat.entrant for seat in games[0].seats)


def teams(stage: Stage) -> dict[int, int]:
    """For each entrant, a number that it shares with its owner's other entries and no others."""
    first: dict[str, int] = {}
    return {
        entrant: entrant if owner is None else first.setdefault(owner.casefold(), entrant)
        for entrant, owner in zip(stage.field, stage.owners, strict=True)
    }


def table_size(stage: Stage, block: int) -> int:
    """Mixed sizes take turns."""
    return stage.sizes[(block - stage.first_block) % len(stage.sizes)]
