from pathlib import Path
from typing import Annotated

import typer

from arena.cli.options import Out, ResultsDir, Yes
from arena.terminal.messages import say


def commit(
    league: Annotated[Path, typer.Argument(metavar="LEAGUE.toml", help="The league file.")],
    out: Out = None,
    yes: Yes = False,
) -> None:
    """Print the hash of the secret seed, to publish before the event."""
    from arena.league.admin import commit_to_seed

    made = commit_to_seed(league, out, yes)
    print(made.hash)
    say(f"Publish this hash. It holds for the league that is played in {made.folder}.")


def reveal(folder: ResultsDir, yes: Yes = False) -> None:
    """Print the secret seed and record it for `arena verify`. The league takes no more blocks."""
    from arena.escaping import plain
    from arena.league.admin import reveal_seed

    print(plain(reveal_seed(folder, yes)))
    say(f"The league in {folder} is closed. `arena verify` now checks its schedule and deals too.")


seed = typer.Typer(
    help="Commit to a league's secret seed, or reveal it.",
    no_args_is_help=True,
    rich_markup_mode=None,
)
seed.command()(commit)
seed.command()(reveal)
