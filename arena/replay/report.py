"""One game for a terminal: the board, every turn, the result and the faults."""

from collections.abc import Collection, Mapping
from itertools import groupby

from rich.console import Console
from rich.table import Table
from rich.text import Text

from arena.engine import Game
from arena.errors import BadInputError
from arena.escaping import plain, plain_lines
from arena.referee.stored_game_messages import seat_messages
from arena.replay.narration import Narration, Step, Turn, narrate
from arena.standings.types import labels
from arena.store import GameFacts, Result, Store, StoredGame
from arena.terminal import wording
from arena.terminal.board import SEAT_COLOURS, position
from arena.terminal.faults import as_seen_by, fault_lines
from arena.terminal.tables import Sheet, Trimmed, console

LINE_WIDTH = 100
NAME_WIDTH = 24

Notes = Mapping[int | None, str]  # by the index of the action


def print_replay(
    store: Store,
    number: int,
    only_round: int | None = None,
    readers: Collection[int] | None = None,
    screen: Console | None = None,
) -> None:
    """Given `readers`, it shows the notes and the faults' details of those entrants alone."""
    game = store.game(number)
    result = game.result if readers is None else as_seen_by(readers, game.result)
    if only_round is not None and not 1 <= only_round <= result.rounds:
        raise BadInputError(f"Game {number} has rounds 1 to {result.rounds}, and no {only_round}.")
    notes: Notes = {
        note.at: note.text
        for note in store.notes(number)
        if readers is None or result.seats[note.seat].entrant in readers
    }
    all_names = labels(store.entrants)
    names = [all_names[seat.entrant] for seat in result.seats]
    narration = narrate(game)
    screen = screen or console()
    screen.print(Text(plain(f"{store.league.name}, game {number}"), "bold"))
    screen.print(Text(plain(_about(game)), "dim"))
    if not store.counts(result):
        screen.print("This game does not count, since a disqualified bot played in it.")
    screen.print()
    if only_round in narration.positions:
        screen.print(Text(f"At the start of round {only_round}", "bold"))
        rules = Game(**game.settings, rules=result.rules)
        screen.print(position(rules, narration.positions[only_round], names))
    else:
        screen.print(_board(narration))
    for round_, turns in groupby(narration.turns, lambda turn: turn.round):
        if only_round in (None, round_):
            screen.print(Text(f"\nRound {round_}", "bold"))
            screen.print(turn_table(list(turns), names, notes), width=min(screen.width, LINE_WIDTH))
    if only_round in (None, result.rounds):
        cap = ", as it stood at the round limit" if result.capped else ""
        screen.print(Text(f"\nResult after {wording.count(result.rounds, 'round')}{cap}", "bold"))
        screen.print(_result(result, names), crop=False)
        for name, seat in zip(names, result.seats, strict=True):
            if seat.model:
                screen.print(Text(plain(f"{name} was served by {seat.model}")), soft_wrap=True)
    if result.faults and only_round is None:
        screen.print(Text("\nFaults", "bold"))
        for fault in result.faults:
            screen.print("\n".join(fault_lines(fault, names[fault.seat])), soft_wrap=True)


def kept_log(store: Store, number: int, seat: int) -> str:
    """With its control characters spelled out."""
    seats = len(store.game(number).result.seats)
    if not 0 <= seat < seats:
        raise BadInputError(f"This game has seats 0 to {seats - 1}, and no seat {seat}.")
    if not (logs := store.logs(number)):
        raise BadInputError(
            f"No logs were kept of game {number}. Play with --keep-logs, or with keep_logs = true "
            "in the league file."
        )
    return logs[seat] and f"{plain_lines(logs[seat])}\n"


def messages_to(store: Store, game: int, seat: int) -> list[bytes]:
    stored = store.game(game)
    options = {
        number: store.entrants[each.entrant].options
        for number, each in enumerate(stored.result.seats)
    }
    return seat_messages(
        stored.seed, store.record(game), seat, store.league.clock, options.get(seat, {})
    )


def _about(game: StoredGame) -> str:
    variant = GameFacts((game.settings["players"],), tuple(game.settings["expansions"]))
    worker = f", played on {game.worker}" if game.worker else ""
    return f"{wording.variant(variant)}, block {game.result.block}{worker}"


def _board(narration: Narration) -> Trimmed | Text:
    if not narration.board:
        return Text(plain(f"This game has no board or dice to show: {narration.why_no_board}."))
    grid = Table.grid(padding=(0, 2))
    for row in narration.board:
        grid.add_row(*(Text(place, overflow="fold") for place in row))
    return Trimmed(grid)


def turn_table(turns: list[Turn], names: list[str], notes: Notes) -> Trimmed:
    seats = [plain(f"{seat} {name}") for seat, name in enumerate(names)]
    grid = Table.grid(padding=(0, 2))
    grid.add_column(width=min(max(map(len, seats)), NAME_WIDTH), no_wrap=True)
    grid.add_column(overflow="fold")
    for turn in turns:
        grid.add_row(Text(seats[turn.seat], SEAT_COLOURS[turn.seat]), _story(turn, notes))
    return Trimmed(grid)


def _story(turn: Turn, notes: Notes) -> Text:
    clauses: list[Text] = []
    for seat, steps in groupby(turn.steps, lambda step: step.seat):
        words = (_step(step, notes) for step in steps)
        who = "" if seat == turn.seat and not clauses else f"seat {seat} "
        clauses.append(Text.assemble((who, SEAT_COLOURS[seat]), Text(", ").join(words)))
    story = Text("; ").join(clauses)
    if not turn.holdings:
        return story
    summary = "; ".join([*turn.ledger.clauses(), f"now has {turn.holdings}"])
    return Text.assemble(story, (f"\n{summary}", "dim"))


def _step(step: Step, notes: Notes) -> Text:
    words = Text(plain(step.words), "bold red" if step.is_fault else "")
    words.highlight_words(["gains a Ruby"], "bold")
    if note := notes.get(step.action):
        words.append(f" {{{' / '.join(map(plain, note.splitlines()))}}}", "italic")
    return words


def _result(game: Result, names: list[str]) -> Sheet:
    faults = {fault.seat: fault.kind for fault in game.faults}
    rows = [
        [
            str(seat.rank),
            names[index],
            *map(str, (index, seat.rubies, seat.lira, seat.goods, seat.cards)),
            wording.milliseconds(seat.think_us / 1000),
            wording.milliseconds(seat.slowest_us / 1000),
            *([faults.get(index, "")] if faults else []),
        ]
        for index, seat in sorted(enumerate(game.seats), key=lambda pair: pair[1].rank)
    ]
    headers = ["#", "Bot", "Seat", "Rubies", "Lira", "Goods", "Cards", "Time", "Slowest"]
    return Sheet(headers + ["Fault"] * bool(faults), rows, words=[1])
