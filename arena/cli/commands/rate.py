from pathlib import Path
from typing import Annotated, Literal

import typer

from arena.cli import options
from arena.config.flags import Flags
from arena.escaping import ascii_json
from arena.terminal.messages import say
from arena.terminal.streams import write_utf8

PRECISION = 40
EXIT_BELOW = 3

Bots = Annotated[list[str] | None, typer.Argument(metavar="BOT", help=options.BOT_HELP)]
League = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Rate each entry of this league file.")
]
Precision = Annotated[float, typer.Option(metavar="ELO", help="Half of the 95% interval.")]
AtLeast = Annotated[
    float | None, typer.Option(metavar="ELO", help="Exit with 3 if a bot is rated below this.")
]
Style = Annotated[
    Literal["table", "json", "csv"],
    typer.Option("--format", case_sensitive=False, help="How to print the result."),
]
ExcludeBroken = Annotated[
    bool,
    typer.Option("--exclude-broken", help="Go on without hand-ins that are not on the roster."),
]


@options.shared(
    **options.CONDITIONS | {"seed": options.NewSeed},
    out=options.NewOut,
    keep_logs=options.KeepLogs,
    **options.WORKERS,
    yes=options.Yes,
)
def rate(
    flags: Flags,
    bots: Bots = None,
    league: League = None,
    precision: Precision = PRECISION,
    at_least: AtLeast = None,
    style: Style = "table",
    exclude_broken: ExcludeBroken = False,
) -> None:
    """Rate bots on a fixed scale, by games against the anchors."""
    from arena.rate.report import as_csv, print_ratings
    from arena.rate.runner import run_rate
    from arena.rate.setup import Request, load_rate

    request = Request(bots or [], league, precision, at_least, exclude_broken)
    ratings = run_rate(load_rate(request, flags))
    if style == "table":
        print_ratings(ratings)
    else:
        write_utf8(as_csv(ratings) if style == "csv" else ascii_json(ratings, indent=2) + "\n")
    say(f"The games are in {ratings.folder}.")
    if any(grade.passed is False for grade in ratings.bots):
        raise typer.Exit(EXIT_BELOW)
