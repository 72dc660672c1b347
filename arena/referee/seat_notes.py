"""The notes and counters of one seat's answers. What is over a limit is cut, and is no fault."""

import json
import re
from contextlib import suppress
from typing import Any

from arena.protocol.messages import (
    MAX_COUNT,
    MAX_COUNTER_NAME,
    MAX_COUNTERS,
    MAX_MODEL_NAME,
    MAX_NOTE,
    MAX_NOTES_IN_A_GAME,
    shortened,
)
from arena.protocol.records import Note

_COUNTER_NAME = re.compile(rf"[a-z][a-z0-9_]{{0,{MAX_COUNTER_NAME - 1}}}")


class Notebook:
    def __init__(self, seat: int, actions: list[Any]) -> None:
        """`actions` are the game's, and grow as it goes on."""
        self.notes: list[Note] = []
        self.counters: dict[str, int] = {}
        self.model = ""
        self._seat = seat
        self._actions = actions
        self._room = MAX_NOTES_IN_A_GAME

    def add(self, note: str, counters: str, model: str = "") -> None:
        """Each is a field's JSON text, or empty."""
        if self._room > 0 and (text := _text_of(note)):
            text = shortened(text, min(MAX_NOTE, self._room))
            self._room -= len(text)
            self.notes.append(Note(self._seat, len(self._actions), text))
        if counters.startswith("{"):
            with suppress(ValueError, RecursionError):
                self._count(json.loads(counters))
        if model.startswith('"'):
            self.model = shortened(_text_of(model), MAX_MODEL_NAME)

    def _count(self, counters: dict[str, object]) -> None:
        for name, amount in counters.items():
            has_room = name in self.counters or len(self.counters) < MAX_COUNTERS
            if has_room and type(amount) is int and amount >= 0 and _COUNTER_NAME.fullmatch(name):
                self.counters[name] = min(self.counters.get(name, 0) + amount, MAX_COUNT)


def _text_of(note: str) -> str:
    """Any value but a string is kept as it was written."""
    if note.startswith('"'):
        with suppress(ValueError):
            return str(json.loads(note, strict=False))
    return "" if note == "null" else note
