"""Arguments and options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

MAX_JOBS = 1024

ResultsDir = Annotated[Path, typer.Argument(metavar="DIR", help="A league's results folder.")]
Jobs = Annotated[
    int | None,
    typer.Option(
        "--jobs",
        metavar="N",
        min=1,
        max=MAX_JOBS,
        help="Games to play at once. Default: one per core.",
    ),
]
Cluster = Annotated[
    str | None,
    typer.Option("--cluster", metavar="ADDRESS", help="Play on this Dask scheduler's workers."),
]
Out = Annotated[
    Path | None,
    typer.Option(
        "--out",
        metavar="DIR",
        help="The results folder. Default: the file's `out`, or else results/<name>.",
    ),
]
