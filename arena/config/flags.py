"""The flags that commands share. `arena --help` imports this, so it imports nothing heavy."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

CONDITIONS = ("players", "expansions", "move", "bank", "clock", "config")


@dataclass(frozen=True, kw_only=True)
class Flags:
    """As they were typed. One that is None leaves the choice to the file, or to the default."""

    players: int | None = None
    expansions: str | None = None
    move: str | None = None
    bank: str | None = None
    clock: str | None = None
    config: Path | None = None
    sandbox: bool | None = None
    with_untracked: bool | None = None
    seed: int | None = None
    out: Path | None = None
    keep_logs: bool = False
    jobs: int | None = None
    cluster: str | None = None
    yes: bool = False

    def words(self) -> Iterator[str]:
        """Those that say how games are played, for a command that repeats this one."""
        for name in CONDITIONS:
            if (value := getattr(self, name)) is not None:
                yield from (f"--{name}", str(value))
        if self.sandbox is not None:
            yield "--sandbox" if self.sandbox else "--no-sandbox"
        if self.with_untracked is not None:
            yield "--with-untracked" if self.with_untracked else "--without-untracked"
