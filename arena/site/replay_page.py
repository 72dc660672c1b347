"""A game's page: its moves in words, its board, and the viewer's data. It needs no standings."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any, NamedTuple

import msgspec
from markupsafe import Markup
from msgspec.structs import replace

from arena.engine import Game
from arena.engine.words.glossary import HEADINGS, Entry, glossary
from arena.protocol.records import Note
from arena.replay.narration import Step, Turn, narrate
from arena.replay.report import Notes
from arena.review.types import Review
from arena.site import replay_frames
from arena.site.bot_names import file_stem
from arena.site.pages import render
from arena.site.review_graph import graph_of
from arena.site.verdict import verdict_of
from arena.standings.counted import counter, disqualified_in
from arena.standings.types import labels
from arena.store import Store, StoredGame
from arena.terminal import wording


class Player(NamedTuple):
    name: str
    stem: str  # of its bot's page
    is_disqualified: bool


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
    is_substitutes: bool  # its bot had faulted before its first action


class ToldFault(NamedTuple):
    seat: int
    words: str
    turn: int
    step: int  # the action of that turn which follows it, from 1


class Tile(NamedTuple):
    place: int
    name: str
    text: str


@dataclass(frozen=True)
class Replay:
    turns: list[ToldTurn]
    faults: list[ToldFault]
    board: list[list[Tile]]  # empty if the engine cannot follow the game
    why_no_board: str
    data: Markup  # JSON, safe inside a script element
    glossary: dict[str, list[Entry]] = field(default_factory=dict)  # by heading


def game_page(
    store: Store, number: int, review: Review | None, with_notes: bool = False, stamp: str = ""
) -> str:
    game, names, disqualified = store.game(number), labels(store.entrants), disqualified_in(store)
    seats = game.result.seats
    replay = replay_of(game, store.notes(number) if with_notes else ())
    lengths = [sum(not line.is_fault for line in turn.lines) for turn in replay.turns]
    return render(
        "replay.html",
        f"games/{number}.html",
        league=store.league.name,
        stamp=stamp,
        game=game.result,
        players=[
            Player(names[bot.id], file_stem(bot.name), bot.id in disqualified)
            for bot in (store.entrants[seat.entrant] for seat in seats)
        ],
        counts=counter(store)(game.result).counts,
        variant=wording.variant(replace(store.league.game, players=(len(seats),))),
        verdict=verdict_of(game.result),
        seats_by_rank=sorted(enumerate(seats), key=lambda pair: pair[1].rank),
        replay=replay,
        review=review,
        graph=graph_of(review, lengths) if review and review.turns and replay.board else None,
        logs=store.logs(number) if with_notes else (),
    )


def replay_of(game: StoredGame, notes: Sequence[Note] = ()) -> Replay:
    narration = narrate(game)
    texts: Notes = {note.at: note.text for note in notes}
    turns = [_told(game, number, turn, texts) for number, turn in enumerate(narration.turns, 1)]
    faults = [fault for turn in turns for fault in _faults_in(turn)]
    if not narration.board:
        return Replay(turns, faults, [], narration.why_no_board, Markup())
    rules = Game(**game.settings, rules=game.result.rules)
    rows: Any = game.settings["layout"]
    by_kind = groupby(glossary(rules), lambda entry: entry.kind)
    terms = {HEADINGS[kind]: list(entries) for kind, entries in by_kind}
    places = {int(entry.key): entry for entry in terms[HEADINGS["place"]]}
    board = [[Tile(n, places[n].title, places[n].text) for n in row] for row in rows]
    data = {"printed": replay_frames.PRINTED, "patches": replay_frames.patches(game)}
    return Replay(turns, faults, board, "", _script_json(data), terms)


def _told(game: StoredGame, number: int, turn: Turn, notes: Notes) -> ToldTurn:
    lines = [_line(step)._replace(note=notes.get(step.action, "")) for step in turn.steps]
    ledger = str(turn.ledger) or "gains and pays nothing"
    first = next(step.action for step in turn.steps if step.action is not None)
    is_out = any(fault.seat == turn.seat and fault.at <= first for fault in game.result.faults)
    return ToldTurn(number, turn.round, turn.seat, lines, ledger, is_out)


def _faults_in(turn: ToldTurn) -> Iterator[ToldFault]:
    step = 1
    for line in turn.lines:
        if line.is_fault:
            yield ToldFault(line.seat, line.words, turn.number, step)
        else:
            step += 1


def _line(step: Step) -> Line:
    words, bracket, outcome = step.words.rpartition(" [")
    if bracket and outcome.endswith("]"):
        return Line(step.seat, words, outcome.removesuffix("]"), step.is_fault)
    return Line(step.seat, step.words, "", step.is_fault)


def _script_json(data: object) -> Markup:
    return Markup(msgspec.json.encode(data).decode().replace("<", r"\u003c"))
