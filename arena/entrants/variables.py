"""The environment variables that belong to a bot. They are no part of its version."""

import os
import sys
from pathlib import Path

from arena.entrants.entries import Entry


def variables_of(entry: Entry) -> dict[str, str]:
    own = {"PYTHONHASHSEED": os.environ.get("PYTHONHASHSEED"), "PYTHONPATH": _python_path(entry)}
    return {name: value for name, value in own.items() if value}


def _python_path(entry: Entry) -> str:
    """Otherwise two versions of an installed Python package would both import the installed one."""
    if entry.folder is None or not entry.snapshot:
        return ""
    # Python itself puts the folder of a script first.
    runs_at_the_top = any(
        word.endswith(".py") and Path(word).parent == Path() for word in entry.command[1:2]
    )
    roots = ["src"] if runs_at_the_top else [".", "src"]
    own = [root for root in roots if _is_import_root(entry.folder / root)]
    return os.pathsep.join([*own, *entry.python_path])


def _is_import_root(folder: Path) -> bool:
    """Not if it would hide a standard module, without which Python may not even start."""
    modules = [path.stem for path in folder.glob("*.py")]
    packages = [path.parent.name for path in folder.glob("*/__init__.py")]
    holds_python = bool(modules) or any(folder.glob("*/*.py"))
    return holds_python and sys.stdlib_module_names.isdisjoint(modules + packages)
