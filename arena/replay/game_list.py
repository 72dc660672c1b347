"""A league's games, one to a line. They are streamed, so a league of any size starts at once."""

from collections.abc import Iterator
from itertools import filterfalse

from msgspec import Struct

from arena.escaping import ascii_json, plain
from arena.protocol.records import Fault
from arena.standings.counted import counted, disqualified_in
from arena.standings.find_entrant import entrants_called
from arena.standings.types import labels
from arena.store import Result, Store
from arena.terminal.faults import as_seen_by


class ListedGame(Struct):
    game: int
    block: int
    bots: list[str]
    ranks: list[int]
    rounds: int
    capped: bool
    decisions: int
    faults: tuple[Fault, ...]
    digest: str
    rubies: list[int]
    rules: str


def select(
    store: Store,
    bot: str | None = None,
    vs: str | None = None,
    *,
    faults: bool = False,
    lost: bool = False,
    taken_out: bool = False,
) -> Iterator[Result]:
    """The games, or one bot's as its author may see them. With no bot, `faults` are anyone's."""
    games = filterfalse(store.counts, store.stored_results()) if taken_out else store.results()
    if bot is None:
        return (game for game in games if game.faults or not faults)
    own = entrants_called(store, bot)
    opponents = None if vs is None else entrants_called(store, vs)

    # As the standings count them, unless it is to see what they leave out.
    ignored = frozenset() if taken_out or own & disqualified_in(store) else disqualified_in(store)

    def matches(game: Result) -> bool:
        seats = {number for number, seat in enumerate(game.seats) if seat.entrant in own}
        against = [
            n for n, seat in enumerate(game.seats) if opponents and seat.entrant in opponents
        ]
        return (
            bool(seats)
            and (how := counted(game, ignored)).counts
            and (opponents is None or any(seats - {number} for number in against))
            and (not faults or any(fault.seat in seats for fault in game.faults))
            and not (lost and any(map(how.has_won, seats)))
        )

    return (as_seen_by(own, game) for game in games if matches(game))


def as_jsonl(store: Store, games: Iterator[Result]) -> Iterator[str]:
    names = labels(store.entrants)
    for game in games:
        yield ascii_json(
            ListedGame(
                game=game.game,
                block=game.block,
                bots=[names[seat.entrant] for seat in game.seats],
                ranks=[seat.rank for seat in game.seats],
                rounds=game.rounds,
                capped=game.capped,
                decisions=sum(seat.decisions for seat in game.seats),
                faults=game.faults,
                digest=game.digest,
                rubies=[seat.rubies for seat in game.seats],
                rules=game.rules,
            )
        )


def as_table(store: Store, games: Iterator[Result]) -> Iterator[str]:
    names = [plain(name) for name in labels(store.entrants)]
    seats = max(store.league.game.players)
    number = max(len("Rounds"), len(str(store.game_count)))
    name = max([len("Seat 0"), *(len(name) + 2 for name in names)])

    def line(figures: list[object], by_seat: list[str], notes: str) -> str:
        cells = [f"{figure:>{number}}" for figure in figures]
        cells += [cell.ljust(name) for cell in by_seat + [""] * (seats - len(by_seat))]
        return "  ".join([*cells, notes]).rstrip()

    yield line(["Game", "Block", "Rounds"], [f"Seat {seat}" for seat in range(seats)], "Notes")
    game = None
    for game in games:
        notes = [f"seat {fault.seat}: {fault.kind}" for fault in game.faults]
        yield line(
            [game.game, game.block, game.rounds],
            [f"{seat.rank} {names[seat.entrant]}" for seat in game.seats],
            ", ".join(notes + ["capped"] * game.capped),
        )
    if game is None:
        yield "No game matches."
