"""Making up the games that a disqualification took out of the other entrants' records."""

import itertools
from collections import Counter
from collections.abc import Iterator

from arena.schedule.seating import shuffled, stream
from arena.schedule.tables import Table, table_size, teams
from arena.store import Stage


def make_up_tables(stage: Stage, seed: str, start: int) -> Iterator[Table]:
    return itertools.islice(_tables(stage, seed), start - stage.first_block, None)


def _tables(stage: Stage, seed: str) -> Iterator[Table]:
    """Those who are owed most sit first, apart from their owners' others."""
    owed, team = dict(zip(stage.field, stage.owed, strict=True)), teams(stage)
    met = Counter[tuple[int, int]]()
    table: list[int] = []

    def precedence(entrant: int) -> tuple[bool, int, int]:
        has_mate = any(team[entrant] == team[other] for other in table)
        return has_mate, -owed[entrant], sum(met[entrant, other] ** 2 for other in table)

    for block in itertools.count(stage.first_block):
        size, waiting = (
            table_size(stage, block),
            shuffled(stage.field, stream(seed, "table", block)),
        )
        table.clear()
        while waiting and len(table) < size:
            table.append(min(waiting, key=precedence))
            waiting.remove(table[-1])
        met.update(itertools.permutations(table, 2))
        for entrant in table:
            owed[entrant] -= size
        yield tuple(itertools.islice(itertools.cycle(table), size))
