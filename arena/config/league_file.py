"""The league file and `bot.toml`, key for key. The reader and the JSON Schema both follow these."""

from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal

from msgspec import Meta, Struct, field, structs

from arena.config.units import parse_duration, parse_size
from arena.config.validate import fold
from arena.engine import EXPANSIONS, Game
from arena.protocol.jobs import Clock, ClockKind, Limits, OwnClock
from arena.rating.scales import RUNGS
from arena.rating.settings import RankOrder, RatingModel, RatingSettings
from arena.schedule.formats import FORMATS
from arena.store.types import GameFacts

MAX_ENTRANTS = 5_000
MAX_BLOCKS = 10_000_000
MAX_NAME = 200
MAX_PACKAGES = 500
SANDBOX_MEMORY = "512MB"

_USUAL_RATING = RatingSettings()


def _require_time(value: str) -> None:
    if not parse_duration(value):
        raise ValueError("it must be at least 1ms")


def _require_absolute(value: str) -> None:
    if not value.strip().startswith(("/", "~")) or "\0" in value:
        raise ValueError('it must start with "/" or "~"')


def _require_encoding(value: str) -> None:
    try:
        "id".encode(value)
    except (LookupError, ValueError):
        raise ValueError('it must name an encoding, such as "cp1250" or "mac-roman"') from None


if TYPE_CHECKING:
    FormatName = str
    Expansion = str
else:
    FormatName = Literal[*FORMATS]
    Expansion = Literal[*EXPANSIONS]

Name = Annotated[str, Meta(min_length=1, max_length=MAX_NAME)]
PathText = Annotated[str, Meta(min_length=1, max_length=1_000)]
PackageList = Annotated[list[PathText], Meta(max_length=MAX_PACKAGES)]
Toolchain = Annotated[str, Meta(examples=["~/.cargo"], extra={"check": _require_absolute})]
Encoding = Annotated[str, Meta(examples=["cp1252"], extra={"check": _require_encoding})]
Command = Annotated[
    list[Annotated[str, Meta(max_length=100_000)]],
    Meta(min_length=1, description="A program and its arguments; {python} is the arena's Python."),
]
Players = Annotated[int, Meta(ge=2, le=5)]
Duration = Annotated[str, Meta(examples=["5s", "1.5 min"], extra={"check": parse_duration})]
SomeDuration = Annotated[str, Meta(examples=["100ms", "2s"], extra={"check": _require_time})]
Size = Annotated[str, Meta(examples=["512MB", "1 GiB"], extra={"check": parse_size})]


class TomlTable(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class GameTable(TomlTable, frozen=True):
    """The variant to play."""

    players: Players | Annotated[list[Players], Meta(min_length=1)] | None = None
    expansions: list[Expansion] = []
    layout: str | list[list[int]] = "random"
    max_rounds: Annotated[int, Meta(ge=1, le=10_000)] = 100
    bonus_cards: Literal["mixed", "letters-only"] = "mixed"

    def resolve(self, default_players: int) -> GameFacts:
        """Raises ValueError, with the engine's reason, for a variant that does not exist."""
        players = self.players or default_players
        facts = GameFacts(
            players=(players,) if isinstance(players, int) else tuple(sorted(set(players))),
            expansions=tuple(self.expansions),
            layout=fold(self.layout) if isinstance(self.layout, str) else self.layout,
            max_rounds=self.max_rounds,
            bonus_cards=self.bonus_cards,
        )
        games = [Game(**facts.settings(size)) for size in facts.players]
        return structs.replace(facts, expansions=tuple(games[0].settings["expansions"]))


class ScheduleTable(TomlTable, frozen=True):
    """Who meets whom, and how often. A block is one table and one deal, played from each seat."""

    format: FormatName | None = None
    blocks: Annotated[int, Meta(ge=1, le=MAX_BLOCKS)] = 50
    challenger: Name | None = None


class ClockTable(TomlTable, frozen=True):
    """Time for each move, a bank for overruns in a game, and time to start."""

    move: SomeDuration = "100ms"
    bank: Duration = "5s"
    startup: SomeDuration = "10s"
    kind: Annotated[
        ClockKind | None, Meta(description='Default: "cpu", but "wall" for an entry that waits.')
    ] = None
    speed: Annotated[float, Meta(ge=0.01, le=100)] | None = None

    def resolve(self) -> Clock:
        move, bank, startup = map(parse_duration, (self.move, self.bank, self.startup))
        return Clock(move, bank, startup, self.kind or "cpu", self.speed)


class OwnClockTable(TomlTable, frozen=True):
    """One entry's own times, in place of the league's."""

    move: SomeDuration | None = None
    bank: Duration | None = None

    def resolve(self) -> OwnClock:
        move, bank = (None if t is None else parse_duration(t) for t in (self.move, self.bank))
        return OwnClock(move_ms=move, bank_ms=bank)


class LimitsTable(TomlTable, frozen=True):
    """Confinement for bots that are not trusted."""

    sandbox: Annotated[
        bool | None, Meta(description="Default: true if the league has strangers' code.")
    ] = None
    memory: Size | None = None
    toolchains: Annotated[list[Toolchain], Meta(max_length=50)] = []
    bundled_bots: bool | None = None

    def resolve(self) -> Limits:
        memory = self.memory or (SANDBOX_MEMORY if self.sandbox else None)
        toolchains = tuple(folder.strip() for folder in self.toolchains)
        return Limits(
            bool(self.sandbox),
            parse_size(memory) if memory else None,
            toolchains=toolchains,
            bundled_bots=bool(self.bundled_bots),
        )


class RatingTable(TomlTable, frozen=True):
    """The league's rating. Changing it rates the stored games again."""

    model: RatingModel = "trueskill"
    mu: float = _USUAL_RATING.mu
    sigma: float = _USUAL_RATING.sigma
    beta: float = _USUAL_RATING.beta
    tau: float = _USUAL_RATING.tau
    draw_probability: float = _USUAL_RATING.draw_probability
    order: RankOrder | None = None

    def resolve(self, *, has_anchors: bool = False) -> RatingSettings:
        """Raises ValueError, naming the key, for a value that the models cannot work with."""
        if self.order == "trueskill" and self.model != "trueskill":
            raise ValueError(f'with model = "{self.model}", order must be "elo" or "score"')
        usual: RankOrder = "elo" if has_anchors or self.model != "trueskill" else "trueskill"
        return RatingSettings(**structs.asdict(structs.replace(self, order=self.order or usual)))


class BotEntry(TomlTable, frozen=True):
    """One of `plugin`, `command`, `path`, `anchor` or `from` says what the bot is."""

    refused: ClassVar = {"build": "Put it in the bot's bot.toml, and enter its folder with `path`."}

    name: Name | None = None
    owner: Name | None = None
    plugin: Name | None = None
    command: Command | None = None
    dir: PathText | None = None
    path: PathText | None = None
    options: dict[str, Any] = {}
    trusted: bool = False
    waits: bool = False
    clock: OwnClockTable = OwnClockTable()
    with_untracked: bool | None = None
    reference: bool = False
    anchor: Annotated[int, Meta(ge=1, le=RUNGS)] | None = None
    from_: PathText | None = field(default=None, name="from")
    top: Annotated[int, Meta(ge=1, le=MAX_ENTRANTS)] | None = None


class BotFile(TomlTable, frozen=True):
    """A `bot.toml`: how to build and start the bot in its folder."""

    refused: ClassVar = dict.fromkeys(
        ("dir", "path", "plugin"), "A bot.toml may not hold it: the bot runs in its own folder."
    ) | {
        "bots": "A bot.toml has its keys at the top, with no [[bots]] line.",
        **dict.fromkeys(
            ("trusted", "waits", "clock", "reference", "anchor"),
            "Only the league file can say that of a bot.",
        ),
    }

    command: Command
    name: Name | None = None
    owner: Name | None = None
    build: Command | None = None
    options: dict[str, Any] = {}


class ConfigFile(TomlTable, frozen=True, kw_only=True):
    """The parts of a league file that say how games are played."""

    packages: PackageList | None = None
    game: GameTable = GameTable()
    clock: ClockTable = ClockTable()
    limits: LimitsTable = LimitsTable()


class LeagueFile(ConfigFile, frozen=True):
    """A league of Istanbul bots. Paths are relative to this file."""

    bots: Annotated[list[BotEntry], Meta(min_length=1, max_length=MAX_ENTRANTS)]
    name: Name | None = None
    out: PathText | None = None
    seed: int | None = None
    roster: PathText | None = None
    roster_encoding: Encoding | None = None
    ladder: bool = False
    keep_logs: bool = False
    schedule: ScheduleTable = ScheduleTable()
    rating: RatingTable = RatingTable()
