import sys
from typing import Annotated

import typer

from arena.cli.options import ResultsDir


def register(app: typer.Typer) -> None:
    app.command()(replay)


def replay(
    folder: ResultsDir,
    game: Annotated[int, typer.Argument(metavar="GAME", help="Its number in `arena games`.")],
    messages: Annotated[
        int | None,
        typer.Option(
            metavar="SEAT", help="Print the lines that this seat was sent, to pipe into its bot."
        ),
    ] = None,
) -> None:
    """Show one game, turn by turn, with its faults."""
    from arena.report.replay import print_replay
    from arena.store import Store

    with Store.open(folder) as store:
        if messages is None:
            print_replay(store, game)
            return

        from arena.referee import seat_messages

        stored = store.game(game)
        options = {
            number: store.entrants[seat.entrant].options
            for number, seat in enumerate(stored.result.seats)
        }
        lines = seat_messages(
            stored.seed, store.record(game), messages, store.league.clock, options.get(messages, {})
        )
    sys.stdout.buffer.writelines(lines)
