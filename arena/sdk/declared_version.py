"""What a plugin declares, above all its version, read from its source without importing it."""

import ast
import importlib.util
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

from arena.errors import BadInputError
from arena.sdk.plugins import Plugin

VARIABLE = "ARENA_BOT_VERSION"
WAITS = "ARENA_BOT_WAITS"
LIBRARY = "ARENA_BOT_LIBRARY"


def declared_hashes(plugin: Plugin) -> dict[str, str] | None:
    """What replaces the hashes of a plugin's files in its version, if it declares one."""
    version = declared_version(plugin)
    return None if version is None else {VARIABLE: f"{plugin.package} {version}"}


def declares_waiting(plugin: Plugin) -> bool:
    match _assignments(plugin, WAITS):
        case [ast.Assign(value=ast.Constant(True)) | ast.AnnAssign(value=ast.Constant(True))]:
            return True
    return False


def lacks_library(plugin: Plugin) -> bool:
    """Whether it declares a compiled library beside its module, and that was not built."""
    match _assignments(plugin, LIBRARY), _source_file(plugin):
        case [ast.Assign(value=ast.Constant(str(name)))], Path(parent=folder):
            return not any((folder / f"{name}{end}").exists() for end in EXTENSION_SUFFIXES)
    return False


def declared_version(plugin: Plugin) -> str | None:
    match _assignments(plugin, VARIABLE):
        case []:
            return None
        case [
            ast.Assign(value=ast.Constant(str(version)))
            | ast.AnnAssign(value=ast.Constant(str(version)))
        ] if version and version.isprintable():
            return version
    source = _source_file(plugin)
    raise BadInputError(
        f"{source and source.name} must set {VARIABLE} once, to a string literal that is not "
        f'empty, such as {VARIABLE} = "3". The arena reads it without running the module.'
    )


def _assignments(plugin: Plugin, variable: str) -> list[ast.stmt]:
    if (source := _source_file(plugin)) is None:
        return []
    try:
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
