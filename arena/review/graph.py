"""Every seat's chance between two turns: one point of a game's graph."""

from collections.abc import Collection

from arena.engine import State
from arena.protocol.records import final_ranks
from arena.review.judge import Judge

MOST_SCALING = 3  # of a waiting seat's chance, so that a hopeless one stays hopeless


def final_chances(state: State, faulted: Collection[int]) -> list[float]:
    ranks = final_ranks(state.ranks(), faulted)
    return _scaled([float(rank == min(ranks)) for rank in ranks], 1)


def chances_before_turn(
    judge: Judge, state: State, best: float | None, previous: int | None, faulted: Collection[int]
) -> list[float]:
    """`best` is the chance of the mover's best action, if the turn is judged."""
    seats = range(len(state.players))
    own = [
        best if seat == state.to_move and best is not None else _own(judge, state, seat)
        for seat in seats
    ]
    chances = reconciled(own, state.to_move, previous)
    rivals = [seat for seat in seats if seat not in faulted] or seats
    return _among(chances, rivals, 1)


def reconciled(own: list[float], mover: int, previous: int | None) -> list[float]:
    """Each seat's chance by its own view, made to add up to 1. The views hold different hands.

    A turn's loss and luck are by its seat's view, so the graph follows that view at both ends of
    the turn: the mover's chance stands, and the waiting seats give way before the previous one.
    """
    others = [seat for seat in range(len(own)) if seat != mover]
    waiting = [seat for seat in others if seat != previous]
    chances = list(own)
    if claimed := sum(own[seat] for seat in waiting):
        scale = (1 - sum(own) + claimed) / claimed
        for seat in waiting:
            chances[seat] *= min(max(scale, 1 / MOST_SCALING), MOST_SCALING)
    chances = _among(chances, others, 1 - own[mover])
    chances[mover] = own[mover]
    return chances


def _own(judge: Judge, state: State, seat: int) -> float:
    return judge.win_chances(state.view(seat))[seat]


def _among(chances: list[float], seats: Collection[int], total: float) -> list[float]:
    """Those seats share the total in proportion, or equally if none has a chance."""
    kept = [chance * (seat in seats) for seat, chance in enumerate(chances)]
    return _scaled(kept if any(kept) else [seat in seats for seat in range(len(kept))], total)


def _scaled(shares: list[float], total: float) -> list[float]:
    return [total * share / sum(shares) for share in shares]
