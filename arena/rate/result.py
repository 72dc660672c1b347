"""The ratings of one run. These are the keys of `arena rate --format json`."""

from typing import Literal

from msgspec import Struct

from arena.protocol.jobs import Clock
from arena.store.types import Status


class Grade(Struct, frozen=True, kw_only=True):
    name: str
    id: str | None = None  # from the roster
    status: Literal["rated"] | Status = "rated"
    elo: int | None = None
    elo_low: int | None = None
    elo_high: int | None = None
    games: int = 0
    faults: int = 0
    rung_below: int | None = None
    rung_above: int | None = None
    beyond: Literal["top", "bottom"] | None = None
    passed: bool | None = None
    version: str
    reason: str = ""


class Ratings(Struct, frozen=True, kw_only=True):
    scale: str
    bots: list[Grade]
    precision: float
    at_least: float | None
    seed: int
    clock: Clock
    clock_factors: tuple[float, float] | None
    folder: str
