"""What `arena export` says while it works, and when it is done."""

from pathlib import Path

from arena.errors import IncompleteError
from arena.escaping import plain
from arena.terminal.progress import Work
from arena.terminal.wording import count


class Exporting(Work):
    def __init__(self, games: int, out: Path) -> None:
        self.total, self._out = games, out
        self._games = self._decisions = self._left_out = 0
        self._first_problem = ""

    def add_game(self, decisions: int) -> None:
        self._games += decisions > 0
        self._decisions += decisions

    def leave_out(self, game: int, problem: str) -> None:
        self._left_out += 1
        self._first_problem = self._first_problem or f"The first is {game}. {problem}"

    def status(self) -> str:
        return f"{self.done:,}/{count(self.total, 'game')} read"

    def summary(self, seconds: float) -> str:
        decisions, games = count(self._decisions, "decision"), count(self._games, "game")
        return plain(f"Wrote {decisions} from {games} to {self._out}.")

    def require_no_problems(self) -> None:
        if self._left_out:
            games = count(self._left_out, "game")
            raise IncompleteError(f"{games} cannot be exported. {self._first_problem}")
