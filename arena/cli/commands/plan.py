from pathlib import Path
from typing import Annotated

import typer

from arena.cli import options
from arena.config.flags import Flags


@options.shared(jobs=options.Jobs, yes=options.Yes)
def plan(
    flags: Flags,
    league: Annotated[Path, typer.Argument(metavar="LEAGUE.toml", help="The league file.")],
    exclude_broken: Annotated[
        bool, typer.Option("--exclude-broken", help="Plan without the bots that cannot start.")
    ] = False,
) -> None:
    """Tell the games, time and precision to expect of a league.

    It plays a short trial, and stores nothing.
    """
    from arena.league.forecast import forecast
    from arena.league.forecast_report import print_forecast
    from arena.league.setup import load_league
    from arena.terminal import wording

    setup = load_league(league, flags)
    schedule = f"{setup.format.name}, {wording.variant(setup.game)}, {wording.clock(setup.clock)}"
    print_forecast(setup.name, schedule, forecast(setup, exclude_broken))
