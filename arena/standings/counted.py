"""Which games count, and how. The standings, the statistics and the site's lists all ask here."""

from collections.abc import Callable
from typing import NamedTuple

from arena.protocol.records import Fault
from arena.rating.results import UNRATED
from arena.store import Result, Store


class Counted(NamedTuple):
    ranks: list[int]  # by seat; UNRATED for one that does not count
    faults: list[Fault]  # of the seats that count
    is_void: bool  # all of those faulted: they rank last, and it is not rated

    @property
    def counts(self) -> bool:
        return any(rank != UNRATED for rank in self.ranks)

    def has_won(self, seat: int) -> bool:
        return self.ranks[seat] == 1


def disqualified_in(store: Store) -> frozenset[int]:
    return frozenset(bot.id for bot in store.entrants if bot.status == "disqualified")


def counter(store: Store) -> Callable[[Result], Counted]:
    """For any stored game, also one that a disqualification took out."""
    disqualified = disqualified_in(store)
    return lambda game: counted(game, disqualified) if store.counts(game) else _not_at_all(game)


def _not_at_all(game: Result) -> Counted:
    return Counted([UNRATED] * len(game.seats), [], is_void=False)


def counted(game: Result, disqualified: frozenset[int]) -> Counted:
    """A game of `Store.results`, as if the disqualified had not been there."""
    kept = [seat for seat in game.seats if seat.entrant not in disqualified]
    if len(kept) < len(game.seats) and len({seat.entrant for seat in kept}) < 2:
        return _not_at_all(game)  # no opponent is left
    faults = [fault for fault in game.faults if game.seats[fault.seat].entrant not in disqualified]
    is_void, order = len(faults) == len(kept), sorted(seat.rank for seat in kept)
    rank_of = {rank: len(kept) if is_void else 1 + order.index(rank) for rank in order}
    ranks = [UNRATED if seat.entrant in disqualified else rank_of[seat.rank] for seat in game.seats]
    return Counted(ranks, faults, is_void)
