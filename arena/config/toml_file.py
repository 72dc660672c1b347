"""Reading a TOML file, as people save them, into a Struct."""

import codecs
import re
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import tomli

from arena.config.validate import MAX_NESTING, Mismatch, validate
from arena.errors import BadInputError

MAX_FILE_BYTES = 2**20

T = TypeVar("T", bound=msgspec.Struct)

_MARKS = {  # UTF-32 first: its little-endian mark starts as UTF-16's does
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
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
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except IsADirectoryError:
        raise BadInputError(f"{path} is a folder. Give a TOML file.") from None
    except OSError as error:
        raise BadInputError(f"{path}: {error.strerror}.") from None
    try:
        if len(data) > MAX_FILE_BYTES:
            raise Mismatch("the file is over the limit of 1MB.")
        return parse_toml(decode_text(data))
    except Mismatch as mismatch:
        raise BadInputError(f"{path}: {mismatch}") from None


def decode_text(data: bytes) -> str:
    encoding = next((name for mark, name in _MARKS.items() if data.startswith(mark)), "utf-8-sig")
    if encoding == "utf-8-sig" and 0 in data[:2]:  # UTF-16 with no mark
        encoding = "utf-16-be" if data[0] == 0 else "utf-16-le"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise Mismatch(
            f"line {line} is not UTF-8 or UTF-16 text. Save the file with the encoding UTF-8."
        ) from None
    return re.sub(r"\r\n?", "\n", text)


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
