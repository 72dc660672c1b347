"""What a game's page is made from: its moves in words, its board, and the viewer's data."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any, NamedTuple

import msgspec
from markupsafe import Markup

from arena.engine import Game
from arena.engine.words.glossary import HEADINGS, Entry, glossary
from arena.protocol.records import Note
from arena.replay.narration import Step, Turn, narrate
from arena.replay.report import Notes
from arena.site import replay_frames
from arena.store import StoredGame


class Line(NamedTuple):
    seat: int
    words: str
    outcome: str  # dice, draws and gains
    is_fault: bool  # every other line is one action, and so one frame
    note: str = ""


class ToldTurn(NamedTuple):
    number: int
    round: int
    seat: int
    lines: list[Line]
    ledger: str  # what its player gained and paid


class Tile(NamedTuple):
    place: int
    name: str
    text: str


@dataclass(frozen=True)
class Replay:
    turns: list[ToldTurn]
    board: list[list[Tile]]  # empty if the engine cannot follow the game
    why_no_board: str
    data: Markup  # JSON, safe inside a script element
    glossary: dict[str, list[Entry]] = field(default_factory=dict)  # by heading


def replay_of(game: StoredGame, notes: Sequence[Note] = ()) -> Replay:
    narration = narrate(game)
    texts: Notes = {note.at: note.text for note in notes}
    turns = [_told(number, turn, texts) for number, turn in enumerate(narration.turns, 1)]
    if not narration.board:
        return Replay(turns, [], narration.why_no_board, Markup())
    rules = Game(**game.settings, rules=game.result.rules)
    rows: Any = game.settings["layout"]
    by_kind = groupby(glossary(rules), lambda entry: entry.kind)
    terms = {HEADINGS[kind]: list(entries) for kind, entries in by_kind}
    places = {int(entry.key): entry for entry in terms[HEADINGS["place"]]}
    board = [[Tile(n, places[n].title, places[n].text) for n in row] for row in rows]
    data = {"printed": replay_frames.PRINTED, "patches": replay_frames.patches(game)}
    return Replay(turns, board, "", _script_json(data), terms)


def _told(number: int, turn: Turn, notes: Notes) -> ToldTurn:
    lines = [_line(step)._replace(note=notes.get(step.action, "")) for step in turn.steps]
    return ToldTurn(
        number, turn.round, turn.seat, lines, str(turn.ledger) or "gains and pays nothing"
    )


def _line(step: Step) -> Line:
    words, bracket, outcome = step.words.rpartition(" [")
    if bracket and outcome.endswith("]"):
        return Line(step.seat, words, outcome.removesuffix("]"), step.is_fault)
    return Line(step.seat, step.words, "", step.is_fault)


def _script_json(data: object) -> Markup:
    return Markup(msgspec.json.encode(data).decode().replace("<", r"\u003c"))
