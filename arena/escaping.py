"""Names, actions and stderr come from strangers. Here they are made inert for each medium."""

import json
import re

_MARKDOWN_SYNTAX = re.compile(r"[\\`*_\[\]|~$]|#(?=\w)|:(?=\S)|(?<=www)\.")
_HTML_SYNTAX = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})
_FORMULA_STARTS = tuple("=+-@\uff1d\uff0b\uff0d\uff20")  # some spreadsheets take the wide forms too
_BEYOND_ASCII = re.compile(r"[^\x00-\x7e]+")


def plain(text: str) -> str:
    """One line, with escape codes and other unprintable characters spelled out."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def plain_lines(text: str) -> str:
    lines = text.replace("\r\n", "\n").rstrip("\n").split("\n")
    return "\n".join(plain(line.expandtabs()) for line in lines)


def encodable(text: str) -> str:
    """Text that can be stored as UTF-8, though it quotes a path that is not."""
    return text.encode(errors="backslashreplace").decode()


def markdown(text: str) -> str:
    return _MARKDOWN_SYNTAX.sub(r"\\\g<0>", plain(text)).translate(_HTML_SYNTAX)


def markdown_block(text: str) -> str:
    """A code block whose fence is longer than any that the text holds."""
    fence = "`" * max(3, 1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence}text\n{plain_lines(text)}\n{fence}"


def spreadsheet(text: str) -> str:
    """A CSV cell that no spreadsheet takes for a formula."""
    text = plain(text)
    return f"'{text}" if text.lstrip().startswith(_FORMULA_STARTS) else text


def ascii_json(value: object, indent: int = -1) -> str:
    """JSON that is safe to print on any terminal and in any locale."""
    import msgspec  # here, since `arena --help` imports this module

    text = msgspec.json.format(msgspec.json.encode(value), indent=indent).decode()
    return _BEYOND_ASCII.sub(_json_escapes, text)


def _json_escapes(match: re.Match[str]) -> str:
    return json.dumps(match[0])[1:-1].replace("\x7f", r"\u007f")
