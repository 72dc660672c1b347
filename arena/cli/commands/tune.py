from pathlib import Path
from typing import Annotated

import typer

from arena.cli import options
from arena.terminal.messages import say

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
    int, typer.Option(metavar="N", min=1, help="The budget. A fifth of it tests the result.")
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


def register(app: typer.Typer) -> None:
    app.command()(tune)


def tune(
    bot: options.Bot,
    parameters: Parameters,
    games: Games = USUAL_GAMES,
    against: Against = None,
    players: options.Players = None,
    expansions: options.Expansions = None,
    move: options.Move = None,
    bank: options.Bank = None,
    clock: options.Clock = None,
    seed: options.Seed = options.DEFAULT_SEED,
    config: options.Config = None,
    out: options.NewOut = None,
    reports: Reports = None,
    jobs: options.Jobs = None,
    cluster: options.Cluster = None,
) -> None:
    """Find better values for a bot's options.

    It starts from the bot's own options, or else from the middle of each range. At the end it
    measures the tuned options against the starting ones, on new deals.
    """
    from arena.cli.commands.run import this_command
    from arena.run.pipeline import RunOptions
    from arena.tune.progress import TuneProgress
    from arena.tune.report import check_report_path, print_result, write_reports
    from arena.tune.runner import run_tune
    from arena.tune.setup import Request
    from arena.tune.tuner import Tuner

    def show_progress(tuner: Tuner, folder: Path) -> TuneProgress:
        return TuneProgress(tuner, this_command(*([] if out else ["--out", str(folder)])))

    for path in reports or []:
        check_report_path(path)
    request = Request(
        bot=bot,
        parameters=parameters,
        games=games,
        against=against or [],
        seed=seed,
        out=out,
        players=players,
        expansions=expansions,
        move=move,
        bank=bank,
        clock=clock,
        config=config,
    )
    result = run_tune(request, RunOptions(say, jobs, cluster), show_progress)
    print_result(result)
    write_reports(result, reports or [])
