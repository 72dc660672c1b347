"""What a plugin declares, above all its version, read from its source without importing it."""

import ast
import hashlib
import importlib.util
import threading
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

from arena.errors import BadInputError
from arena.sdk.plugins import Plugin

VARIABLE = "ARENA_BOT_VERSION"
WAITS = "ARENA_BOT_WAITS"
LIBRARY = "ARENA_BOT_LIBRARY"
DATA = "ARENA_BOT_DATA"

_PARSING = threading.Lock()  # `ast.parse` is not thread-safe in some releases of Python 3.11


def declared_hashes(plugin: Plugin) -> dict[str, str] | None:
    """What replaces the hashes of a plugin's files in its version, if it declares one."""
    if (version := declared_version(plugin)) is None:
        return None
    hashes = {VARIABLE: f"{plugin.package} {version}"}
    if (data := _declared_path(plugin, DATA)) is not None:
        if not data.is_file():
            raise BadInputError(f"its {DATA} names {data}, which is not a file.")
        with data.open("rb") as file:
            hashes[DATA] = hashlib.file_digest(file, "sha256").hexdigest()
    return hashes


def declares_waiting(plugin: Plugin) -> bool:
    match _assignments(plugin, WAITS):
        case [ast.Assign(value=ast.Constant(True)) | ast.AnnAssign(value=ast.Constant(True))]:
            return True
    return False


def missing_library(plugin: Plugin) -> str | None:
    """The cause and the cure, if it declares a compiled library that was not built."""
    stem = _declared_path(plugin, LIBRARY)
    if stem is None or any(Path(f"{stem}{end}").exists() for end in EXTENSION_SUFFIXES):
        return None
    return (
        f'The C library of "{plugin.name}" was not built. '
        f"Install a C compiler, such as gcc, and then install {plugin.package} again."
    )


def declared_version(plugin: Plugin) -> str | None:
    return _declared_text(plugin, VARIABLE, example="3")


def _declared_path(plugin: Plugin, variable: str) -> Path | None:
    """It is given relative to the module's folder."""
    name, source = _declared_text(plugin, variable, example="NAME"), _source_file(plugin)
    return source.parent / name if name and source else None


def _declared_text(plugin: Plugin, variable: str, example: str) -> str | None:
    match _assignments(plugin, variable):
        case []:
            return None
        case [
            ast.Assign(value=ast.Constant(str(text))) | ast.AnnAssign(value=ast.Constant(str(text)))
        ] if text and text.isprintable():
            return text
    source = _source_file(plugin)
    raise BadInputError(
        f"{source and source.name} must set {variable} once, to a string literal that is not "
        f'empty, such as {variable} = "{example}". The arena reads it without running the module.'
    )


def _assignments(plugin: Plugin, variable: str) -> list[ast.stmt]:
    if (source := _source_file(plugin)) is None:
        return []
    try:
        with _PARSING:
            statements = ast.parse(source.read_bytes()).body
    except (SyntaxError, ValueError):
        return []  # starting the plugin reports this better
    return [statement for statement in statements if _assigns(statement, variable)]


def _assigns(statement: ast.stmt, variable: str) -> bool:
    if isinstance(statement, ast.Assign):
        targets = statement.targets
    elif isinstance(statement, ast.AnnAssign | ast.AugAssign):
        targets = [statement.target]
    else:
        return False
    return any(isinstance(target, ast.Name) and target.id == variable for target in targets)


def _source_file(plugin: Plugin) -> Path | None:
    """`find_spec` imports a submodule's parents, so it is asked only for the top-level name."""
    package, *inner = plugin.module.partition(":")[0].strip().split(".")
    spec = importlib.util.find_spec(package)
    if spec is None:
        return None
    if spec.submodule_search_locations:
        stems = [Path(folder, *inner) for folder in spec.submodule_search_locations]
    elif spec.has_location and spec.origin and not inner:
        stems = [Path(spec.origin).with_name(package)]
    else:
        return None
    candidates = [stem / "__init__.py" for stem in stems]
    if inner or not spec.submodule_search_locations:
        candidates += [stem.with_name(f"{stem.name}.py") for stem in stems]
    return next(filter(Path.is_file, candidates), None)
