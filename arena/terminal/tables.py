"""Tables for a terminal, a log, Markdown or a spreadsheet."""

import csv
import io
import sys
import textwrap
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from rich.cells import cell_len, chop_cells
from rich.console import Console, ConsoleOptions
from rich.segment import Segment
from rich.style import Style
from rich.table import Table
from rich.text import Text

from arena.escaping import markdown, plain, spreadsheet

GAP = "  "
LEAST_FOR_WORDS = 12
_UNBOUNDED = 10_000


def console(*, stderr: bool = False) -> Console:
    """A console that takes no text for markup, and cuts no line that goes to a file."""
    on_terminal = (sys.stderr if stderr else sys.stdout).isatty()
    return Console(
        stderr=stderr,
        markup=False,
        emoji=False,
        highlight=False,
        width=None if on_terminal else _UNBOUNDED,
    )


def is_live(screen: Console) -> bool:
    """Whether lines can be redrawn. A CI job that only forces colour does not count."""
    return screen.file.isatty() and screen.is_interactive


@dataclass(frozen=True)
class Trimmed:
    """A table without the spaces that pad its last column, which only clutter a log."""

    table: Table

    def __rich_console__(self, screen: Console, options: ConsoleOptions) -> Iterator[Text]:
        for line in screen.render_lines(self.table, options, pad=False):
            text = Text.assemble(*((part.text, part.style or "") for part in line))
            text.rstrip()
            yield text


def fact_list(facts: Iterable[tuple[str, str]]) -> Trimmed:
    """Raw texts, each beside its label."""
    table = Table.grid(padding=(0, 2))
    table.add_column(style="dim", no_wrap=True)
    table.add_column(overflow="fold")
    for label, text in facts:
        table.add_row(Text(label), Text(plain(text)))
    return Trimmed(table)


@dataclass(frozen=True)
class Cell:
    text: str
    style: str = ""  # for terminals; the text says the same without it


@dataclass(frozen=True)
class Sheet:
    """A table of raw text. Each way of showing it does its own escaping."""

    headers: Sequence[str]
    rows: Sequence[Sequence[str | Cell]]
    words: Collection[int] = ()  # the columns that are not figures

    def __rich_console__(
        self, screen: Console, options: ConsoleOptions
    ) -> Iterator[Segment | Text]:
        """Laid out here: rich's table takes a second for a thousand rows, and cuts figures."""
        head, *body = (
            [Cell(plain(cell.text), cell.style) for cell in map(_cell, row)]
            for row in (self.headers, *self.rows)
        )
        widths = self._widths([head, *body], options.max_width)
        yield from self._line([Cell(cell.text, "bold") for cell in head], widths)
        rule = "-" if options.ascii_only else "─"
        yield Text(rule * min(_span(widths), options.max_width), "dim")
        for row in body:
            yield from self._line(row, widths)

    def _widths(self, rows: list[list[Cell]], room: int) -> list[int]:
        """On a narrow terminal, the columns of words give way."""
        widths = [max(cell_len(cell.text) for cell in column) for column in zip(*rows, strict=True)]
        for column in sorted(self.words, key=lambda column: -widths[column]):
            excess = max(0, _span(widths) - room)
            widths[column] = max(widths[column] - excess, min(widths[column], LEAST_FOR_WORDS))
        return widths

    def _line(self, row: list[Cell], widths: list[int]) -> Iterator[Segment]:
        """A cell that is too long for its column goes on in the lines below."""
        pieces = [_folded(cell.text, width) for cell, width in zip(row, widths, strict=True)]
        for texts in zip_longest(*pieces, fillvalue=""):
            pending = ""  # spaces, which only count if something follows
            for column, (text, cell, width) in enumerate(zip(texts, row, widths, strict=True)):
                padding = " " * (width - cell_len(text))
                before, after = ("", padding) if column in self.words else (padding, "")
                pending += before
                if text:
                    yield Segment(pending + text, Style.parse(cell.style))
                    pending = ""
                pending += after + GAP
            yield Segment.line()

    def markdown(self) -> str:
        rule = [":--" if column in self.words else "--:" for column in range(len(self.headers))]
        head, *body = (
            [markdown(_cell(cell).text) for cell in row] for row in (self.headers, *self.rows)
        )
        return "\n".join(f"| {' | '.join(row)} |" for row in (head, rule, *body))


def csv_text(columns: Sequence[str], rows: Iterable[Iterable[object]]) -> str:
    """To be written as UTF-8, which Excel takes it for only if it has a byte order mark."""
    file = io.StringIO()
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(columns)
    for row in rows:
        writer.writerow(spreadsheet(value) if isinstance(value, str) else value for value in row)
    text = file.getvalue()
    return text if text.isascii() else f"\N{BYTE ORDER MARK}{text}"


def _cell(cell: str | Cell) -> Cell:
    return Cell(cell) if isinstance(cell, str) else cell


def _span(widths: list[int]) -> int:
    return sum(widths) + len(GAP) * (len(widths) - 1)


def _folded(text: str, width: int) -> list[str]:
    if cell_len(text) <= width:
        return [text]
    return [piece for line in textwrap.wrap(text, width) for piece in chop_cells(line, width)]
