"""A bot's options as they are typed after its name: `width=50,greed=0.5`."""

import datetime
import json
import re
from typing import Any

from arena.config.league_file import BotEntry, OwnClockTable
from arena.config.toml_file import parse_toml
from arena.config.validate import Mismatch, validate
from arena.errors import BadInputError
from arena.protocol.jobs import OwnClock

KEY = re.compile(r"\s*([\w.-]+)\s*=")
BARE_KEY = re.compile(r"[\w-]+", re.ASCII)


def parse_options(text: str) -> dict[str, Any]:
    """A value is TOML where it can be, and else text. Quotes and brackets may hold commas."""
    options: dict[str, Any] = {}
    while text.strip():
        if not (key := KEY.match(text)):
            raise BadInputError(
                f'"{text.partition(",")[0]}" is not KEY=VALUE. '
                "A value with a comma goes in quotes or brackets."
            )
        if key[1] in options:
            raise BadInputError(f'the option "{key[1]}" is given twice.')
        options[key[1]], text = _take_value(text[key.end() :])
    try:
        validate({"options": options}, BotEntry)
    except Mismatch as error:
        raise BadInputError(str(error)) from None
    return options


def take_clock(options: dict[str, Any]) -> OwnClock:
    """Remove `clock.move` and `clock.bank`, which are for the referee."""
    times = {
        key: options.pop(f"clock.{key}") for key in ("move", "bank") if f"clock.{key}" in options
    }
    try:
        return OwnClockTable(**validate(times, OwnClockTable)).resolve()
    except Mismatch as error:
        raise BadInputError(str(error).replace('"', '"clock.', 1)) from None


def as_toml(value: Any) -> str:
    """Options, or one of their values, on one line that is safe to print."""
    if isinstance(value, dict):
        pairs = [
            f"{key if BARE_KEY.fullmatch(key) else as_toml(key)} = {as_toml(item)}"
            for key, item in value.items()
        ]
        return f"{{ {', '.join(pairs)} }}" if pairs else "{}"
    if isinstance(value, list):
        return f"[{', '.join(map(as_toml, value))}]"
    if isinstance(value, str):
        quoted = json.dumps(value, ensure_ascii=False)
        return "".join(char if char.isprintable() else f"\\U{ord(char):08x}" for char in quoted)
    return str(value).lower()


def _take_value(text: str) -> tuple[Any, str]:
    """The first value, and what follows its comma."""
    ends = [index for index, char in enumerate(f"{text},") if char == ","]
    is_enclosed = text.lstrip().startswith(("[", "{", '"', "'"))
    for end in ends if is_enclosed else ends[:1]:
        if (value := _as_toml(text[:end])) is not None:
            return value, text[end + 1 :]
    word, _, rest = text.partition(",")
    return word.strip().encode(errors="surrogateescape").decode(errors="replace"), rest


def _as_toml(text: str) -> Any:
    try:
        text.encode()
        # In brackets, "1#2" is no number with a comment.
        (value,) = parse_toml(f"value = [{text}]")["value"]
    except (Mismatch, ValueError):
        return None
    return None if isinstance(value, datetime.date | datetime.time) else value
