"""A block as a pure job: all that a worker needs in order to play it."""

from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import asdict, replace

from arena.engine import RULES_VERSION
from arena.engine.views import Settings

ClockKind = Literal["wall", "cpu"]


class Clock(Struct, frozen=True):
    move_ms: int = 100
    bank_ms: int = 5_000
    startup_ms: int = 10_000
    kind: ClockKind = "wall"
    speed: float | None = None  # of the machine that these limits are meant for

    def scaled(self, factor: float) -> "Clock":
        """For a machine that takes `factor` times as long. The time to start never shrinks."""
        return Clock(
            max(1, round(self.move_ms * factor)),
            round(self.bank_ms * factor),
            round(self.startup_ms * max(1, factor)),
            self.kind,
        )


class OwnClock(Struct, frozen=True, omit_defaults=True):
    """Where one entry's clock differs from its league's."""

    kind: ClockKind | None = None
    move_ms: int | None = None
    bank_ms: int | None = None

    def over(self, clock: Clock) -> Clock:
        return replace(clock, **{k: v for k, v in asdict(self).items() if v is not None})


class Packages(Struct, frozen=True):
    """The Python packages of an event."""

    folder: str  # absolute; where they are installed
    wanted: tuple[str, ...] = ()


class Limits(Struct, frozen=True):
    sandbox: bool = False
    memory_bytes: int | None = None
    hidden: tuple[str, ...] = ()  # absolute paths to mask, should the sandbox otherwise show them
    keep_logs: bool = False
    toolchains: tuple[str, ...] = ()  # folders that the sandbox shows; each host expands "~"
    packages: Packages | None = None
    bundled_bots: bool = False  # whether confined entries may read them

    def public(self) -> "Limits":
        """Without this machine's paths, since results may be shared."""
        return replace(self, hidden=(), toolchains=(), packages=None)


class Rights(Struct, frozen=True):
    """What the organiser grants one entry. Nothing in a bot.toml has a say in it."""

    trusted: bool = False  # it is never confined, and may stop the run
    waits: bool = False  # it spends its time waiting for the network
    secret: str | None = None  # the environment variable that holds its key
    withheld: tuple[str, ...] = ()  # the secrets of all the entries
    clock: OwnClock = OwnClock()

    @property
    def may_be_paid(self) -> bool:
        """Whether each of its decisions may cost money."""
        return self.waits or self.secret is not None

    def confined_by(self, limits: Limits) -> bool:
        return limits.sandbox and not self.trusted

    def waits_under(self, limits: Limits) -> bool:
        """The sandbox has no network to wait for."""
        return self.waits and not self.confined_by(limits)

    def clock_under(self, clock: Clock, limits: Limits, factor: float) -> Clock:
        """Its own, on this machine, whose speed does not shorten a wait on the network."""
        return self.clock.over(clock).scaled(1 if self.waits_under(limits) else factor)


class BotSpec(Struct, frozen=True):
    """One version of a bot, built and ready to start. It has a `plugin` or a `command`."""

    name: str
    version: str
    plugin: str | None = None
    command: tuple[str, ...] = ()  # "{python}" is filled in where the bot starts
    dir: str | None = None  # absolute; the working folder
    options: dict[str, Any] = {}
    rights: Rights = Rights()
    environment: dict[str, str] = {}  # its own variables, the same on every host
    anchor: int | None = None  # its rung


class BlockJob(Struct, frozen=True):
    """One deal, played once for each seating."""

    block: int
    seed: str  # the block's own, in hex; the league's never leaves the coordinator
    game: Settings
    bots: tuple[BotSpec, ...]
    seatings: tuple[tuple[int, ...], ...]  # for each game, an index into `bots` by seat
    clock: Clock = Clock()
    limits: Limits = Limits()
    rules: str = RULES_VERSION
    factor: float = 1.0  # for every clock; it is set where the block is played

    @property
    def number(self) -> int:
        return self.block

    @property
    def title(self) -> str:
        return f"Block {self.block} ({', '.join(bot.name for bot in self.bots)})"
