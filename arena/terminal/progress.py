"""What every command's progress is drawn with."""

from rich.console import Console, RenderableType
from rich.live import Live
from rich.progress_bar import ProgressBar
from rich.table import Table

from arena.terminal.tables import is_live

# In a log, a run's progress takes at most this many lines, at least this far apart.
LOG_LINES = 10
LOG_SECONDS = 10


class LiveDisplay:
    """Redrawn in place on a terminal, and erased at the end. In a log it is never shown."""

    def __init__(self, screen: Console) -> None:
        self._live = Live(console=screen, auto_refresh=False, transient=True)

    @property
    def is_shown(self) -> bool:
        return self._live.is_started

    def start(self) -> None:
        if is_live(self._live.console):
            self._live.start()

    def stop(self) -> None:
        if self.is_shown:
            self._live.stop()

    def draw(self, picture: RenderableType) -> None:
        self._live.update(picture, refresh=True)


def progress_bar(done: int, total: int, status: str) -> Table:
    line = Table.grid(padding=(0, 2))
    line.add_row(ProgressBar(total, done, width=24), status)
    return line
