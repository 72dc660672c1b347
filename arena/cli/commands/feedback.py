from pathlib import Path
from typing import Annotated

import typer

from arena.cli.options import ResultsDir
from arena.terminal.messages import say


def feedback(
    folder: ResultsDir,
    out: Annotated[
        Path,
        typer.Option(metavar="FOLDER", help="A new or empty folder, or feedback to replace."),
    ],
    replays: Annotated[
        int, typer.Option(metavar="N", min=0, max=1000, help="How many games each bot is sent.")
    ] = 3,
) -> None:
    """Write a folder for each entrant, ready to send.

    It has the bot's standing, faults, replays and style of play, and nothing private of another.
    """
    from arena.feedback.folders import write_feedback
    from arena.store import Store
    from arena.terminal.wording import count

    with Store.open(folder) as store:
        written = write_feedback(store, out, replays)
    say(f"Wrote {count(written, 'folder')} in {out}. Each begins at its README.md.")
