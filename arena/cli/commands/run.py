import shlex
from pathlib import Path
from typing import Annotated

import typer

from arena.cli import options
from arena.config.flags import Flags
from arena.terminal.messages import say


@options.shared(out=options.Out, **options.WORKERS, yes=options.Yes)
def run(
    flags: Flags,
    league: Annotated[
        Path | None,
        typer.Argument(metavar="LEAGUE.toml", help="With no file, the bundled demo is played."),
    ] = None,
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
            help="Take a late, fixed or changed entry into a started league. May be repeated.",
        ),
    ] = None,
) -> None:
    """Play a league, or continue it."""
    from arena.league import DEMO
    from arena.league.runner import run_league
    from arena.league.setup import load_league

    folder = run_league(load_league(league or DEMO, flags), exclude_broken, admit or ())
    show_results(folder)
    _name_teams(folder)


def _name_teams(folder: Path) -> None:
    from arena.audit.teams import claims_of_teams
    from arena.store import Store

    with Store.open(folder) as store:
        claims = claims_of_teams(store)
    for claim in claims:
        say(f"Warning: a possible team. {claim}")
    if claims:
        say(f"For the evidence, run: arena audit {shlex.quote(str(folder))}")


def show_results(folder: Path) -> None:
    from arena.standings.report import print_leaderboard
    from arena.standings.updater import read_standings
    from arena.store import Store

    with Store.open(folder) as store:
        print_leaderboard(read_standings(store))
    say(f"The results are in {folder}.")
