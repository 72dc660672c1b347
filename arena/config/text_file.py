"""Reading a user's text file, up to a limit on its size."""

import json
from pathlib import Path

from arena.config.validate import Mismatch

MAX_FILE_BYTES = 2**20


class NotText(Mismatch):
    pass


def read_limited(path: Path, limit: int = MAX_FILE_BYTES) -> bytes:
    with path.open("rb") as file:
        data = file.read(limit + 1)
    if len(data) > limit:
        raise Mismatch(f"the file is over the limit of {limit // 2**20}MB.")
    return data


def decode_text(data: bytes, encoding: str | None = None) -> str:
    """Unicode, unless an encoding is named. Lines end in a line feed."""
    try:
        text = data.decode(encoding or json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise NotText(
            f"line {line} is not {encoding or 'UTF-8 or UTF-16'} text. "
            "Save the file with the encoding UTF-8."
        ) from None
    return text.replace("\r\n", "\n").replace("\r", "\n")
