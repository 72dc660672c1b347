"""Who won a game, and by what."""

from typing import NamedTuple

from arena.store import Result
from arena.terminal.wording import count

TIE_BREAKS = {"lira": "Lira", "goods": "goods", "cards": "Bonus cards"}


class Verdict(NamedTuple):
    winners: list[int]  # seats
    words: str  # what follows their names


def verdict_of(game: Result) -> Verdict:
    faulted = {fault.seat for fault in game.faults}
    if len(faulted) == len(game.seats):
        return Verdict([], "Nobody wins: every seat faulted.")
    winners = [number for number, seat in enumerate(game.seats) if seat.rank == 1]
    words = _margin(game, winners, faulted)
    if game.capped:
        words += ", at the round limit"
    best = game.seats[winners[0]].rubies
    if any(game.seats[seat].rubies >= best for seat in faulted):
        words += ". A seat that faulted ranks last"
    return Verdict(winners, f"{words}.")


def _margin(game: Result, winners: list[int], faulted: set[int]) -> str:
    winner = game.seats[winners[0]]
    rubies = "1 Ruby" if winner.rubies == 1 else f"{winner.rubies} Rubies"
    if len(winners) > 1:
        return f"share the win with {rubies} each, level on every tie-break"
    rivals = [seat for number, seat in enumerate(game.seats) if number not in {*winners, *faulted}]
    if not rivals:
        return f"wins, as {count(len(faulted), 'opponent')} faulted"
    second = min(rivals, key=lambda seat: seat.rank)
    if winner.rubies == second.rubies:
        for field, name in TIE_BREAKS.items():
            own, other = getattr(winner, field), getattr(second, field)
            if own != other:
                return f"wins on {name}, {own} to {other}, after a tie at {rubies}"
    return f"wins with {rubies} to {second.rubies}"
