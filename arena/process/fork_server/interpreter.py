"""Making a fork of the server behave as a Python that was started for the bot."""

import importlib
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from importlib.machinery import SourceFileLoader
from itertools import islice
from pathlib import Path
from types import ModuleType

MOST_NAMES = 1000  # Looking through more would take longer than a new Python does.


def pose_as(argv: list[str]) -> None:
    sys.orig_argv = argv
    importlib.invalidate_caches()


def unload(package: str) -> None:
    for name in [name for name in sys.modules if name.partition(".")[0] == package]:
        del sys.modules[name]


def run_script(argv: list[str], packages: list[str]) -> None:
    """`packages` are the folders on its path that the server could not see."""
    script = Path(argv[1]).absolute()
    is_readable = os.access(script, os.R_OK) and script.is_file()
    if not is_readable or _may_replace_a_module({script.resolve().parent, Path.cwd()}, packages):
        os.execvp(argv[0], argv)
    sys.argv = argv[1:]
    sys.path.insert(0, str(script.resolve().parent))
    _run_as_main(script)


def _may_replace_a_module(folders: set[Path], packages: list[str]) -> bool:
    """Whether the bot or the event has its own version of one that the server has loaded."""
    names = list(islice(_names_below(folders), MOST_NAMES))
    if len(names) == MOST_NAMES:
        return True
    for folder in packages:
        with suppress(OSError):
            names += os.listdir(folder)  # noqa: PTH208
    loaded = {*sys.modules, "sitecustomize", "usercustomize"} - {"__main__"}
    return any(name.partition(".")[0] in loaded for name in names)


def _names_below(folders: set[Path]) -> Iterator[str]:
    """At any depth, since a bot may put any of its folders on its path."""
    for folder in folders:
        for _, inner, files in os.walk(folder):
            inner[:] = [name for name in inner if name[0] != "." and name != "__pycache__"]
            yield from inner + files


def _run_as_main(script: Path) -> None:
    """Unlike `runpy`, it leaves none of its own frames in a traceback, and the module in place."""
    main = sys.modules["__main__"] = ModuleType("__main__")
    main.__file__, main.__loader__ = str(script), SourceFileLoader("__main__", str(script))
    vars(main).update(__builtins__=sys.modules["builtins"])
    if sys.version_info < (3, 14):
        vars(main).update(__annotations__={})
    if sys.version_info < (3, 15):
        vars(main).update(__cached__=None)
    try:
        exec(compile(script.read_bytes(), script, "exec", dont_inherit=True), vars(main))
    except Exception as error:
        error.__traceback__ = error.__traceback__ and error.__traceback__.tb_next
        sys.excepthook(type(error), error, error.__traceback__)
        sys.exit(1)
