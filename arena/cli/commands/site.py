from pathlib import Path
from typing import Annotated

import typer

from arena.cli.options import ResultsDir
from arena.terminal.messages import say


def site(
    folder: ResultsDir,
    out: Annotated[
        Path,
        typer.Option(metavar="SITE", help="A new or empty folder, or a site to replace."),
    ],
    replays: Annotated[
        int,
        typer.Option(
            metavar="N", min=0, help="How many games get a replay, shared among the bots."
        ),
    ] = 100,
    games: Annotated[
        list[int] | None,
        typer.Option(
            "--game", metavar="GAME", help="Give this game a replay too. May be repeated."
        ),
    ] = None,
    publish_notes: Annotated[
        bool, typer.Option("--publish-notes", help="Publish every bot's notes and kept logs too.")
    ] = False,
) -> None:
    """Write a static leaderboard with replays."""
    from arena.site.build import write_site
    from arena.site.replay_selection import Wanted
    from arena.store import Store
    from arena.terminal.wording import count

    with Store.open(folder) as store:
        selection = write_site(store, out, Wanted(replays, games or (), publish_notes))
        played = count(store.count_games(), "game")
    say(f"Open {out / 'index.html'}. It has replays for {len(selection.replayed):,} of {played}.")
