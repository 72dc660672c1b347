import sys
from typing import Annotated

import typer

from arena.cli.options import ResultsDir
from arena.errors import BadInputError
from arena.terminal.messages import say


def replay(
    folder: ResultsDir,
    game: Annotated[int, typer.Argument(metavar="GAME", help="Its number in `arena games`.")],
    round_: Annotated[
        int | None, typer.Option("--round", metavar="N", help="Only this round, with the board.")
    ] = None,
    log: Annotated[
        int | None, typer.Option(metavar="SEAT", help="Print this seat's kept stderr.")
    ] = None,
    messages: Annotated[
        int | None,
        typer.Option(
            metavar="SEAT", help="Print the lines that this seat was sent, to pipe into its bot."
        ),
    ] = None,
    bot: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Leave out all that is private to the other bots."),
    ] = None,
) -> None:
    """Show one game, turn by turn, with its notes and faults."""
    from arena.replay.report import kept_log, messages_to, print_replay
    from arena.standings.find_entrant import entrants_called
    from arena.store import Store

    if [round_, log, messages].count(None) < 2:
        raise BadInputError("Give only one of --round, --log and --messages.")
    with Store.open(folder) as store:
        readers = None if bot is None else entrants_called(store, bot)
        seats = dict(enumerate(store.game(game).result.seats))
        for seat in (log, messages):
            if readers is not None and seat in seats and seats[seat].entrant not in readers:
                raise BadInputError(f'Seat {seat} of game {game} is not that of "{bot}".')
        if messages is not None:
            sys.stdout.buffer.writelines(messages_to(store, game, messages))
        elif log is not None:
            print(text := kept_log(store, game, log), end="")
            if not text:
                say(f"Seat {log} wrote nothing to stderr in game {game}.")
        else:
            print_replay(store, game, round_, readers)
