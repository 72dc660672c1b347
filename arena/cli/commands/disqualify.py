from typing import Annotated

import typer

from arena.cli.options import ResultsDir
from arena.errors import BadInputError
from arena.terminal.messages import say


def disqualify(
    folder: ResultsDir,
    bot: Annotated[str, typer.Argument(metavar="BOT", help="Its name in the league.")],
    reason: Annotated[str, typer.Option(metavar="TEXT", help="Shown with the standings.")] = "",
    keep_games: Annotated[
        bool, typer.Option("--keep-games", help="Keep counting its games for the other bots.")
    ] = False,
    undo: Annotated[bool, typer.Option("--undo", help="Give the bot its place back.")] = False,
) -> None:
    """Take a bot and its games out of the results. No game is deleted."""
    from arena.league import admin

    if bool(reason.strip()) == undo:
        raise BadInputError('Give either --reason "why", which is published, or --undo.')
    if undo and keep_games:
        raise BadInputError("--undo gives the bot all its games back, so it takes no --keep-games.")
    if undo:
        admin.reinstate(folder, bot)
        say(f'"{bot}" is reinstated. If it has missed blocks, `arena run` lets it catch up.')
    else:
        outcome = admin.disqualify(folder, bot, reason, keep_games)
        say(f'"{bot}" is disqualified. {outcome}')
