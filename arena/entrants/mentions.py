"""The modules and files that a program's source names. It is searched as text, and never run."""

import contextlib
import re
from collections.abc import Iterator
from pathlib import Path

MAX_SOURCE_BYTES = 2**20  # what follows is data

SOURCE = {".py", ".js", ".mjs", ".cjs", ".ts", ".java", ".c", ".cc", ".cpp", ".h", ".hpp"}
SOURCE |= {".rs", ".go", ".rb", ".lua", ".pl", ".sh"}

_IMPORT = re.compile(
    r"(?:^|[;:])[ \t]*(?:from[ \t]+([\w.]+)[ \t]+)?import\b[ \t]*(\([^()]*\)|[\w., \t]*)", re.M
)
_BY_NAME = re.compile(r"""(?:(?:import_module|__import__)\(\s*["']|(?<!\S)-m[ \t]+)([\w.]+)""")
_QUOTED = re.compile(r"""["'`]([\w./~][\w./ +@-]{0,255})(?=["'`])""")
_SHELL_FOLDER = re.compile(r'(?:\$\w+|[)}])"?/')  # as in "$HERE/bot.py"
_WORD = re.compile(r"[\w./+@-]+")


def source_of(path: Path) -> str:
    """Nothing, for data or a compiled program."""
    with contextlib.suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                start = file.read(2)
                if path.suffix in SOURCE or start == b"#!":
                    return (start + file.read(MAX_SOURCE_BYTES)).decode(errors="replace")
    return ""


def modules_in(text: str) -> Iterator[str]:
    """The dotted names of what it may import in Python. Relative ones keep their dots."""
    for package, names in _IMPORT.findall(text):
        prefix = package if package.endswith(".") or not package else f"{package}."
        yield from filter(None, [package])
        yield from (prefix + name for name in re.findall(r"[\w.]+", names) if name != "as")
    yield from _BY_NAME.findall(text)


def paths_in(text: str, is_shell: bool = False) -> list[str]:
    """What may be a path: a quoted string, or any word of a shell script."""
    return [*_QUOTED.findall(text), *(_WORD.findall(text) if is_shell else ())]


def files_for(text: str, is_shell: bool) -> Iterator[str]:
    """The relative paths at which it may find what it names."""
    for word in paths_in(_SHELL_FOLDER.sub("./", text) if is_shell else text, is_shell):
        if not word.startswith("/"):
            yield from (word + end for end in ("", ".js", "/index.js", ".ts", ".rb", ".lua"))
    for module in modules_in(text):
        name = module.lstrip(".")
        place = "../" * (len(module) - len(name) - 1)
        for part in filter(None, name.split(".")):
            place += part
            yield from (place + end for end in (".py", "/__init__.py", "/__main__.py"))
            place += "/"


def is_shell_script(path: Path, text: str) -> bool:
    return path.suffix == ".sh" or bool(re.match(r"#!.*\b\w*sh\b", text))
