"""A game's moves as compressed JSON. They are kept by name, so they read without the engine."""

import zlib
from functools import cache
from itertools import groupby
from operator import itemgetter
from typing import Any, Generic, Literal, NamedTuple, TypeVar

import msgspec

from arena.engine import Game
from arena.engine.views import Settings

MOST_BYTES = 2**26  # of one value, inflated

Actions = tuple[tuple[int, int, str], ...]
Name = TypeVar("Name")


class Moves(NamedTuple):
    settings: Settings
    runs: list[int]  # in threes: a round, a seat, and how many actions it took in a row
    names: list[str]


class _Stored(msgspec.Struct, Generic[Name]):
    settings: Settings
    runs: msgspec.Raw  # a list for each run
    names: list[Name]


_decode_numbers = msgspec.json.Decoder(list[int]).decode
_decode_any_names = msgspec.json.Decoder(_Stored[str]).decode


def pack(settings: Settings, actions: Actions) -> bytes:
    turns = groupby(actions, itemgetter(0, 1))
    runs = [(round_, seat, len(list(run))) for (round_, seat), run in turns]
    names = [name for _, _, name in actions]
    return zlib.compress(msgspec.json.encode({"settings": settings, "runs": runs, "names": names}))


def inflate(packed: bytes) -> bytes:
    """A stranger's few megabytes could otherwise fill the memory."""
    stream = zlib.decompressobj()
    data = stream.decompress(packed, MOST_BYTES)
    if not stream.eof:
        raise zlib.error("compressed data is cut short, or far too long")
    return data


def decode(packed: bytes) -> Moves:
    """`arena stats` reads millions of actions, so no object is made for an action or a run."""
    text = inflate(packed)
    try:
        stored = _known_names_decoder().decode(text)
    except msgspec.ValidationError:
        stored = _decode_any_names(text)
    runs = _decode_numbers(b"[%b]" % bytes(stored.runs).translate(None, b"[]"))
    if len(runs) % 3 or sum(runs[2::3]) != len(stored.names):
        raise msgspec.DecodeError("a game's actions and their seats differ in number")
    return Moves(stored.settings, runs, stored.names)


def unpack(moves: Moves) -> tuple[Settings, Actions]:
    settings, runs, names = moves
    triples = zip(runs[::3], runs[1::3], runs[2::3], strict=True)
    turns = ((round_, seat) for round_, seat, count in triples for _ in range(count))
    return settings, tuple((*turn, name) for turn, name in zip(turns, names, strict=True))


@cache
def _known_names_decoder() -> msgspec.json.Decoder[_Stored[str]]:
    game = Game()
    stored: Any = _Stored
    return msgspec.json.Decoder(stored[Literal[*map(game.action_name, range(game.action_count))]])
