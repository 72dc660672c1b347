"""The value network, and the searches over it that run in C."""

import weakref
from pathlib import Path
from typing import NamedTuple, Self

from arena_bots.expert import library as native
from arena_bots.expert.library import library
from arena_bots.expert.position import Position, action_numbers
from arena_bots.expert.weights_file import without_header
from arena_bots.weights import FOLDER

SHIPPED_WEIGHTS = FOLDER / "expert.bin"


class Value(NamedTuple):
    score: float
    """What the search maximises: the seat's chance of first place, less a little for each round."""
    win: list[float]
    """Each seat's chance of first place."""


class Network:
    """It keeps a cache, so one thread may use it at a time."""

    def __init__(self, weights: bytes) -> None:
        self.pointer = library().expert_new(weights, len(weights))
        if not self.pointer:
            raise ValueError(f"{len(weights):,} bytes of weights do not fit the network")
        weakref.finalize(self, library().expert_free, self.pointer)
        self._weights = weights

    def __reduce__(self) -> tuple[type[Self], tuple[bytes]]:
        """A copy gets memory of its own, and not this one's address."""
        return type(self), (self._weights,)

    @classmethod
    def load(cls, path: Path = SHIPPED_WEIGHTS) -> Self:
        library()  # its absence is no fault of the file
        try:
            return cls(without_header(path.read_bytes()))
        except (OSError, ValueError) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            raise ValueError(f"cannot use the weights in {path}: {cause}") from None

    def evaluate(self, position: Position, seat: int) -> Value:
        """The position as it stands, from what that seat can see."""
        value = native.Value()
        library().expert_evaluate(self.pointer, position.state, seat, value)
        return Value(value.score, value.win[: position.players])

    def value_actions(
        self, position: Position, actions: list[str], draws: int, seed: int
    ) -> dict[str, Value]:
        """What each legal action leads to, if the rest of the turn is played well."""
        numbers = native.Actions(*(action_numbers()[action] for action in actions))
        values = (native.Value * len(actions))()
        library().expert_value_actions(
            self.pointer, position.state, draws, seed, numbers, len(actions), values
        )
        return {
            action: Value(value.score, value.win[: position.players])
            for action, value in zip(actions, values, strict=True)
        }

    def rollout(
        self, position: Position, action: str, rounds: int, seed: int, is_chance: bool = False
    ) -> float:
        """By how much an action's score, or its chance, changes when more rounds are played out."""
        number = action_numbers()[action]
        return float(
            library().expert_rollout(self.pointer, position.state, number, rounds, seed, is_chance)
        )
