"""What is kept of a game. Ranks, scores and action names can be read without the engine."""

from collections.abc import Collection, Sequence
from typing import Literal

from msgspec import Struct

from arena.engine.views import Settings
from arena.protocol.jobs import ClockKind

FaultKind = Literal["startup", "crash", "timeout", "protocol", "illegal", "memory"]
MODEL_COUNTERS = ("tokens", "retries", "fallbacks")  # the counters that the standings show


class Fault(Struct, frozen=True):
    seat: int
    kind: FaultKind
    detail: str  # what happened, with the exit status or the answer given
    stderr: str  # its last 4 KB
    request: str = ""  # the last message that the bot was sent
    at: int = 0  # how many actions had been played; the substitute played the seat's later ones
    # Of a timeout: for each of the seat's decisions, the time charged and the bank before it.
    times_us: tuple[int, ...] = ()
    banks_ms: tuple[int, ...] = ()
    processor: str = ""


class Note(Struct, frozen=True):
    """What a bot said of one of its decisions."""

    seat: int
    at: int  # the index of the action
    text: str


class SeatClock(Struct, frozen=True):
    """What a seat was told of its time, if that was not just the league's clock and a full bank."""

    seat: int
    kind: ClockKind
    move_ms: int
    bank_ms: int
    banks_ms: tuple[int, ...]  # in each request, if it ever drew on the bank


class SeatResult(Struct, frozen=True):
    bot: str
    version: str
    rank: int  # 1 plus the seats ahead; a bot that faulted ranks last
    rubies: int
    lira: int
    goods: int
    cards: int
    rubies_from: dict[str, int]  # by the `source` of the engine's ruby events
    decisions: int  # `act` requests sent
    think_us: int  # charged time over the whole game
    slowest_us: int
    counters: dict[str, int] = {}  # the bot's own, summed over its answers
    model: str = ""  # the language model that answered last, as its endpoint names it


class GameRecord(Struct, frozen=True):
    seats: tuple[SeatResult, ...]
    settings: Settings  # with the layout as it was dealt
    rules: str  # the version that it was played under
    rounds: int
    capped: bool
    actions: tuple[tuple[int, int, str], ...]  # round, seat and name; forced ones too
    faults: tuple[Fault, ...]
    digest: str
    notes: tuple[Note, ...] = ()  # in the order of the actions
    logs: tuple[str, ...] = ()  # stderr by seat, if logs were kept
    clocks: tuple[SeatClock, ...] = ()


class BlockRecord(Struct, frozen=True):
    block: int
    seed: str  # the job's; the deal and the bots' seeds derive from it
    games: tuple[GameRecord, ...]  # in the order of the job's seatings
    worker: str = ""
    factor: float | None = None  # that its clocks were scaled by

    @property
    def number(self) -> int:
        return self.block


def final_ranks(board_ranks: Sequence[int], faulted: Collection[int]) -> list[int]:
    """The engine's ranks, with the seats that faulted moved to a shared last place."""
    finishers = [rank for seat, rank in enumerate(board_ranks) if seat not in faulted]
    if not finishers:  # nobody has won
        return [len(board_ranks)] * len(board_ranks)
    return [
        1 + sum(seat in faulted or other < rank for other in finishers)
        for seat, rank in enumerate(board_ranks)
    ]
