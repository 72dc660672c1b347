from pathlib import Path
from typing import Annotated

import typer

from arena.cli import options
from arena.config.flags import Flags


@options.shared(**options.CONDITIONS, jobs=options.Jobs, yes=options.Yes)
def check(
    flags: Flags,
    bot: Annotated[str | None, typer.Argument(metavar="BOT", help=options.BOT_HELP)] = None,
    league: Annotated[
        Path | None,
        typer.Option(
            metavar="LEAGUE.toml",
            help="Use its game, clocks, limits and packages. With no BOT, check all its entries.",
        ),
    ] = None,
    output_format: options.Format = "table",
) -> None:
    """Test a bot, or all of a league's entries.

    A bot plays a whole game and some short ones, and is asked every kind of decision.
    A fault exits with 5; all else is a warning. By default it covers every table size and
    expansion.
    """
    from arena.check.runner import run_check

    run_check(bot, league, output_format == "json", flags)
