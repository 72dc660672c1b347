from typing import Annotated

import typer

from arena.cli.options import Format, ResultsDir
from arena.errors import BadInputError


def stats(
    folder: ResultsDir,
    bot: Annotated[
        str | None, typer.Option(metavar="NAME", help="One bot, with its wins against its losses.")
    ] = None,
    vs: Annotated[
        str | None, typer.Option(metavar="NAME", help="With --bot: another bot to compare it with.")
    ] = None,
    style: Format = "table",
) -> None:
    """Show how bots play, and where two differ."""
    from arena.stats import Survey, summarise
    from arena.stats.json_report import as_json
    from arena.stats.report import print_stats
    from arena.store import Store

    if vs is not None and bot is None:
        raise BadInputError("--vs needs --bot, the bot to set it beside.")
    with Store.open(folder) as store:
        found = summarise(Survey(store), bot, vs)
    if style == "json":
        print(as_json(found))
    else:
        print_stats(found)
