"""The installed arena's public surface, as sets of one-line facts.

The same code surveys a release and the working tree. A later release may only add facts.
"""

import csv
import importlib
import inspect
import json
import re
import shutil
import subprocess
import sys
import typing
from pathlib import Path
from xml.etree import ElementTree

import typer.main
from in_process import invoke

from arena.cli.app import build_app
from arena.engine import Game, State

RELEASE = Path(__file__).parents[1] / "release"
MODULES = ("arena.engine", "arena.engine.reading", "arena.sdk", "arena.rl")
CHOICES = re.compile(r"(--[\w-]+) [<\[]([\w-]+(?:\|[\w-]+)+)")
# A state's other members are internal: see docs/engines.md.
STATE_MEMBERS = (
    "apply capped check_invariants copy digest event_count events is_over legal_actions ranks "
    "round scores settings to_move view"
)


def commands():
    return set(_command_facts(typer.main.get_command(build_app()), "arena"))


def _command_facts(command, name):
    required = [p for p in command.params if p.required]
    arguments = [p for p in command.params if p.param_type_name == "argument"]

    def label(p):
        return f"argument {arguments.index(p)}" if p in arguments else p.opts[0]

    yield name
    for parameter in command.params:
        title = f"{name} {label(parameter)}"
        yield title
        if parameter not in arguments:
            for flag in parameter.opts + parameter.secondary_opts:
                yield f"{name} {flag}"
                yield f"{name} {flag} takes {'no' if parameter.is_flag else 'a'} value"
        if parameter.multiple:
            yield f"{title} may be repeated"
    # Choices are read from the help, as typer's versions keep them in different places.
    for flag, words in CHOICES.findall(invoke(*name.split()[1:], "--help").stdout):
        yield from (f"{name} {flag} takes {word}" for word in words.split("|"))
    yield from (f"{name} requires {label(parameter)}" for parameter in required)
    for word, subcommand in getattr(command, "commands", {}).items():
        yield from _command_facts(subcommand, f"{name} {word}")


def python_names():
    facts = set()
    for module in map(importlib.import_module, MODULES):
        for name in module.__all__:
            facts.update(_object_facts(getattr(module, name), f"{module.__name__}.{name}"))
    return facts


def _object_facts(value, name):
    yield name
    if inspect.isclass(value):
        yield from _class_facts(value, name)
    elif inspect.isroutine(value):
        yield from _signature_facts(value, name)


def _class_facts(cls, name):
    if issubclass(cls, Exception):
        yield from (f"{name} is a {base.__name__}" for base in cls.__mro__[1:-1])
        return
    if typing.is_typeddict(cls):
        yield from (f"{name}[{key}]" for key in cls.__annotations__)
        return
    if cls is State:
        holder, members = Game().new_state(0, events=True), STATE_MEMBERS.split()
    else:
        yield from _signature_facts(cls, name)
        holder = Game() if cls is Game else cls
        members = [member for member in dir(holder) if not member.startswith("_")]
        if cls.__name__ == "Bot":
            yield from (f"{name}.{member}" for member in cls.__annotations__)
    for member in members:
        if hasattr(holder, member):
            yield f"{name}.{member}"
            value = getattr(holder, member)
            if callable(value):
                yield from _signature_facts(value, f"{name}.{member}")


def _signature_facts(function, name):
    parameters = inspect.signature(function).parameters.values()
    for position, parameter in enumerate(p for p in parameters if p.name != "self"):
        if parameter.kind is parameter.VAR_KEYWORD:
            yield f"{name} takes any keyword"
            continue
        yield f"{name} takes {parameter.name}"
        if parameter.kind is not parameter.KEYWORD_ONLY:
            yield f"{name} takes {parameter.name} at position {position}"
        if parameter.default is parameter.empty:
            yield f"{name} requires {parameter.name}"
        else:
            yield f"{name} defaults to {parameter.name}={parameter.default!r}"


def schemas():
    facts = set()
    for subject in ("protocol", "league", "bot"):
        schema = json.loads(invoke("schema", subject).stdout)
        facts.update(_schema_facts(schema, subject, schema))
    return facts


def _schema_facts(node, path, root):
    """Keys and their fixed values, by path, so that the names of definitions may change."""
    if not isinstance(node, dict):
        return
    if "$ref" in node:
        yield from _schema_facts(root["$defs"][node["$ref"].rpartition("/")[2]], path, root)
    keys = node.get("properties", {})
    if len(tag := _fixed_values(keys.get("type", {}))) == 1:
        path += f"<{tag[0]}>"
    yield from (f"{path} = {json.dumps(value)}" for value in _fixed_values(node))
    for key, child in keys.items():
        yield f"{path}.{key}"
        yield from _schema_facts(child, f"{path}.{key}", root)
    for key in ("items", "additionalProperties"):
        yield from _schema_facts(node.get(key), f"{path}[]", root)
    for key in ("anyOf", "oneOf", "allOf"):
        for child in node.get(key, ()):
            yield from _schema_facts(child, path, root)


def _fixed_values(node):
    return [node["const"]] if "const" in node else node.get("enum", [])


def arena(folder, *arguments, exit_code=0):
    command = [sys.executable, "-P", "-m", "arena", *map(str, arguments)]
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    assert result.returncode == exit_code, result.stdout + result.stderr
    return result.stdout


def outputs(scratch):
    """Play a league and a gate from files that use every key, and survey what they write."""
    folder = shutil.copytree(RELEASE / "every-key", scratch / "every-key")
    played = folder / "played"
    arena(folder, "run", "league.toml", "--exclude-broken", "--jobs", 1)
    invoke("disqualify", played, "stayer", "--reason", "late")
    gate = "gate quitter greedy --config gate.toml --max-blocks 2 --seed 0 --jobs 1"
    arena(folder, *gate.split(), "--report", "gate.json", "--report", "gate.xml", exit_code=4)
    gate = "gate quitter greedy --move 10s --seed 0 --jobs 1 --report broken.json"
    arena(folder, *gate.split(), exit_code=5)

    def printed(*arguments):
        return invoke(arguments[0], played, *arguments[1:]).stdout

    documents = {
        "leaderboard": [printed("leaderboard", "--format", "json")],
        "games": printed("games", "--format", "jsonl").splitlines(),
        "gate": [(folder / name).read_text() for name in ("gate.json", "broken.json")],
    }
    facts = set()
    for name, texts in documents.items():
        for text in texts:
            facts.update(_json_facts(json.loads(text), name))
    for message in map(json.loads, printed("replay", 0, "--messages", 0).splitlines()):
        facts.update(f"message<{message['type']}>.{key}" for key in message)
    columns = next(csv.reader(printed("leaderboard", "--format", "csv").splitlines()))
    facts.update(f"csv column {number} is {name}" for number, name in enumerate(columns))
    for element in ElementTree.parse(folder / "gate.xml").iter():
        facts.update(f"junit {element.tag} {key}".strip() for key in ("", *element.attrib))
    return facts


def _json_facts(value, path):
    yield path
    if isinstance(value, dict):
        for key, child in value.items():
            yield from _json_facts(child, f"{path}.{key}")
    elif isinstance(value, list):
        for child in value:
            yield from _json_facts(child, f"{path}[]")
