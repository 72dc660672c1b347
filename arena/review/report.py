"""Reviews for a terminal. The tables are in points: a point is 1% of a win."""

import shlex
from collections.abc import Collection, Iterator

from rich.console import Console
from rich.text import Text

from arena.errors import IncompleteError
from arena.escaping import plain
from arena.review.summary import BotSummary, Summary
from arena.review.types import BLUNDER, MISTAKE, Review, Slip, TurnReview, slips, worst
from arena.standings.types import labels
from arena.store import Store
from arena.terminal.tables import Cell, Sheet, console, fact_list
from arena.terminal.wording import count

SIGNS = {None: "", "mistake": "?", "blunder": "??"}
STYLES = {None: "", "mistake": "yellow", "blunder": "bold red"}
KINDS_FOR_ONE, KINDS_FOR_EACH = 8, 3
UNITS = "Loss and luck are in points: a point is 1% of a win."
MEANS = """They are means for a turn, with 95% intervals. A bot that is far behind has little
to lose, so compare bots by Adjusted: the loss scaled to an even game."""
ACCOUNTS = """The seat's chance before the turn, plus its choices, its luck and the judge's
revised estimate, is its chance after it."""
SWING = "{0}% to {4}%: choices {1}, luck {2}, revised estimate {3}"
MARKS = f"A mistake (?) loses {100 * MISTAKE:g} points or more, a blunder (??) {100 * BLUNDER:g}."


def points(share: float, digits: int = 1, signed: bool = False) -> str:
    return format(100 * share, f"{'+' * signed}z.{digits}f")


def require_no_problems(problems: dict[int, str]) -> None:
    if problems:
        games, (first, problem) = count(len(problems), "game"), min(problems.items())
        raise IncompleteError(f"{games} cannot be reviewed. The first is {first}: {problem}.")


def print_game(store: Store, review: Review, entrants: Collection[int]) -> None:
    """The turns shown are those of `entrants`."""
    screen, all_names = console(), labels(store.entrants)
    ranks = [seat.rank for seat in store.game(review.number).result.seats]
    title = f"{store.league.name}, game {review.number}, judged by {review.judge}"
    _heading(screen, plain(title), f"{UNITS}\n{MARKS}")
    names = [all_names[entrant] for entrant in review.entrants]
    screen.print(_seats(review, names, ranks), crop=False)
    _heading(screen, "\nTurns", ACCOUNTS)
    screen.print(_turns(review, entrants), crop=False)
    _print_worst(screen, store, [slip for slip in slips(review) if slip.entrant in entrants])


def _seats(review: Review, names: list[str], ranks: list[int]) -> Sheet:
    rows = []
    for seat, (name, rank) in enumerate(zip(names, ranks, strict=True)):
        own = [turn for turn in review.turns if turn.seat == seat]
        marks = [turn.mark for turn in own]
        loss, luck = sum(turn.loss for turn in own), sum(turn.luck for turn in own)
        figures = (rank, points(loss), points(luck, signed=True))
        counts = (marks.count("mistake"), marks.count("blunder"))
        rows.append([str(seat), name, *map(str, figures + counts)])
    return Sheet(["Seat", "Bot", "Rank", "Loss", "Luck", "Mistakes", "Blunders"], rows, words=[1])


def _turns(review: Review, entrants: Collection[int]) -> Sheet:
    rows: list[list[str | Cell]] = [
        [
            str(turn.round),
            str(turn.seat),
            *_account(turn),
            " ".join(f"{_whole_points(chance):3}" for chance in turn.win),
            Cell(SIGNS[turn.mark] if turn.judged else "not judged", STYLES[turn.mark]),
        ]
        for turn in review.turns
        if review.entrants[turn.seat] in entrants
    ]
    headers = ["Round", "Seat", "Before", "Choices", "Luck", "Revised", "After", "All seats", ""]
    return Sheet(headers, rows, words=[len(headers) - 1])


def swing(turn: TurnReview) -> str:
    return SWING.format(*_account(turn))


def _account(turn: TurnReview) -> list[str]:
    before, *changes, after = turn.account
    return [points(before), *(points(change, signed=True) for change in changes), points(after)]


def _whole_points(chance: float) -> int:
    """Only a certainty is 100."""
    return 100 if chance == 1 else min(round(100 * chance), 99)


def print_summary(store: Store, judge: str, summary: Summary) -> None:
    screen, names, bots = console(), labels(store.entrants), summary.bots
    title = f"{store.league.name}: {count(summary.games, 'game')}, judged by {judge}"
    _heading(screen, plain(title), f"{UNITS}\n{MEANS}\n{MARKS}")
    if not bots:
        return
    headers = ["Bot", "Games", "Loss", "±", "Adjusted", "±", "Luck", "±", "Mistakes", "Blunders"]
    rows = [[names[entrant], *_figures(bot)] for entrant, bot in bots.items()]
    screen.print(Sheet(headers, rows, words=[0]), crop=False)
    _heading(screen, "\nWhere most is lost", "By the Place whose action the turn used.")
    most = KINDS_FOR_ONE if len(bots) == 1 else KINDS_FOR_EACH
    rows = [row for entrant, bot in bots.items() for row in _kinds(names[entrant], bot, most)]
    headers = ["Bot", "Kind of turn", "Turns", "Loss", "Share of its loss"]
    screen.print(Sheet(headers, rows, words=[0, 1]), crop=False)
    _print_worst(screen, store, [slip for bot in bots.values() for slip in bot.worst])


def _figures(bot: BotSummary) -> Iterator[str]:
    turns = sum(bot.turns)
    yield f"{len(bot.turns):,}"
    for mean, signed in ((bot.loss, False), (bot.even_loss, False), (bot.luck, True)):
        yield points(mean.value, 2, signed)
        yield "" if mean.margin is None else points(mean.margin, 2)
    yield from (f"{bot.marks[mark] / turns:.1%}" for mark in ("mistake", "blunder"))


def _kinds(name: str, bot: BotSummary, most: int) -> Iterator[list[str]]:
    kinds = [kind for kind in bot.kinds if kind.loss]
    total = sum(kind.loss for kind in kinds)
    for place, kind in enumerate(kinds[:most]):
        mean, share = points(kind.loss / kind.turns, 2), f"{kind.loss / total:.0%}"
        yield ["" if place else name, kind.name, f"{kind.turns:,}", mean, share]


def _print_worst(screen: Console, store: Store, candidates: list[Slip]) -> None:
    if not candidates:
        screen.print("\nNo turn lost as much as a point.")
        return
    folder = f"./{store.folder}" if str(store.folder).startswith("-") else str(store.folder)
    export = f"arena export {shlex.quote(folder)} --mistakes --out mistakes.jsonl"
    hint = plain(f"To keep every marked turn for `arena solve`, run: {export}")
    _heading(screen, "\nWorst turns", hint)
    names = labels(store.entrants)
    for slip in worst(candidates):
        turn, advice = slip.turn, slip.advice
        where = f"Game {slip.game}, round {turn.round}, seat {turn.seat} ({names[slip.entrant]})"
        cost = f"loses {points(turn.loss)} points{f', a {turn.mark}' if turn.mark else ''}"
        screen.print(Text(f"\n{plain(where)}: {cost}", STYLES[turn.mark]))
        facts = [("  Played", advice.played_words), ("  Better", advice.better_words)]
        screen.print(fact_list([*facts, ("  Chance", swing(turn))]))


def _heading(screen: Console, title: str, legend: str) -> None:
    screen.print(Text(title, "bold"))
    screen.print(Text(legend, "dim"))
