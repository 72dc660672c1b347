from contextlib import ExitStack
from pathlib import Path
from typing import Annotated, Literal

import typer

from arena.errors import BadInputError
from arena.terminal.streams import write_utf8


def leaderboard(
    folders: Annotated[
        list[Path],
        typer.Argument(metavar="DIR...", help="Results folders. Several are joined by version."),
    ],
    style: Annotated[
        Literal["table", "json", "csv", "md"],
        typer.Option("--format", case_sensitive=False, help="How to print the standings."),
    ] = "table",
    model: Annotated[
        Literal["trueskill", "openskill"] | None,
        typer.Option(case_sensitive=False, help="Rate the games under this model instead."),
    ] = None,
) -> None:
    """Show a league's standings, or one list from several folders."""
    from arena.standings import report as formats
    from arena.standings.updater import read_standings
    from arena.store import Store

    with ExitStack() as cleanup:
        stores = [cleanup.enter_context(Store.open(folder)) for folder in folders]
        if len(stores) == 1:
            standings = read_standings(stores[0], model)
        elif model == "openskill":
            raise BadInputError("--model openskill goes game by game, so it takes one folder.")
        else:
            from arena.standings.joined import joined_standings

            standings = joined_standings(stores)
    if style == "table":
        formats.print_leaderboard(standings)
    else:
        write = {"json": formats.as_json, "csv": formats.as_csv, "md": formats.as_markdown}[style]
        write_utf8(write(standings))
        formats.say_warnings(standings)
