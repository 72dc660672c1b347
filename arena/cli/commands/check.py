from pathlib import Path
from typing import Annotated, Literal

import typer

from arena.cli import options


def register(app: typer.Typer) -> None:
    app.command()(check)


def check(
    bot: Annotated[str | None, typer.Argument(metavar="BOT", help=options.BOT_HELP)] = None,
    league: Annotated[
        Path | None,
        typer.Option(
            metavar="LEAGUE.toml",
            help="Use its game, clocks, limits and packages. With no BOT, check all its entries.",
        ),
    ] = None,
    sandbox: Annotated[
        bool, typer.Option("--sandbox", help="Build and run it confined, as an event would.")
    ] = False,
    no_sandbox: Annotated[
        bool, typer.Option("--no-sandbox", help="Run your own BOT free, whatever the file says.")
    ] = False,
    output_format: Annotated[
        Literal["table", "json"], typer.Option("--format", case_sensitive=False)
    ] = "table",
    players: options.Players = None,
    expansions: options.Expansions = None,
    move: options.Move = None,
    bank: options.Bank = None,
    clock: options.Clock = None,
    seed: options.Seed = options.DEFAULT_SEED,
    config: options.Config = None,
    jobs: options.Jobs = None,
) -> None:
    """Test a bot, or all of a league's entries.

    A bot plays a whole game and some short ones, and is asked every kind of decision.
    A fault exits with 5; all else is a warning.
    """
    from arena.check.runner import Request, run_check

    request = Request(
        bot=bot,
        league=league,
        sandbox=sandbox,
        no_sandbox=no_sandbox,
        as_json=output_format == "json",
        seed=seed,
        jobs=jobs,
        players=players,
        expansions=expansions,
        move=move,
        bank=bank,
        clock=clock,
        config=config,
    )
    run_check(request)
