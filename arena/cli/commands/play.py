import shlex
from pathlib import Path
from typing import Annotated

import typer

from arena.cli import options
from arena.terminal.messages import say


def register(app: typer.Typer) -> None:
    app.command()(play)


def play(
    bots: Annotated[list[str], typer.Argument(metavar="BOT", help=options.BOT_HELP)],
    seat: Annotated[int, typer.Option(metavar="N", min=0, help="Yours. Seat 0 begins.")] = 0,
    hint: Annotated[str, typer.Option(metavar="BOT", help="The bot that gives hints.")] = "planner",
    players: options.Players = None,
    expansions: options.Expansions = None,
    move: options.Move = None,
    bank: options.Bank = None,
    clock: options.Clock = None,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="Decides the deal. Default: a new one.")
    ] = None,
    config: options.Config = None,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Keep the finished game here.")
    ] = None,
) -> None:
    """Take a seat yourself, against one to four bots.

    It reads your moves from stdin, by number or by name. The clocks are for the bots alone.
    """
    from arena.play.runner import Request, run_play

    request = Request(
        bots=bots,
        seat=seat,
        hint=hint,
        seed=seed,
        out=out,
        players=players,
        expansions=expansions,
        move=move,
        bank=bank,
        clock=clock,
        config=config,
    )
    if (game := run_play(request, say)) is not None:
        say(f"To see the game again, run: {shlex.join(['arena', 'replay', str(out), str(game)])}")
