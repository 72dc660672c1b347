import sys
from typing import Annotated, Literal

import typer

from arena.cli.options import ResultsDir


def leaderboard(
    folder: ResultsDir,
    style: Annotated[
        Literal["table", "json", "csv", "md"],
        typer.Option("--format", case_sensitive=False, help="How to print the standings."),
    ] = "table",
    model: Annotated[
        Literal["trueskill", "openskill"] | None,
        typer.Option(case_sensitive=False, help="Rate the games under this model instead."),
    ] = None,
) -> None:
    """Show a league's standings."""
    from arena.standings import report as formats
    from arena.standings.updater import read_standings
    from arena.store import Store

    with Store.open(folder) as store:
        standings = read_standings(store, model)
    if style == "table":
        formats.print_leaderboard(standings)
    else:
        write = {"json": formats.as_json, "csv": formats.as_csv, "md": formats.as_markdown}[style]
        sys.stdout.buffer.write(write(standings).encode())  # UTF-8, whatever the locale
        sys.stdout.flush()
        formats.say_warnings(standings)
