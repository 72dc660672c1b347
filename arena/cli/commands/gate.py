import sys
from pathlib import Path
from typing import Annotated

import typer

from arena.cli import options
from arena.config.flags import Flags
from arena.gate import defaults
from arena.terminal.messages import say

Expect = Annotated[
    defaults.Expectation,
    typer.Option(case_sensitive=False, help="What the candidate has to show."),
]
Margin = Annotated[
    float,
    typer.Option(
        metavar="ELO", help="The least difference that matters: the distance from H0 to H1."
    ),
]
MaxBlocks = Annotated[
    int, typer.Option(metavar="N", min=1, help="After this many, the test is undecided.")
]
MaxTimeouts = Annotated[
    str | None,
    typer.Option(metavar="SHARE", help="Tolerate time-outs in this share of games, such as 2%."),
]
Config = Annotated[
    Path | None,
    typer.Option(
        metavar="FILE",
        help="A league file, or a file with the variant, clocks, options, error rates and a pool.",
    ),
]
Seed = Annotated[
    int | None,
    typer.Option(metavar="N", help="Decides the deals. Default: derived from the two versions."),
]
Reports = Annotated[
    list[Path] | None,
    typer.Option(
        "--report", metavar="FILE", help="Write a .json, a JUnit .xml or an .md. May be repeated."
    ),
]


@options.shared(
    **options.CONDITIONS | {"config": Config, "seed": Seed},
    out=options.GamesOut,
    keep_logs=options.KeepLogs,
    **options.WORKERS,
)
def gate(
    flags: Flags,
    candidate: Annotated[str, typer.Argument(metavar="CANDIDATE", help=options.BOT_HELP)],
    baseline: Annotated[
        str, typer.Argument(metavar="BASELINE", help="The bot to compare it with.")
    ],
    expect: Expect = defaults.EXPECT,
    margin: Margin = defaults.MARGIN,
    max_blocks: MaxBlocks = defaults.MAX_BLOCKS,
    max_timeouts: MaxTimeouts = None,
    reports: Reports = None,
) -> None:
    """Test whether a change made a bot worse, or better.

    It runs an SPRT, by default at two seats.
    Exit codes: 0 passed, 3 failed, 4 undecided, 5 a bot is broken.
    """
    from arena.gate.report import check_report_path, headline, print_verdict, write_reports
    from arena.gate.runner import run_gate
    from arena.gate.setup import Request, load_gate
    from arena.gate.verdict import EXIT_CODES

    for path in reports or []:
        check_report_path(path)
    request = Request(candidate, baseline, expect, margin, max_blocks, max_timeouts)
    verdict = run_gate(load_gate(request, flags))
    if verdict.outcome == "broken" and not sys.stdout.isatty():
        say(headline(verdict))  # also for whoever sees only stderr
    print_verdict(verdict)
    write_reports(verdict, reports or [])
    raise typer.Exit(EXIT_CODES[verdict.outcome])
