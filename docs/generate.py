"""Writes docs/schemas, and docs/commands.md below its marker, from the installed arena.

Run it as `python docs/generate.py`.
"""

import inspect
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple, get_args, get_type_hints

import typer.main

from arena.cli.app import GROUPS, build_app
from arena.cli.commands.schema import SUBJECTS, schema_text

DOCS = Path(__file__).parent
MARKER = "<!-- docs/generate.py writes all that follows. -->\n"
LEAST_SHARED = 3  # commands that must have a parameter, with the same help, for it to stand once

Command = Any  # Typer's class for it differs between versions


class Parameter(NamedTuple):
    name: str
    usage: str  # empty for an option that may be left out
    item: str  # of a Markdown list


def leaves(name: str, command: Command) -> Iterator[tuple[str, Command]]:
    """The command itself, or else its subcommands, each with its whole name."""
    subcommands = getattr(command, "commands", {})
    if not subcommands:
        yield name, command
    for word, subcommand in subcommands.items():
        yield from leaves(f"{name} {word}", subcommand)


def choices(hint: object) -> Iterator[str]:
    for part in get_args(hint):
        yield from [part] if isinstance(part, str) else choices(part)


def parameters(command: Command) -> Iterator[Parameter]:
    # From Python 3.14, a wrapper loses the annotations that were assigned to what it wraps.
    hints = get_type_hints(inspect.unwrap(command.callback, stop=lambda f: f.__annotations__))
    for each in command.params:
        name = each.opts[0]
        if each.param_type_name == "argument":
            name = label = (each.metavar or each.name.upper()).strip("[].")
            word = label + "..." * (each.nargs == -1)
            usage = word if each.required else f"[{word}]"
        else:
            label = "/".join(each.opts + each.secondary_opts)
            if not each.is_flag:
                label += " " + (each.metavar or "|".join(choices(hints[each.name])))
            usage = label * each.required
        text = each.help.replace("<", r"\<")
        if each.show_default and str(each.default) not in ("None", "False", ""):
            text += f" Default: {each.default}."
        yield Parameter(name, usage, f"- `{label}`: {text}")


def command_section(name: str, command: Command, shared: list[str]) -> Iterator[str]:
    taken = list(parameters(command))
    usage = " ".join([name, *(each.usage for each in taken if each.usage)])
    yield f"### {name.removeprefix('arena ')}"
    yield f"`{usage}`"
    yield " ".join(command.help.split())
    if own := [each.item for each in taken if each.item not in shared]:
        yield "\n".join(own)
    if flags := [each.name for each in taken if each.item in shared and not each.usage]:
        yield "Shared: " + ", ".join(f"`{flag}`" for flag in flags) + "."


def reference() -> Iterator[str]:
    arena: Command = typer.main.get_command(build_app())
    groups = {
        heading: [leaf for n in names.split() for leaf in leaves(f"arena {n}", arena.commands[n])]
        for heading, names in GROUPS.items()
    }
    uses = Counter(p.item for group in groups.values() for _, c in group for p in parameters(c))
    shared = [text for text, count in uses.items() if count >= LEAST_SHARED]
    yield "## Shared options"
    yield "\n".join(sorted(shared, key=lambda text: text.startswith("- `--")))
    yield "`arena` itself takes:"
    yield "\n".join(each.item for each in parameters(arena))
    for heading, group in groups.items():
        yield f"## {heading}"
        for name, command in group:
            yield from command_section(name, command, shared)
    yield "## JSON Schemas"
    yield "\n".join(
        f"- [`{name}`](schemas/{name}.json): {title}" for name, (_, title) in SUBJECTS.items()
    )


def generated() -> dict[Path, str]:
    """What each generated file should hold."""
    page = DOCS / "commands.md"
    introduction, _ = page.read_text(encoding="utf-8").split(MARKER)
    schemas = {DOCS / f"schemas/{name}.json": schema_text(name) for name in SUBJECTS}
    return {page: "\n\n".join([introduction + MARKER.strip(), *reference()]) + "\n"} | schemas


if __name__ == "__main__":
    for path, text in generated().items():
        path.write_text(text, encoding="utf-8")
