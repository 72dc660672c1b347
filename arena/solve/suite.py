"""Reading the positions of an exported `.jsonl`."""

from codecs import BOM_UTF8
from pathlib import Path
from typing import NamedTuple

from msgspec import DecodeError, json

from arena.engine import Game, State
from arena.errors import BadInputError
from arena.export.jsonl import Decision

MOST_POSITIONS = 20_000  # all are held in memory
LONGEST_LINE = 2**20  # bytes

_decode = json.Decoder(Decision).decode


class Problem(NamedTuple):
    line: int  # of the file, from 1
    decision: Decision
    game: Game

    @property
    def state(self) -> State:
        """One that fits the seat's view."""
        return self.game.sample_state(self.decision.request.view, seed=0)


def read_suite(path: Path) -> list[Problem]:
    problems: list[Problem] = []
    try:
        with path.open("rb") as file:
            for number, line in enumerate(iter(lambda: file.readline(LONGEST_LINE), b""), 1):
                if text := line.removeprefix(BOM_UTF8).strip():
                    problems.append(_problem(path, number, text))
                if len(problems) > MOST_POSITIONS:
                    raise BadInputError(
                        f"{path} has more than {MOST_POSITIONS:,} positions. "
                        "Export with --mistakes or --bot, or keep only some of its lines."
                    )
    except OSError as error:
        raise BadInputError(f"{path}: {error.strerror}.") from None
    if not problems:
        raise BadInputError(f"{path} has no positions.")
    return problems


def _problem(path: Path, number: int, text: bytes) -> Problem:
    try:
        decision = _decode(text)
        start, request = decision.start, decision.request
        problem = Problem(number, decision, game := Game(**start.game, rules=start.rules))
        state = problem.state
        if not start.seat == request.view["seat"] == state.to_move or state.is_over:
            raise ValueError("it is not that seat's move")
        if request.legal != [game.action_name(action) for action in state.legal_actions()]:
            raise ValueError('"legal" does not fit the view')
    except (DecodeError, ValueError, RecursionError) as error:
        raise BadInputError(
            f"{path}, line {number}: {str(error).rstrip('.')}. "
            "The file must be a .jsonl in UTF-8, as `arena export` writes it."
        ) from None
    return problem
