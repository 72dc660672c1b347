from pathlib import Path
from typing import Annotated

import typer

from arena.cli.options import Cluster, Jobs, Out
from arena.terminal.messages import confirm, say


def register(app: typer.Typer) -> None:
    app.command()(run)


def run(
    league: Annotated[
        Path | None,
        typer.Argument(metavar="LEAGUE.toml", help="With no file, the bundled demo is played."),
    ] = None,
    out: Out = None,
    jobs: Jobs = None,
    cluster: Cluster = None,
    exclude_broken: Annotated[
        bool,
        typer.Option(
            "--exclude-broken", help="Record why a bot cannot start, and play without it."
        ),
    ] = False,
    admit: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME",
            help="Take a late, mended or changed entry into a started league. May be repeated.",
        ),
    ] = None,
) -> None:
    """Play a league, or continue it."""
    try:
        from arena.league import DEMO
        from arena.league.progress import LeagueProgress
        from arena.league.runner import Choices, run_league
        from arena.league.setup import load_league
        from arena.run.pipeline import RunOptions

        setup = load_league(league or DEMO, out)
        choices = Choices(exclude_broken, admit or (), confirm)
        run_league(setup, RunOptions(say, jobs, cluster), LeagueProgress, choices)
    except KeyboardInterrupt as interrupt:
        interrupt.add_note(f"Finished blocks are stored. To continue, run: {this_command()}")
        raise
    show_results(setup.out)


def show_results(folder: Path) -> None:
    from arena.standings.report import print_leaderboard
    from arena.standings.updater import read_standings
    from arena.store import Store

    with Store.open(folder) as store:
        print_leaderboard(read_standings(store))
    say(f"The results are in {folder}.")


def this_command(*more: str) -> str:
    import shlex
    import sys

    return shlex.join(["arena", *sys.argv[1:], *more])
