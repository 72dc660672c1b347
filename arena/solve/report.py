"""The result of `arena solve`, for a terminal and as JSON."""

from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from msgspec import UNSET, Struct, UnsetType
from rich.text import Text

from arena.escaping import ascii_json, plain
from arena.review.report import points
from arena.review.types import MISTAKE
from arena.solve.scoring import Attempt, Scored
from arena.terminal.messages import say
from arena.terminal.progress import Work
from arena.terminal.tables import Sheet, console
from arena.terminal.wording import count, percent

MOST_LISTED = 10
LEGEND = f"""Loss is in points: a point is 1% of a win.
An answer that loses less than {100 * MISTAKE:g} solves its position."""


class Solution(NamedTuple):
    file: Path
    judge: str
    names: list[str]
    scored: list[Scored]

    def attempts(self, bot: int) -> list[Attempt]:
        return [each.attempts[bot] for each in self.scored]

    def where(self, *solved: bool) -> list[Scored]:
        """The positions that each bot solved, or did not."""
        return [s for s in self.scored if tuple(a.is_solved for a in s.attempts) == solved]


class Solver(Struct):
    name: str
    solved: int
    loss: float
    faults: int


class SolveReport(Struct):
    positions: int
    judge: str
    bots: list[Solver]
    fixed: list[int] | UnsetType = UNSET
    broken: list[int] | UnsetType = UNSET


class Judging(Work):
    def __init__(self, positions: int) -> None:
        self.total = positions

    def status(self) -> str:
        return f"{self.done:,}/{count(self.total, 'position')} judged"


def warn_of_faults(solution: Solution) -> None:
    for bot, name in enumerate(solution.names):
        if faulty := [each for each in solution.scored if each.attempts[bot].answer.fault]:
            line, fault = faulty[0].problem.line, faulty[0].attempts[bot].answer.fault
            say(
                f'Warning: "{name}" faulted in {count(len(faulty), "position")}. '
                f"At line {line} it {fault.rstrip('.')}."
            )


def as_json(solution: Solution) -> str:
    report = SolveReport(len(solution.scored), solution.judge, _totals(solution))
    if len(solution.names) == 2:
        report.fixed = [each.problem.line for each in solution.where(True, False)]
        report.broken = [each.problem.line for each in solution.where(False, True)]
    return ascii_json(report, indent=2)


def _totals(solution: Solution) -> list[Solver]:
    return [
        Solver(
            name=name,
            solved=sum(attempt.is_solved for attempt in solution.attempts(bot)),
            loss=fmean(attempt.loss for attempt in solution.attempts(bot)),
            faults=sum(attempt.answer.action is None for attempt in solution.attempts(bot)),
        )
        for bot, name in enumerate(solution.names)
    ]


def print_solution(solution: Solution) -> None:
    screen, positions = console(), len(solution.scored)
    title = f"{solution.file}: {count(positions, 'position')}, judged by {solution.judge}"
    screen.print(Text(plain(title), "bold"))
    screen.print(Text(LEGEND, "dim"))
    rows = [
        [
            bot.name,
            f"{bot.solved:,}",
            percent(bot.solved / positions),
            points(bot.loss),
            f"{bot.faults:,}",
        ]
        for bot in _totals(solution)
    ]
    screen.print(Sheet(["Bot", "Solved", "Share", "Mean loss", "Faults"], rows, words=[0]))
    match solution.names:
        case [_]:
            _print_positions("Not solved", solution.where(False), solution.names)
        case [first, second]:
            _print_positions(
                f"Fixed (only {first} solves)", solution.where(True, False), solution.names
            )
            _print_positions(
                f"Broken (only {second} solves)", solution.where(False, True), solution.names
            )


def _print_positions(title: str, positions: list[Scored], names: list[str]) -> None:
    screen, more = console(), len(positions) > MOST_LISTED
    heading = f"{title}: {len(positions):,}{f'. The {MOST_LISTED} costliest' * more}"
    screen.print(Text(f"\n{plain(heading)}", "bold"))
    costliest = sorted(positions, key=lambda each: -max(a.loss for a in each.attempts))
    if rows := [_row(each) for each in costliest[:MOST_LISTED]]:
        headers = ["Line", "Game", "Round", "Seat", *names, "Best"]
        screen.print(Sheet(headers, rows, words=range(4, len(headers))))


def _row(scored: Scored) -> list[str]:
    line, decision, _ = scored.problem
    where = (line, decision.game, decision.request.view["round"], decision.seat)
    answers = (f"{a.answer.action or 'a fault'} ({points(-a.loss)})" for a in scored.attempts)
    return [*map(str, where), *answers, scored.best]
