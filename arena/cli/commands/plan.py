from pathlib import Path
from typing import Annotated

import typer

from arena.cli.options import Jobs
from arena.terminal.messages import confirm, say


def register(app: typer.Typer) -> None:
    app.command()(plan)


def plan(
    league: Annotated[Path, typer.Argument(metavar="LEAGUE.toml", help="The league file.")],
    jobs: Jobs = None,
    exclude_broken: Annotated[
        bool, typer.Option("--exclude-broken", help="Plan without the bots that cannot start.")
    ] = False,
) -> None:
    """Tell the games, time and precision to expect of a league.

    It plays a short trial, and stores nothing.
    """
    from arena.league.forecast import PAID_TRIAL, forecast
    from arena.league.forecast_report import print_forecast
    from arena.league.setup import load_league
    from arena.league.warnings import about_cost
    from arena.run.pipeline import RunOptions
    from arena.terminal import wording

    setup = load_league(league)
    for cost in about_cost(setup.entries, PAID_TRIAL):
        confirm(cost)
    say("Starting the bots for a short trial.")
    schedule = f"{setup.format.name}, {wording.variant(setup.game)}, {wording.clock(setup.clock)}"
    print_forecast(setup.name, schedule, forecast(setup, RunOptions(say, jobs), exclude_broken))
