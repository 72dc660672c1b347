"""The `arena` command: gathers the subcommands and turns failures into messages and exit codes."""

import contextlib
import sys
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from arena.cli.startup import prepare_process, repeating_lost_interrupts
from arena.errors import ArenaError
from arena.terminal.messages import say
from arena.terminal.streams import discard

EXIT_INTERRUPTED = 130
NAME_COLUMN = 16

# In the order of the help.
GROUPS = {
    "For bot authors": "play new-bot check match rate stats solve tune gate bots schema vectors",
    "For organisers": "init plan run audit disqualify seed feedback",
    "For results": "leaderboard games replay watch review export verify site",
}


class Commands(TyperGroup):
    """Catches failures below typer's own handlers, which would hide their cause."""

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        room, width = formatter.width - NAME_COLUMN, max(map(len, self.commands))
        for heading, names in GROUPS.items():
            with formatter.section(heading):
                formatter.write_dl(
                    [
                        (n.ljust(width), self.commands[n].get_short_help_str(room))
                        for n in names.split()
                    ]
                )

    def invoke(self, ctx: Any) -> Any:
        try:
            result = super().invoke(ctx)
            sys.stdout.flush()
            return result
        except ArenaError as error:
            raise _exit(error.exit_code, str(error), error) from None
        except KeyboardInterrupt as interrupt:
            raise _exit(EXIT_INTERRUPTED, "Interrupted.", interrupt) from None
        except OSError as error:
            where = f"{error.filename}: " if error.filename else ""
            raise _exit(ArenaError.exit_code, f"{where}{error.strerror or error}", error) from None


def _exit(code: int, message: str, cause: BaseException) -> typer.Exit:
    try:
        sys.stdout.flush()
    except OSError:
        discard(1)  # or Python would fail again when it flushes on the way out
    with contextlib.suppress(OSError):
        say("\n".join([message, *getattr(cause, "__notes__", [])]))
    return typer.Exit(code)


def _show_version(wanted: bool) -> None:
    if not wanted:
        return
    from importlib.metadata import version

    from arena.engine import COMPILED, RULES_VERSION
    from arena.process.speed import machine_speed

    build = "compiled" if COMPILED else "pure Python"
    print(f"arena {version('istanbul-arena')} (rules {RULES_VERSION}, {build} engine)")
    print(f"This machine's speed is {machine_speed():.2f}.")
    raise typer.Exit


def _arena(
    version: Annotated[
        bool,
        typer.Option(
            "--version",
            callback=_show_version,
            is_eager=True,
            help="Show the version, the engine's build and this machine's speed.",
        ),
    ] = False,
) -> None:
    """Bot tournaments for the board game Istanbul. `arena run` plays a demo."""


def build_app() -> typer.Typer:
    app = typer.Typer(
        cls=Commands,
        callback=_arena,
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,  # as markup, "[game]" would vanish from the help
        pretty_exceptions_enable=False,  # their locals could show the secret seed
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    for name in " ".join(GROUPS.values()).split():
        word = name.replace("-", "_")  # of its module, and of the function in it
        command = getattr(import_module(f"arena.cli.commands.{word}"), word)
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command(name)(command)
    return app


def main() -> None:
    prepare_process()
    try:
        with repeating_lost_interrupts():
            build_app()(prog_name="arena")
    except KeyboardInterrupt:  # before any command had begun
        sys.exit(EXIT_INTERRUPTED)
