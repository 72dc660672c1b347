"""Reading a roster: a CSV file, as a spreadsheet or a learning platform saves it."""

import contextlib
import csv
import itertools
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct

from arena.config.league_file import MAX_ENTRANTS
from arena.config.text_file import NotText, decode_text, read_limited
from arena.config.validate import Mismatch, fold
from arena.errors import BadInputError

MAX_FILE_BYTES = 16 * 2**20  # an export of grades has many more columns than are needed
MAX_LINES = 100_000
MAX_LINE = 100_000
MAX_HEADER = 10_000
MAX_TITLE_LINES = 20
REQUIRED = ("id", "name", "entry")
COLUMNS = (*REQUIRED, "owner")
DELIMITERS = ",;\t|"

_WORKBOOK_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_KEPT_AS_TEXT = re.compile(r'="(.*)"')  # how exports keep leading zeros from a spreadsheet
_AS_A_NUMBER = re.compile(r"\d([.,]\d+)?E\+\d+|\d+[.,]00?", re.IGNORECASE)
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_INVISIBLE = re.compile("[\u200b\ufeff\x1a]")
_LONE_QUOTE = 'Remove the ", or write it twice in a cell that is itself in double quotes.'


class Row(Struct, frozen=True):
    line: int
    id: str
    name: str
    entry: str
    owner: str = ""


class _Header(NamedTuple):
    line: int
    text: str
    delimiter: str
    columns: list[str]


def read_roster(path: Path, encoding: str | None = None) -> list[Row]:
    try:
        return _rows(_decode(read_limited(path, MAX_FILE_BYTES), encoding))
    except OSError as error:
        raise BadInputError(f"The roster {path}: {error.strerror}.") from None
    except NotText as error:
        raise BadInputError(
            f"{path}: {error} Or name its encoding in the league file, such as "
            'roster_encoding = "cp1252" for Western European Windows.'
        ) from None
    except Mismatch as mismatch:
        raise BadInputError(f"{path}: {mismatch}") from None


def _decode(data: bytes, encoding: str | None) -> str:
    if data.startswith(_WORKBOOK_MARKS):
        raise Mismatch('this is a workbook. Save it as "CSV UTF-8".')
    # A code page reads any bytes, and would garble a roster that has since been saved as Unicode.
    if encoding and not fold(encoding).startswith("utf") and not data.isascii():
        with contextlib.suppress(NotText):
            decode_text(data)
            raise Mismatch('this file is Unicode. Remove "roster_encoding" from the league file.')
    return decode_text(data, encoding)


def _rows(text: str) -> list[Row]:
    text = text.rstrip(f"{DELIMITERS} \n")  # a spreadsheet may add a million empty rows
    header = _find_header(text)
    places = {
        column: header.columns.index(column) for column in COLUMNS if column in header.columns
    }
    rows: list[Row] = []
    for line, cells in _records(itertools.islice(_lines(text), header.line, None), header):
        if "".join(cells[len(header.columns) :]).strip():
            raise Mismatch(
                f'line {line} has more cells than the header. Put a cell with "{header.delimiter}" '
                "in double quotes."
            )
        values = ("".join(cells[place : place + 1]).strip() for place in places.values())
        row = Row(line, *map(_unwrapped, values))
        is_repeated_header = (fold(row.id), fold(row.name), fold(row.entry)) == REQUIRED
        if not is_repeated_header and (rows or not _is_subheading(row, cells)):
            rows.append(_checked(row))
        if len(rows) > MAX_ENTRANTS:
            raise Mismatch(f"it is over the limit of {MAX_ENTRANTS:,} rows.")
    if not rows:
        raise Mismatch("it has no rows under its header.")
    return rows


def _lines(text: str) -> Iterator[str]:
    for number, line in enumerate(re.finditer(".*\n|.+", text), 1):
        if number > MAX_LINES:
            raise Mismatch(f"it is over the limit of {MAX_LINES:,} lines, empty ones included.")
        if line.end() - line.start() > MAX_LINE:
            raise Mismatch(
                f"line {number} is over the limit of {MAX_HEADER:,} characters for a header and "
                f"{MAX_LINE:,} for a row. Delete the columns that are not needed."
            )
        yield _INVISIBLE.sub("", line[0])


def _find_header(text: str) -> _Header:
    """A title may stand above it."""
    missing = list(REQUIRED)
    for number, line in enumerate(itertools.islice(_lines(text), MAX_TITLE_LINES), 1):
        if len(line.rstrip("\n")) > MAX_HEADER:
            raise Mismatch(
                f"line {number} is over the limit of {MAX_HEADER:,} characters for a header. "
                "Delete the columns that are not needed."
            )
        for delimiter in DELIMITERS:
            cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
            columns = [fold(cell) for cell in cells]
            missing = min(missing, [each for each in REQUIRED if each not in columns], key=len)
            if missing:
                continue
            if twice := [column for column in COLUMNS if columns.count(column) > 1]:
                raise Mismatch(f'line {number} has two columns named "{twice[0]}". Rename one.')
            return _Header(number, line, delimiter, columns)
    names = " or ".join(f'"{column}"' for column in missing)
    raise Mismatch(
        f"no column is named {names}. The header needs id, name and entry, and may have owner."
    )


def _records(lines: Iterable[str], header: _Header) -> Iterator[tuple[int, list[str]]]:
    """Each record that is not empty, with the number of its first line."""
    padding = re.compile(rf'(?<=") +(?=[{header.delimiter}\n]|\Z)')  # which `strict` would refuse
    reader = csv.reader(
        (padding.sub("", line) for line in lines),
        delimiter=header.delimiter,
        skipinitialspace=True,
        strict=True,
    )
    line = header.line + 1
    try:
        for cells in reader:
            last = header.line + reader.line_num
            if last > line and any(_holds_a_row(cell, header) for cell in cells):
                raise Mismatch(
                    f"line {line} has an unclosed quote, which takes in all up to line {last}. "
                    f"{_LONE_QUOTE}"
                )
            if "".join(cells).strip():
                yield line, cells
            line = last + 1
    except csv.Error:
        raise Mismatch(
            f"line {line} has an unclosed quote, or text after a closing one. {_LONE_QUOTE}"
        ) from None


def _holds_a_row(cell: str, header: _Header) -> bool:
    """Two lone quotes make a valid cell of the rows between them. Prose spaces its commas."""
    if "\n" not in cell:
        return False
    if (spaced := f"{header.delimiter} ") not in header.text:
        cell = cell.replace(spaced, "")
    return cell.count(header.delimiter) >= max(map(header.columns.index, REQUIRED))


def _is_subheading(row: Row, cells: list[str]) -> bool:
    """Canvas's gradebook has rows under its header that describe the columns."""
    if row.id or any(map(str.isalnum, row.entry)):
        return False
    return not row.name or "points possible" in "".join(cells).casefold()


def _unwrapped(cell: str) -> str:
    return kept[1] if (kept := _KEPT_AS_TEXT.fullmatch(cell)) else cell


def _checked(row: Row) -> Row:
    if not row.id or not row.name:
        raise Mismatch(f"line {row.line} has no {'name' if row.id else 'id'}.")
    if "\n" in (text := row.id + row.name + row.entry + row.owner):
        raise Mismatch(f"line {row.line} has a line break in a cell, or an unclosed quote.")
    if _CONTROL.search(text):
        raise Mismatch(f"line {row.line} has a tab or another control character in a cell.")
    if _AS_A_NUMBER.fullmatch(row.id):
        raise Mismatch(
            f'line {row.line}: a spreadsheet has turned the id into "{row.id}". Format that '
            "column as text, and fill it in again."
        )
    return row
