"""What a results folder says about its league, its entrants and its games.

These are stored as JSON, so a field may be added with a default but never renamed or moved.
"""

import secrets
from collections.abc import Iterable
from typing import Any, Literal, Self

from msgspec import Struct, field

from arena.engine.views import Settings
from arena.protocol.jobs import BotSpec, Clock, Limits, OwnClock
from arena.protocol.records import Fault
from arena.rating.settings import RatingSettings

Status = Literal["active", "replaced", "removed", "excluded", "disqualified", "absent"]
TRIAL_REASON = "a trial of the search"  # why an entrant of a tuning run is not ranked
SeedKind = Literal["written", "secret", "environment"]


class GameFacts(Struct, frozen=True):
    """The variant that a league plays, at one or more table sizes."""

    players: tuple[int, ...]
    expansions: tuple[str, ...] = ()
    layout: str | list[list[int]] = "random"
    max_rounds: int = 100
    bonus_cards: str = "mixed"

    def settings(self, players: int) -> Settings:
        settings = Settings(
            players=players,
            expansions=list(self.expansions),
            layout=self.layout,
            max_rounds=self.max_rounds,
        )
        if self.bonus_cards != "mixed":
            settings["bonus_cards"] = self.bonus_cards
        return settings


class Qualifier(Struct, frozen=True):
    """A league that a final took entrants from."""

    id: str
    name: str


class League(Struct, frozen=True):
    name: str
    game: GameFacts
    clock: Clock = Clock()
    limits: Limits = Limits()
    rating: RatingSettings = RatingSettings()
    ladder: bool = False
    format: str = "round-robin"
    blocks: int = 0  # planned in all; more than are stored while a run is unfinished
    seed_kind: SeedKind = "written"
    commitment: str | None = None  # the SHA-256 of the seed
    revealed_seed: str | None = None
    seed: int | None = None  # of a match, a gate or a tuning run; earlier releases recorded none
    slack: float = 0.0  # of a gate: how far its bounds lie beyond Wald's
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    qualifiers: tuple[Qualifier, ...] = ()
    scale: str | None = None  # the name of that which its anchors put it on


class Admission(Struct, frozen=True):
    """How and when the organiser took an entry into a league that had started."""

    kind: Literal["late", "mended", "changed"]
    block: int  # how many had been played


class Entrant(Struct, frozen=True):
    """One version of one bot."""

    id: int  # its place in the list of entrants
    name: str
    version: str
    owner: str | None = None
    status: Status = "active"
    reason: str = ""  # why it was excluded or disqualified
    options: dict[str, Any] = {}
    aliases: tuple[str, ...] = ()  # in a gate: its own name, and all that was typed for it
    roster_id: str | None = None
    admitted: Admission | None = None
    notes: tuple[str, ...] = ()  # for its author, on how its hand-in was read
    before_disqualification: tuple[Status, str] | None = None  # its status and reason
    clock: OwnClock = OwnClock()
    reference: bool = False  # it plays and is rated like any other, but takes no rank
    games_out: bool = False  # it is disqualified, and no game that it sat in counts
    anchor: int | None = None  # its rung

    @classmethod
    def of(cls, number: int, bot: BotSpec, **facts: Any) -> Self:
        anchor = bot.anchor if bot.options == {"rung": bot.anchor} else None  # A tuned one is none.
        facts.update(options=bot.options, clock=bot.rights.clock, anchor=anchor)
        return cls(number, bot.name, bot.version, **facts)

    @property
    def label(self) -> str:
        return f"{self.name}@{self.version}" if self.status == "replaced" else self.name

    @property
    def is_trial(self) -> bool:
        return (self.status, self.reason) == ("removed", TRIAL_REASON)

    @property
    def ranked(self) -> bool:
        return self.status == "active"


def current_versions(entrants: Iterable[Entrant]) -> dict[str, Entrant]:
    """By name: the version that is ranked, or else the latest that has not been replaced."""
    by_recency = sorted(
        entrants, key=lambda entrant: (entrant.status != "replaced", entrant.ranked)
    )
    return {entrant.name: entrant for entrant in by_recency}


class Stage(Struct, frozen=True):
    """A stretch of blocks with one field and one set of rules: all that its schedule rests on."""

    first_block: int
    rules: str
    format: str
    sizes: tuple[int, ...]
    field: tuple[int, ...]  # entrants; in a gauntlet the first is the challenger
    owners: tuple[str | None, ...]  # of the field, in its order
    method: int = 1  # the version of the code that drew the schedule
    late: tuple[int, ...] = ()  # if any, the stage is theirs to catch up in
    blocks: int = 0  # that catching up or making up takes; they come on top of the league's
    without: tuple[int, ...] = ()  # entrants whose games were out when it was drawn
    owed: tuple[int, ...] = ()  # if any, the stage makes up so many games for each of the field


class Seat(Struct, frozen=True, array_like=True, gc=False):
    """How one seat fared. The fields are those of `SeatResult`."""

    entrant: int
    rank: int
    rubies: int
    lira: int
    goods: int
    cards: int
    rubies_from: dict[str, int]
    decisions: int
    think_us: int
    slowest_us: int
    counters: dict[str, int] = {}
    model: str = ""


class Result(Struct, frozen=True, gc=False):
    """A game without its moves."""

    game: int
    block: int
    seats: tuple[Seat, ...]
    rounds: int
    capped: bool
    faults: tuple[Fault, ...]
    digest: str
    rules: str


class StoredGame(Struct, frozen=True):
    result: Result
    seed: str  # the block's
    worker: str
    settings: Settings  # with the layout as it was dealt
    actions: tuple[tuple[int, int, str], ...]  # round, seat and name
