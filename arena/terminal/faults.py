"""A fault with all that was kept of it, for whoever has to find the cause or answer for it."""

from collections.abc import Collection, Iterator

from msgspec.structs import replace

from arena.escaping import plain, plain_lines
from arena.protocol.records import Fault
from arena.store import Result

REQUEST_SHOWN = 400


def as_seen_by(entrants: Collection[int], game: Result) -> Result:
    """The others' faults keep their seat, kind and moment. The rest may quote their output."""
    faults = tuple(
        fault
        if game.seats[fault.seat].entrant in entrants
        else Fault(fault.seat, fault.kind, detail="", stderr="", at=fault.at)
        for fault in game.faults
    )
    return replace(game, faults=faults)


def fault_lines(fault: Fault, bot: str) -> Iterator[str]:
    if not fault.detail:  # another's, as `as_seen_by` leaves it
        yield plain(f"{bot} in seat {fault.seat}, {fault.kind}")
        return
    yield plain(f"{bot} in seat {fault.seat}, {fault.kind}: {fault.detail}")
    if request := fault.request.strip():
        cut = "..." if len(request) > REQUEST_SHOWN else ""
        yield f"  Last request: {plain(request[:REQUEST_SHOWN])}{cut}"
    if fault.stderr.strip():
        yield "  End of its stderr:"
        yield from (f"    {line}" for line in plain_lines(fault.stderr).split("\n"))
    else:
        yield "  Its stderr was empty."
