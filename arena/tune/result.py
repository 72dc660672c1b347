"""What a run of `arena tune` found. `--report FILE.json` writes it, key for key."""

from typing import Any

from msgspec import Struct

from arena.protocol.records import Fault
from arena.schedule.duel import Gain
from arena.tune.confirmation import Outcome
from arena.tune.effects import Effect
from arena.tune.search import Values


class Faulty(Struct):
    """A set of values, or an opponent, that faulted."""

    bot: str  # its name in the stored games
    values: Values  # an opponent has none
    games: int  # in which it faulted
    first_game: int
    first_fault: Fault


class Result(Struct, frozen=True):
    bot: str
    options: dict[str, Any]  # all of the bot's, with the tuned values
    start: dict[str, Any]  # with the values that the search began from
    baseline: dict[str, Any]  # those of the final match's other side
    outcome: Outcome
    gain: Gain
    games: int  # in all
    confirming_games: int
    effects: list[Effect]
    faults: list[Faulty]
    folder: str
    seed: int
