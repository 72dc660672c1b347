"""Arguments and options that several commands share."""

import functools
import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from arena.config.flags import Flags

MAX_JOBS = 1024

ResultsDir = Annotated[Path, typer.Argument(metavar="DIR", help="A league's results folder.")]
Format = Annotated[
    Literal["table", "json"],
    typer.Option("--format", case_sensitive=False, help="How to print the result."),
]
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

BOT_HELP = "A plugin or a folder with a bot.toml, as NAME[@REVISION][:KEY=VALUE,...]."

Bot = Annotated[str, typer.Argument(metavar="BOT", help=BOT_HELP)]
Judge = Annotated[
    str | None,
    typer.Option("--judge", metavar="BOT", help="A bot that offers to judge. Default: expert."),
]
Players = Annotated[
    int | None, typer.Option("--players", metavar="N", min=2, max=5, help="Seats at the table.")
]
Expansions = Annotated[
    str | None,
    typer.Option(
        "--expansions",
        metavar="LIST",
        help="Any of mocha, letters, pegasus and kebab, with commas between; or none.",
    ),
]
Move = Annotated[
    str | None, typer.Option("--move", metavar="TIME", help="Time for a decision. Default: 100ms.")
]
Bank = Annotated[
    str | None,
    typer.Option("--bank", metavar="TIME", help="Time for overruns in a game. Default: 5s."),
]
Clock = Annotated[
    Literal["wall", "cpu"] | None,
    typer.Option(
        "--clock",
        case_sensitive=False,
        help="Whether a bot is charged wall time or CPU time. Default: cpu.",
    ),
]
Seed = Annotated[
    int | None, typer.Option("--seed", metavar="N", help="Decides the deals. Default: 0.")
]
NewSeed = Annotated[
    int | None,
    typer.Option(
        "--seed", metavar="N", help="Decides the deals. Default: a new one, which is printed."
    ),
]
Sandbox = Annotated[
    bool | None,
    typer.Option(
        "--sandbox/--no-sandbox",
        help="Whether bots are built and run in the sandbox. "
        "Default: only if one is a stranger's, as an archive is.",
        show_default=False,
    ),
]
WithUntracked = Annotated[
    bool | None,
    typer.Option(
        "--with-untracked/--without-untracked",
        help="Whether a bot at a git revision gets the files that git does not track.",
        show_default=False,
    ),
]
Config = Annotated[
    Path | None,
    typer.Option(
        "--config",
        metavar="FILE",
        help="A league file, or a part of one. Its packages, [game], [clock] and [limits] apply, "
        "unless a flag overrides them.",
    ),
]
GamesOut = Annotated[
    Path | None,
    typer.Option(
        "--out", metavar="DIR", help="Keep the games here. The same command resumes from them."
    ),
]
KeepLogs = Annotated[
    bool, typer.Option("--keep-logs", help="Keep each seat's stderr, for `arena replay --log`.")
]
NewOut = Annotated[
    Path | None,
    typer.Option(
        "--out",
        metavar="DIR",
        help="The results folder, which the same command resumes. Default: a new one in results/.",
    ),
]
Yes = Annotated[
    bool,
    typer.Option("--yes", help="Agree to a step that cannot be undone, or that spends tokens."),
]

Command = Callable[..., None]

# Of every command that plays games without a league file.
CONDITIONS = {
    "players": Players,
    "expansions": Expansions,
    "move": Move,
    "bank": Bank,
    "clock": Clock,
    "config": Config,
    "sandbox": Sandbox,
    "with_untracked": WithUntracked,
    "seed": Seed,
}
# Of every command that starts a judge, or asks bots outside a game.
JUDGING = {"config": Config, "sandbox": Sandbox, "with_untracked": WithUntracked, "jobs": Jobs}
WORKERS = {"jobs": Jobs, "cluster": Cluster}


def shared(**options: object) -> Callable[[Command], Command]:
    """Give a command these options. It gets them together, as its first parameter, `flags`."""

    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def wrapper(**values: Any) -> None:
            command(Flags(**{name: values.pop(name) for name in options}), **values)

        _, *parameters = inspect.signature(command).parameters.values()
        for name, option in options.items():
            kind, default = inspect.Parameter.KEYWORD_ONLY, getattr(Flags, name)
            parameters.append(inspect.Parameter(name, kind, default=default, annotation=option))
        vars(wrapper)["__signature__"] = inspect.Signature(parameters)  # Typer reads both.
        wrapper.__annotations__ = {each.name: each.annotation for each in parameters}
        return wrapper

    return decorate
