from typing import Annotated

import typer

from arena.cli import options
from arena.config.flags import Flags

USUAL_GAMES = 100


@options.shared(
    **options.CONDITIONS | {"seed": options.NewSeed},
    out=options.NewOut,
    keep_logs=options.KeepLogs,
    **options.WORKERS,
)
def match(
    flags: Flags,
    bots: Annotated[list[str], typer.Argument(metavar="BOT", help=options.BOT_HELP)],
    games: Annotated[
        int, typer.Option(metavar="N", min=1, help="Games to play, rounded up to whole blocks.")
    ] = USUAL_GAMES,
) -> None:
    """Play two or more bots against each other, with no league file.

    By default there is a seat for each bot, up to four.
    """
    from arena.cli.commands.run import show_results
    from arena.league.match import load_match
    from arena.league.runner import run_league

    show_results(run_league(load_match(bots, games, flags)))
