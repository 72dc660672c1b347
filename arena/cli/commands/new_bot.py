from pathlib import Path
from typing import Annotated, Literal

import typer

from arena.terminal.messages import say


def new_bot(
    folder: Annotated[
        Path, typer.Argument(metavar="DIR", help="The folder to write. It names the bot.")
    ],
    lang: Annotated[
        Literal["python", "javascript", "cpp", "rust", "java"],
        typer.Option(case_sensitive=False, help="The language to write it in."),
    ] = "python",
    search: Annotated[
        bool,
        typer.Option(
            "--search", help="A bot that searches: python, or cpp or rust with the C engine."
        ),
    ] = False,
) -> None:
    """Write a bot folder that plays as it is."""
    import shlex

    from arena.kit.scaffold import write_starter

    written = write_starter(folder, lang, search)
    say(f"Wrote {', '.join(written)} in {folder}. Next: arena check {shlex.quote(str(folder))}")
