"""What a seat knows as numbers from 0 to 1, and its legal actions as a mask."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from arena.engine import Game, State, View
from arena.engine.numbering import ACTION_COUNT
from arena.rl.from_view import write_view
from arena.rl.native import batch
from arena.rl.native.from_state import CACHED_FIELDS, RowCache
from arena.rl.native.layout import LAYOUT, OBSERVATION_SIZE
from arena.rl.native.row import Row

Observation = dict[str, NDArray[Any]]

_GAME = Game()
SCALES = np.array(LAYOUT.scales, dtype=np.float32)
_CACHED_BITS = np.zeros(OBSERVATION_SIZE, np.uint8)
_CACHED_BITS[[slot for field in CACHED_FIELDS for slot in field.slots.values()]] = 0xFF


def encode(view: View) -> NDArray[np.float32]:
    """The observation of the seat whose view this is."""
    row = Row(bytearray(OBSERVATION_SIZE))
    write_view(row, view)
    return _scaled(row.counts)


def action_mask(legal: Iterable[str]) -> NDArray[np.int8]:
    """1 for each of these actions, at the number that `Game.action_from_name` gives it."""
    mask = np.zeros(ACTION_COUNT, dtype=np.int8)
    mask[[_GAME.action_from_name(name) for name in legal]] = 1
    return mask


def observe(state: State, seat: int) -> Observation:
    """What `encode` and `action_mask` would give this seat, with no view made."""
    counts = bytearray(OBSERVATION_SIZE)
    batch.write_counts(counts, [RowCache()], [state], [seat])
    return {
        "observation": _scaled(counts),
        "action_mask": np.frombuffer(batch.masks([state], [seat]), np.int8),
    }


class BatchEncoder:
    """`observe`, with a row for each of some games of one variant."""

    def __init__(self, games: int, copy: bool) -> None:
        self._counts = bytearray(games * OBSERVATION_SIZE)
        self._rows = np.frombuffer(self._counts, np.uint8).reshape(games, OBSERVATION_SIZE)
        self._caches = [RowCache() for _ in range(games)]
        self._out = None if copy else np.empty(self._rows.shape, np.float32)

    def counts(self, states: list[State], seats: list[int]) -> bytearray:
        """The observations before they are divided by `SCALES`. The next call overwrites them."""
        self._rows &= _CACHED_BITS
        batch.write_counts(self._counts, self._caches, states, seats)
        return self._counts

    def observe(self, states: list[State], seats: list[int]) -> Observation:
        self.counts(states, seats)
        return _observation(self._rows, states, seats, self._out)

    def __reduce__(self) -> tuple[Any, ...]:
        return BatchEncoder, (len(self._caches), self._out is None)


class SubsetEncoder:
    """The same for any few of the games, in a new array each time."""

    def __init__(self, games: int) -> None:
        self._counts = bytearray(games * OBSERVATION_SIZE)
        self._rows = np.frombuffer(self._counts, np.uint8).reshape(games, OBSERVATION_SIZE)
        self._kept = np.zeros_like(self._rows)  # by game: the row that its cache describes
        self._caches = [RowCache() for _ in range(games)]

    def observe(self, games: list[int], states: list[State], seats: list[int]) -> Observation:
        indices, rows = np.array(games), self._rows[: len(games)]
        self._kept.take(indices, axis=0, out=rows, mode="clip")  # "raise" would buffer the output
        rows &= _CACHED_BITS
        batch.write_counts(self._counts, [self._caches[game] for game in games], states, seats)
        self._kept[indices] = rows
        return _observation(rows, states, seats, None)

    def __reduce__(self) -> tuple[Any, ...]:
        return SubsetEncoder, (len(self._caches),)


def _observation(
    rows: NDArray[np.uint8], states: list[State], seats: list[int], out: NDArray[np.float32] | None
) -> Observation:
    masks = np.frombuffer(batch.masks(states, seats), np.int8).reshape(-1, ACTION_COUNT)
    numbers = np.empty(rows.shape, np.float32) if out is None else out
    numbers[:] = rows  # a division that also converts is slower than these two passes
    numbers /= SCALES
    return {"observation": numbers, "action_mask": masks}


def _scaled(counts: bytearray) -> NDArray[np.float32]:
    scaled: NDArray[np.float32] = np.divide(np.frombuffer(counts, np.uint8), SCALES)
    return scaled
