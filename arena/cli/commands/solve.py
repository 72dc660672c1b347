from pathlib import Path
from typing import Annotated

import typer

from arena.cli import options
from arena.config.flags import Flags


@options.shared(
    move=options.Move, bank=options.Bank, clock=options.Clock, **options.JUDGING, yes=options.Yes
)
def solve(
    flags: Flags,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A .jsonl from `arena export`.")],
    bots: Annotated[list[str], typer.Argument(metavar="BOT", help=options.BOT_HELP)],
    judge: options.Judge = None,
    style: options.Format = "table",
) -> None:
    """Ask bots exported positions, and score their answers."""
    from arena.solve import report, runner

    solution = runner.solve(file, bots, judge, flags)
    report.warn_of_faults(solution)
    if style == "json":
        print(report.as_json(solution))
    else:
        report.print_solution(solution)
