from pathlib import Path
from typing import Annotated

import typer

from arena.cli import options
from arena.config.flags import Flags

USUAL_GAMES = 4000

Parameters = Annotated[
    list[str],
    typer.Option(
        "--param",
        metavar="NAME=LOW..HIGH",
        help="An option to tune; may be repeated. Whole-number bounds mean a whole number. "
        "Add :log for a log scale.",
    ),
]
Games = Annotated[
    int,
    typer.Option(metavar="N", min=1, help="The budget of games. A fifth of it tests the result."),
]
Against = Annotated[
    list[str] | None,
    typer.Option(metavar="BOT", help="Play this bot instead of itself; may be repeated."),
]
Reports = Annotated[
    list[Path] | None,
    typer.Option(
        "--report", metavar="FILE", help="Write a .json, or a .png or .svg plot; may be repeated."
    ),
]


@options.shared(
    **options.CONDITIONS | {"seed": options.NewSeed}, out=options.NewOut, **options.WORKERS
)
def tune(
    flags: Flags,
    bot: options.Bot,
    parameters: Parameters,
    games: Games = USUAL_GAMES,
    against: Against = None,
    reports: Reports = None,
) -> None:
    """Find better values for a bot's options.

    It starts from the bot's own options, or else from the middle of each range. By default it
    plays at two seats.
    """
    from arena.tune.report import check_report_path, print_result, write_reports
    from arena.tune.runner import run_tune
    from arena.tune.setup import load_setup

    for path in reports or []:
        check_report_path(path)
    result = run_tune(load_setup(bot, parameters, games, against or [], flags))
    print_result(result)
    write_reports(result, reports or [])
