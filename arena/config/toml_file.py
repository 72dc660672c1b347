"""Reading a TOML file, as people save them, into a Struct."""

import re
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import tomli

from arena.config.text_file import decode_text, read_limited
from arena.config.validate import MAX_NESTING, Mismatch, validate
from arena.errors import BadInputError

T = TypeVar("T", bound=msgspec.Struct)

# Strings and comments are matched first and kept, so that only what is outside them is mended.
_LOOSE_SYNTAX = re.compile(
    r'''"""(?:\\.|[^\\])*?(?:"{3,5}|\\?\Z)|"(?:\\.|[^"\\\n])*"?|\#[^\n]*'''
    r"""|'''.*?(?:'{3,5}|\Z)|'[^'\n]*'?"""
    r"|(?P<any_case>(?<![\w-])(?i:true|false)(?![\w-])(?![ \t]*[=.])|\[\[ *(?i:bots) *\]\])"
    r"|(?P<space>[\u00a0\u2007\u202f\u200b\ufeff])",
    re.DOTALL,
)
_HINTS = {
    r"^```": "Remove the backticks, which belong to Markdown.",
    r"[“”‘’„]": "Use straight quotes.",  # noqa: RUF001
    r'"[^"]*\\[^"\\]': "In a path, write / for each backslash.",
    r"=\s*[^\s\"'\[{]": "Text goes in quotes, and numbers are written like 1000 or 1.5.",
}


def read_toml(path: Path, kind: type[T]) -> T:
    """Whatever is wrong comes out as a BadInputError that names the file and the line or key."""
    return fit(load_toml(path), kind, path)


def fit(document: dict[str, Any], kind: type[T], path: Path) -> T:
    try:
        return msgspec.convert(validate(document, kind), kind)
    except Mismatch as mismatch:
        raise BadInputError(f"{path}: {mismatch}") from None


def load_toml(path: Path) -> dict[str, Any]:
    try:
        return parse_toml(decode_text(read_limited(path)))
    except IsADirectoryError:
        raise BadInputError(f"{path} is a folder. Give a TOML file.") from None
    except OSError as error:
        raise BadInputError(f"{path}: {error.strerror}.") from None
    except Mismatch as mismatch:
        raise BadInputError(f"{path}: {mismatch}") from None


def parse_toml(text: str) -> dict[str, Any]:
    try:
        return tomli.loads(_LOOSE_SYNTAX.sub(_mend, text))
    except tomli.TOMLDecodeError as error:
        line = text.split("\n")[error.lineno - 1].strip()[:120]
        hint = next((hint for sign, hint in _HINTS.items() if re.search(sign, line)), "")
        if "overwrite" in error.msg or "twice" in error.msg:
            hint = "A key or table may be given only once; only [[bots]] repeats."
        message = f"line {error.lineno} is not valid TOML: {error.msg}. {hint}".rstrip()
        raise Mismatch(f"{message}\n  {line}".rstrip()) from None
    except RecursionError:
        raise Mismatch(f"values are nested deeper than the limit of {MAX_NESTING}.") from None
    except ValueError:
        raise Mismatch("a number is too long: whole numbers must fit in 64 bits.") from None


def _mend(match: re.Match[str]) -> str:
    """`True`, `[[Bots]]`, and the invisible spaces that come with text pasted from a page."""
    return match[0].lower() if match["any_case"] else " " if match["space"] else match[0]
