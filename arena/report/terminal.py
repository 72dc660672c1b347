"""Tables for a terminal, a log or Markdown."""

import os
import sys
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass

from rich import box
from rich.console import Console, ConsoleOptions
from rich.table import Table
from rich.text import Text

from arena.report.text import markdown, plain

_UNBOUNDED = 10_000


class _Console(Console):
    def on_broken_pipe(self) -> None:
        """The reader has seen enough, as with `| head`. The command keeps its own exit code."""
        self.quiet = True
        os.dup2(os.open(os.devnull, os.O_WRONLY), self.file.fileno())


def console(*, stderr: bool = False) -> Console:
    """A console that takes no text for markup, and cuts no line that goes to a file."""
    on_terminal = (sys.stderr if stderr else sys.stdout).isatty()
    return _Console(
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

    def __rich__(self) -> Trimmed:
        table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, border_style="dim")
        table.collapse_padding = True
        for column, header in enumerate(self.headers):
            if column in self.words:
                table.add_column(Text(plain(header)), overflow="fold")
            else:
                table.add_column(Text(plain(header)), justify="right", no_wrap=True)
        for row in self.rows:
            table.add_row(*(Text(plain(cell.text), cell.style) for cell in map(_cell, row)))
        return Trimmed(table)

    def markdown(self) -> str:
        rule = [":--" if column in self.words else "--:" for column in range(len(self.headers))]
        head, *body = (
            [markdown(_cell(cell).text) for cell in row] for row in (self.headers, *self.rows)
        )
        return "\n".join(f"| {' | '.join(row)} |" for row in (head, rule, *body))


def _cell(cell: str | Cell) -> Cell:
    return Cell(cell) if isinstance(cell, str) else cell
