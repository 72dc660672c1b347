"""What a league owes the entrants whose games went out with a disqualified bot's."""

import itertools
from collections import Counter
from collections.abc import Sequence

from arena.schedule.formats import format_named
from arena.schedule.tables import spans
from arena.store import Store


def taken_out_of_the_field(store: Store) -> tuple[int, ...]:
    """Disqualifying an entry that never played changes no schedule."""
    fielded = {bot for stage, _ in spans(store.stages, store.block_count) for bot in stage.field}
    return tuple(sorted(store.taken_out & fielded))


def games_owed(
    store: Store, field: Sequence[int], without: Sequence[int], block: int
) -> tuple[int, ...]:
    """For each of `field`: the games that it lost before `block`, less those made up by then."""
    owed, out = Counter[int](), set(without)
    stored = store.stored_blocks()
    for stage, blocks in spans(store.stages, block if out else 0):
        for games in itertools.islice(stored, len(blocks)):
            table = {seat.entrant for seat in games[0].seats}
            is_lost, is_made_up = not out.isdisjoint(table), bool(stage.owed)
            owed.update(dict.fromkeys(table, len(games) * (is_lost - is_made_up)))
    return tuple(max(owed[entrant], 0) for entrant in field)


def has_games_to_make_up(store: Store) -> bool:
    field = [entrant.id for entrant in store.entrants if entrant.ranked]
    if len(field) < 2 or not (without := taken_out_of_the_field(store)):
        return False
    *_, (last, played) = spans(store.stages, store.block_count)
    if format_named(last.format).has_challenger and last.field[0] in without:
        return False  # the gauntlet is over
    if last.owed and last.without == without and len(played) < last.blocks:
        return True
    return any(games_owed(store, field, without, store.block_count))
