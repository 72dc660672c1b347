"""The gate's `--config` file, key for key."""

from typing import Annotated, Any

from msgspec import Meta, field

from arena.config.league_file import MAX_ENTRANTS, BotEntry, ConfigFile, TomlTable
from arena.gate import defaults

ErrorRate = Annotated[float, Meta(ge=0.0001, le=0.4)]
Pool = Annotated[list[BotEntry], Meta(max_length=MAX_ENTRANTS)]


class SideTable(TomlTable, frozen=True):
    """Options for one of the two bots, over those in its bot.toml."""

    options: dict[str, Any] = field(default_factory=dict)


class TestTable(TomlTable, frozen=True):
    """The test's error rates, and the share of blocks that other bots' faults may void."""

    false_pass: ErrorRate = defaults.ERROR_RATE
    false_fail: ErrorRate = defaults.ERROR_RATE
    max_void: Annotated[float, Meta(ge=0, le=0.99)] = defaults.MAX_VOID


class GateFile(ConfigFile, frozen=True):
    """Settings for `arena gate`. Paths are relative to this file."""

    test: TestTable = TestTable()
    candidate: SideTable = SideTable()
    baseline: SideTable = SideTable()
    bots: Pool = field(default_factory=list)
