"""A fault with all that was kept of it, for whoever has to find the cause or answer for it."""

from collections.abc import Collection, Iterator

from msgspec.structs import replace

from arena.escaping import plain, plain_lines
from arena.protocol.records import Fault
from arena.store import Result

REQUEST_SHOWN = 400
DECISIONS_SHOWN = 5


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
    if fault.times_us:
        yield from _timing(fault)
    if request := fault.request.strip():
        cut = "..." if len(request) > REQUEST_SHOWN else ""
        yield f"  Last request: {plain(request[:REQUEST_SHOWN])}{cut}"
    if fault.stderr.strip():
        yield "  End of its stderr:"
        yield from (f"    {line}" for line in plain_lines(fault.stderr).split("\n"))
    else:
        yield "  Its stderr was empty."


def timing_rows(fault: Fault) -> list[list[str]]:
    """Of a timeout: each decision's number, its time, and the bank before it."""
    decisions = enumerate(zip(fault.times_us, fault.banks_ms, strict=False), 1)
    return [[str(n), f"{time / 1000:,.1f} ms", f"{bank:,} ms"] for n, (time, bank) in decisions]


def _timing(fault: Fault) -> Iterator[str]:
    yield plain(f"  Processor: {fault.processor}")
    for number, time, bank in timing_rows(fault)[-DECISIONS_SHOWN:]:
        yield f"  Decision {number} took {time}, with {bank} in the bank"
