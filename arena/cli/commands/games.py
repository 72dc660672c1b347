from typing import Annotated, Literal

import typer

from arena.cli.options import ResultsDir
from arena.errors import BadInputError
from arena.terminal.streams import while_read


def games(
    folder: ResultsDir,
    style: Annotated[
        Literal["table", "jsonl"],
        typer.Option("--format", case_sensitive=False, help="How to print the games."),
    ] = "table",
    bot: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help="Only this bot's games, without other bots' private data."
        ),
    ] = None,
    vs: Annotated[
        str | None, typer.Option(metavar="NAME", help="With --bot: only against this one.")
    ] = None,
    lost: Annotated[
        bool, typer.Option("--lost", help="With --bot: only games that it did not win.")
    ] = False,
    faults: Annotated[
        bool, typer.Option("--faults", help="Only games with a fault; with --bot, its own.")
    ] = False,
    taken_out: Annotated[
        bool, typer.Option("--taken-out", help="Instead, games that a disqualification took out.")
    ] = False,
) -> None:
    """List a league's games.

    They come in schedule order. In the table, each seat has its rank and its bot.
    """
    from arena.replay.game_list import as_jsonl, as_table, select
    from arena.store import Store

    if bot is None and (lost or vs is not None):
        raise BadInputError(f"{'--lost' if lost else '--vs'} needs --bot, to say whose games.")
    with Store.open(folder) as store:
        write = as_table if style == "table" else as_jsonl
        chosen = select(store, bot, vs, faults=faults, lost=lost, taken_out=taken_out)
        for line in while_read(write(store, chosen)):
            print(line)
