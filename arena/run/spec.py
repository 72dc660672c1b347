"""What a run is to be: its bots, how they play, and what they must not see."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Self

from msgspec import Struct, structs

from arena.config.flags import Flags
from arena.config.league_file import ConfigFile, LeagueFile
from arena.entrants.build.cache import builds_folder
from arena.entrants.command_line_bots import NamedBot
from arena.entrants.confinement import check_confinable
from arena.entrants.entries import Entry, Refused, keeping_secrets
from arena.entrants.names import file_name, normalise, resolve_path
from arena.entrants.packages.installation import limits_of
from arena.entrants.permissions import secret_of
from arena.entrants.work_folders import scratch_root
from arena.errors import BadInputError
from arena.process.cores import core_count
from arena.protocol.jobs import Clock, Limits
from arena.store import GameFacts, League


class RunSpec(Struct, frozen=True, kw_only=True):
    """A command that has terms of its own adds them in a subclass."""

    game: GameFacts
    clock: Clock
    limits: Limits
    entries: tuple[Entry, ...] = ()
    refused: tuple[Refused, ...] = ()
    strays: tuple[Refused, ...] = ()  # matched by a pattern, but no entries
    warnings: tuple[str, ...] = ()
    path: Path | None = None  # the league file, or that of --config
    private: tuple[Path, ...] = ()  # what else no bot may see
    secrets: tuple[str, ...] = ()  # the variables that hold the keys of that file's bots
    out: Path | None = None
    out_is_default: bool = False  # so it gets a number if it is taken
    keeps_code: bool = False  # the bots' snapshots stay in `out`
    jobs: int | None = None
    cluster: str | None = None

    @classmethod
    def of(cls, spec: "RunSpec", **terms: Any) -> Self:
        return cls(**structs.asdict(spec) | terms)

    @property
    def local_slots(self) -> int:
        return self.jobs or core_count()

    @property
    def private_paths(self) -> list[Path]:
        paths = filter(None, [self.path, self.out, *self.private])
        return [Path(os.path.realpath(path)) for path in paths]

    def with_bots(self, found: Sequence[Entry | Refused | NamedBot]) -> Self:
        warnings = [text for bot in found if isinstance(bot, NamedBot) for text in bot.warnings]
        items = [bot.entry if isinstance(bot, NamedBot) else bot for bot in found]
        refused = [item for item in items if isinstance(item, Refused)]
        return structs.replace(
            self,
            entries=tuple(item for item in items if isinstance(item, Entry)),
            refused=tuple(item for item in refused if not item.stray),
            strays=tuple(item for item in refused if item.stray),
            warnings=(*self.warnings, *warnings),
        )

    def with_default_out(self, name: str) -> Self:
        out = self.out or Path("results", file_name(name))
        return structs.replace(self, out=out, out_is_default=self.out is None)

    def confined(self) -> Self:
        """With each secret withheld, and all that is private masked in the sandbox."""
        spec = structs.replace(self, entries=tuple(keeping_secrets(self.entries, self.secrets)))
        if not self.limits.sandbox:
            return spec
        if self.path:
            check_confinable(self.entries, self.path, self.out)
        private = [*self.private_paths, builds_folder(), scratch_root()]
        private += [e.source or e.folder for e in self.entries if e.snapshot and e.folder]
        private += [item.source for item in (*self.refused, *self.strays) if item.source]
        hidden = tuple(map(os.path.realpath, private))
        return structs.replace(spec, limits=structs.replace(self.limits, hidden=hidden))

    def as_league(self, name: str, format_: str, **facts: Any) -> League:
        """As a results folder describes it."""
        return League(name, self.game, self.clock, self.limits.public(), format=format_, **facts)


def spec_of(file: ConfigFile, flags: Flags, default_players: int) -> RunSpec:
    """With no bots yet. `file` is that of `flags.config`, with the other flags written over it."""
    path = flags.config
    try:
        game = file.game.resolve(default_players)
    except ValueError as error:
        where = f"{path}: in [game]" if path else "--expansions"
        raise BadInputError(f"{where}: {error}") from None
    spec = RunSpec(
        game=game,
        clock=file.clock.resolve(),
        limits=structs.replace(limits_of(file, path), keep_logs=flags.keep_logs),
        path=path,
        out=flags.out,
        jobs=flags.jobs,
        cluster=flags.cluster,
    )
    if not isinstance(file, LeagueFile) or path is None:
        return spec
    roster = [resolve_path(file.roster, path.parent)] if file.roster else []
    secrets = tuple(filter(None, map(secret_of, file.bots)))
    return structs.replace(spec, private=(league_folder(file, path), *roster), secrets=secrets)


def league_name(file: LeagueFile, path: Path) -> str:
    return normalise(file.name or path.stem)


def league_folder(file: LeagueFile, path: Path) -> Path:
    """Where its results go, unless --out says otherwise."""
    if file.out is not None:
        return resolve_path(file.out, path.parent)
    return Path("results", file_name(league_name(file, path)))
