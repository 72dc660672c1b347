from typing import Annotated

import typer

from arena.cli.options import ResultsDir


def watch(
    folder: ResultsDir,
    game: Annotated[
        int | None,
        typer.Argument(
            metavar="[GAME]", help="Its number in `arena games`. Default: the standings."
        ),
    ] = None,
    port: Annotated[
        int,
        typer.Option(
            metavar="N",
            min=0,
            max=65535,
            show_default=False,
            help="The port on 127.0.0.1. Default: a free one.",
        ),
    ] = 0,
    no_open: Annotated[
        bool, typer.Option("--no-open", help="Only print the address; start no browser.")
    ] = False,
) -> None:
    """Open a game or the live standings in a browser."""
    from arena.site.watch.session import watch_folder

    watch_folder(folder, game, port, opens_browser=not no_open)
