from typing import Annotated

import typer

from arena.cli import options
from arena.terminal.messages import say

USUAL_GAMES = 100


def register(app: typer.Typer) -> None:
    app.command()(match)


def match(
    bots: Annotated[list[str], typer.Argument(metavar="BOT", help=options.BOT_HELP)],
    games: Annotated[
        int, typer.Option(metavar="N", min=1, help="Rounded up to whole blocks.")
    ] = USUAL_GAMES,
    keep_logs: options.KeepLogs = False,
    players: options.Players = None,
    expansions: options.Expansions = None,
    move: options.Move = None,
    bank: options.Bank = None,
    clock: options.Clock = None,
    seed: options.Seed = options.DEFAULT_SEED,
    config: options.Config = None,
    out: options.NewOut = None,
    jobs: options.Jobs = None,
    cluster: options.Cluster = None,
) -> None:
    """Play two or more bots against each other, with no league file."""
    from arena.cli.commands.run import show_results, this_command
    from arena.league.match import Request, load_match
    from arena.league.progress import LeagueProgress
    from arena.league.runner import run_league
    from arena.run.pipeline import RunOptions

    request = Request(
        bots=bots,
        games=games,
        seed=seed,
        keep_logs=keep_logs,
        out=out,
        players=players,
        expansions=expansions,
        move=move,
        bank=bank,
        clock=clock,
        config=config,
    )
    with load_match(request, say) as setup:
        try:
            run_league(setup, RunOptions(say, jobs, cluster), LeagueProgress)
        except KeyboardInterrupt as interrupt:
            command = this_command(*([] if out else ["--out", str(setup.out)]))
            interrupt.add_note(f"Finished blocks are stored. To continue, run: {command}")
            raise
    show_results(setup.out)
