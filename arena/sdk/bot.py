"""What a bot author subclasses, and what it is given."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from random import Random

from msgspec import Struct

from arena.engine import Event, Game, View
from arena.protocol.jobs import ClockKind


class Turn(Struct):
    """One decision to make."""

    view: View
    """All that this seat may know now."""
    events: list[Event]
    """What it saw happen since it was last asked."""
    legal: list[str]
    """The actions to choose from: two or more."""
    move_ms: int
    """Time for this decision. What is left of it is lost."""
    bank_ms: int
    """Time left for overruns in this game."""
    notes: list[str] = []
    """What `note` was given."""
    counters: dict[str, int] = {}
    """What `count` was given."""
    model: str | None = None
    """Set it to the language model that answered, as its endpoint names it."""

    def note(self, text: object) -> None:
        """Say something of this decision, for `arena replay`. Each call adds a line."""
        self.notes.append(str(text))

    def count(self, name: str, amount: int = 1) -> None:
        """Add to a counter of this game, such as "nodes", for `arena stats`."""
        self.counters[name] = self.counters.get(name, 0) + int(amount)


class StopRun(Exception):
    """Raise it, with the cause, when a service that the bot needs is down.

    From a bot that the organiser trusts, it ends the run and costs the bot nothing.
    """


class Bot(ABC):
    """A player. One instance plays many games; its `options` are its keyword arguments.

    To refuse an option's value, raise ValueError from `__init__`.
    """

    game: Game
    """The current game, with its layout as dealt."""
    seat: int
    rng: Random
    """Seeded anew for each game. Draw from this alone, and games repeat."""
    clock: ClockKind
    """Whether time is counted by the wall clock or as this process's CPU time."""

    def start(self) -> None:  # noqa: B027 (optional)
        """Called before each game, once `game`, `seat`, `rng` and `clock` are set."""

    @abstractmethod
    def act(self, turn: Turn) -> str:
        """Return one of `turn.legal`."""

    def end(self, ranks: list[int], events: list[Event]) -> None:  # noqa: B027 (optional)
        """Called after each game, with every seat's rank and the last events."""


class JudgeBot(Bot):
    """A player that can also judge for `arena review`.

    Each answer must depend on its arguments alone. `seat` is the view's, and `rng` is seeded alike
    for every call.
    """

    @abstractmethod
    def win_chances(self, view: View) -> Sequence[float]:
        """Each seat's chance of first place, if the rest of the turn is played well."""

    @abstractmethod
    def action_chances(self, view: View, actions: list[str]) -> Sequence[float]:
        """The same for this seat alone, after each action. Rolls and draws count by their odds."""

    def careful_chances(self, view: View, actions: list[str]) -> Sequence[float]:
        """A second look at two actions, before a turn is marked. It is worth a deeper search."""
        return self.action_chances(view, actions)


def seat_bot(bot: Bot, game: Game, seat: int, seed: int, clock: ClockKind) -> None:
    bot.game, bot.seat, bot.rng, bot.clock = game, seat, Random(seed), clock
    bot.start()
