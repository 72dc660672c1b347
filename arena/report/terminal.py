"""Tables for a terminal, a log or Markdown."""

import sys
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from arena.report.text import markdown, plain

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
class Cell:
    text: str
    style: str = ""  # for terminals; the text says the same without it


@dataclass(frozen=True)
class Sheet:
    """A table of raw text. Each way of showing it does its own escaping."""

    headers: Sequence[str]
    rows: Sequence[Sequence[str | Cell]]
    words: Collection[int] = ()  # the columns that are not figures

    def __rich__(self) -> Table:
        table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, border_style="dim")
        table.collapse_padding = True
        for column, header in enumerate(self.headers):
            if column in self.words:
                table.add_column(Text(plain(header)), overflow="fold")
            else:
                table.add_column(Text(plain(header)), justify="right", no_wrap=True)
        for row in self.rows:
            table.add_row(*(Text(plain(cell.text), cell.style) for cell in map(_cell, row)))
        return table

    def markdown(self) -> str:
        rule = [":--" if column in self.words else "--:" for column in range(len(self.headers))]
        head, *body = (
            [markdown(_cell(cell).text) for cell in row] for row in (self.headers, *self.rows)
        )
        return "\n".join(f"| {' | '.join(row)} |" for row in (head, rule, *body))


def _cell(cell: str | Cell) -> Cell:
    return Cell(cell) if isinstance(cell, str) else cell
