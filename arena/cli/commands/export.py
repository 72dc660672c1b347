from pathlib import Path
from typing import Annotated

import typer

from arena.cli import options
from arena.config.flags import Flags


@options.shared(**options.JUDGING)
def export(
    flags: Flags,
    folder: options.ResultsDir,
    out: Annotated[Path, typer.Option(metavar="FILE", help="A .jsonl or an .npz file.")],
    bot: Annotated[
        str | None, typer.Option(metavar="NAME", help="Only this bot's decisions.")
    ] = None,
    mistakes: Annotated[
        bool, typer.Option("--mistakes", help="Only the decisions that `arena review` marks.")
    ] = False,
    judge: options.Judge = None,
) -> None:
    """Write stored games as decisions, to train on or to solve."""
    from arena.export import runner
    from arena.standings.find_entrant import entrants_called
    from arena.store import Store

    runner.require_a_format(out)
    with Store.open(folder) as store:
        entrants = range(len(store.entrants)) if bot is None else entrants_called(store, bot)
        marked = runner.marked_decisions(store, entrants, judge, flags) if mistakes else None
        runner.export(store, out, entrants, marked)
