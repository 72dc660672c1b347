import shlex
from pathlib import Path
from typing import Annotated

import typer

from arena.cli import options
from arena.config.flags import Flags
from arena.terminal.messages import say

Out = Annotated[Path | None, typer.Option(metavar="DIR", help="Keep the finished game here.")]


@options.shared(**options.CONDITIONS | {"seed": options.NewSeed}, out=Out)
def play(
    flags: Flags,
    bots: Annotated[list[str], typer.Argument(metavar="BOT", help=options.BOT_HELP)],
    seat: Annotated[int, typer.Option(metavar="N", min=0, help="Your seat. Seat 0 begins.")] = 0,
    hint: Annotated[
        str | None, typer.Option(metavar="BOT", help="The bot that gives hints. Default: planner.")
    ] = None,
) -> None:
    """Take a seat yourself, against one to four bots.

    It reads your moves from stdin, by number or by name. The clocks are for the bots alone.
    """
    from arena.play.runner import run_play

    if (game := run_play(bots, seat, hint, flags)) is not None:
        command = shlex.join(["arena", "replay", str(flags.out), str(game)])
        say(f"To see the game again, run: {command}")
