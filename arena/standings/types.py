"""The standings of a league. These are the keys of `arena leaderboard --format json`."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from arena.protocol.jobs import Clock
from arena.rating.settings import RatingSettings
from arena.store import Entrant, GameFacts


class BotStanding(Struct, frozen=True, kw_only=True):
    rank: int | None  # None unless it is active and rated, and no reference
    name: str
    mu: float | None  # these three are None for a bot that is not rated
    sigma: float | None
    score: float | None
    games: int
    wins: int
    faults: int
    # From the batch fit, which has nothing to say of a bot that is not rated. Ranges are 95% ones.
    elo: float | None = None
    elo_low: float | None = None
    elo_high: float | None = None
    best_rank: int | None = None
    worst_rank: int | None = None
    chance_first: float | None = None
    provisional: bool = True
    blocks: int = 0
    think_ms: float  # the mean for a decision
    slowest_ms: float
    version: str
    owner: str | None
    status: str
    reason: str
    faults_by_kind: dict[str, int]
    rubies_from: dict[str, int]
    rated: bool  # if not, it comes last
    id: str | None = None  # from the roster; never published
    admitted: str | None = None  # "late", "mended" or "changed", if it joined after the start
    admitted_after: int | None = None  # blocks
    decisions: int = 0
    # Totals of the bot's own counters of these names, if it sends them.
    tokens: int | None = None
    retries: int | None = None
    fallbacks: int | None = None
    reference: bool = False
    anchor: int | None = None


class HeadToHead(Struct, frozen=True, gc=False):
    """How often `bot` finished ahead of, level with and behind `opponent`, seat by seat."""

    bot: str
    opponent: str
    ahead: int
    level: int
    behind: int
    games: int  # fewer than the sum of those if a bot had several seats

    @property
    def share(self) -> float:
        """A tie counts half."""
        return (self.ahead + self.level / 2) / (self.ahead + self.level + self.behind)

    @property
    def reversed(self) -> "HeadToHead":
        return HeadToHead(self.opponent, self.bot, self.behind, self.level, self.ahead, self.games)


class SeatStanding(Struct, frozen=True):
    players: int
    seat: int
    games: int
    wins: int
    elo: float  # what the seat is worth, against the table's mean
    elo_low: float
    elo_high: float


class Standings(Struct, frozen=True, kw_only=True):
    league: str
    games: int
    bots: list[BotStanding]
    unranked: list[BotStanding]  # earlier versions, and all others who are out
    blocks: int
    planned_blocks: int
    capped: int  # games that were stopped at the round limit
    game: GameFacts
    clock: Clock
    rules: list[str]  # the versions played under, oldest first
    rating: RatingSettings
    groups: list[list[str]]  # of ranked bots that games link; more than one cannot be compared
    seats: list[SeatStanding]
    head_to_head: list[HeadToHead]  # each pair once
    faulted: int  # games with a fault
    void: int  # games in which every seat faulted; they are not rated
    seed: int | None = None  # of a match, a gate or a tuning run
    taken_out: int = 0  # games of disqualified bots; no other figure includes them
    clock_factors: tuple[float, float] | None = None  # the least and the greatest, if scaled
    scale: str | None = None  # that the Elo is on. With none, 0 is the mean of the field

    @property
    def ranked(self) -> list[BotStanding]:
        return [bot for bot in self.bots if bot.rank is not None]


def labels(entrants: Sequence[Entrant]) -> list[str]:
    """A name for each entrant that no other has."""
    uses = Counter(entrant.label for entrant in entrants)
    return [
        entrant.label
        if uses[entrant.label] == 1 or entrant.ranked
        else f"{entrant.name}@{entrant.version}"
        for entrant in entrants
    ]
