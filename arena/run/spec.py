"""What a run is to be: its bots, how they play, and what they must not see."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Self

from msgspec import Struct, structs

from arena.config.flags import Flags
from arena.config.league_file import SANDBOX_MEMORY, ConfigFile, LeagueFile
from arena.config.units import parse_size
from arena.engine import RULES_VERSION
from arena.entrants.build.cache import builds_folder
from arena.entrants.command_line_bots import NamedBot
from arena.entrants.confinement import check_confinable
from arena.entrants.entries import Entry, Refused, keeping_secrets
from arena.entrants.names import file_name, resolve_path
from arena.entrants.packages.installation import limits_of
from arena.entrants.permissions import secret_of
from arena.entrants.work_folders import scratch_root
from arena.errors import BadInputError
from arena.process.cores import core_count
from arena.protocol.jobs import Clock, Limits
from arena.run.config_file import admits_strangers, league_folder, qualifier_folders, rate_folder
from arena.run.recorded import recorded_secrets, started_league
from arena.standings.scale import scale_of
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
    yes: bool = False
    sandbox_is_stated: bool = True  # if not, strangers' code turns it on
    has_strangers: bool = False
    wall_if_waiting: bool = False  # the clock's kind was left out

    @classmethod
    def of(cls, spec: "RunSpec", **terms: Any) -> Self:
        """With none of the terms that the other's own command added."""
        return cls(**{name: getattr(spec, name) for name in RunSpec.__struct_fields__} | terms)

    @property
    def local_slots(self) -> int:
        return self.jobs or core_count()

    @property
    def has_anchors(self) -> bool:
        return any(entry.anchor for entry in self.entries)

    @property
    def private_paths(self) -> list[Path]:
        paths = filter(None, [self.path, self.out, *self.private])
        return [Path(os.path.realpath(path)) for path in paths]

    def with_bots(self, found: Sequence[Entry | Refused | NamedBot]) -> Self:
        items = [bot.entry if isinstance(bot, NamedBot) else bot for bot in found]
        refused = [item for item in items if isinstance(item, Refused)]
        entries = tuple(item for item in items if isinstance(item, Entry))
        spec = structs.replace(
            self,
            entries=entries,
            refused=tuple(item for item in refused if not item.stray),
            strays=tuple(item for item in refused if item.stray),
        )
        return spec.among_strangers(any(e.stranger and not e.rights.trusted for e in entries))

    def among_strangers(self, has_strangers: bool) -> Self:
        """One stranger confines the whole run, so that all its bots have the same conditions."""
        if not has_strangers:
            return self
        limits = self.limits if self.sandbox_is_stated else _sandboxed(self.limits)
        return structs.replace(self, has_strangers=True, limits=limits)

    def with_default_out(self, name: str) -> Self:
        out = self.out or Path("results", file_name(name))
        return structs.replace(self, out=out, out_is_default=self.out is None)

    def confined(self) -> Self:
        """With each secret withheld, and all that is private masked in the sandbox."""
        recorded = [name for path in self.private_paths for name in recorded_secrets(path)]
        entries = map(self._timed, keeping_secrets(self.entries, [*self.secrets, *recorded]))
        spec = structs.replace(self, entries=tuple(entries))
        if not self.limits.sandbox:
            return spec
        if self.path:
            check_confinable(self.entries, self.path, self.out)
        private = [*self.private_paths, builds_folder(), scratch_root()]
        private += [e.source or e.folder for e in self.entries if e.snapshot and e.folder]
        private += [item.source for item in (*self.refused, *self.strays) if item.source]
        hidden = tuple(map(os.path.realpath, private))
        return structs.replace(spec, limits=structs.replace(self.limits, hidden=hidden))

    def _timed(self, entry: Entry) -> Entry:
        """Time spent waiting on the network is no CPU time."""
        rights = entry.rights
        if not (self.wall_if_waiting and rights.waits_under(self.limits)):
            return entry
        clock = structs.replace(rights.clock, kind="wall")
        return structs.replace(entry, rights=structs.replace(rights, clock=clock))

    def as_league(
        self, name: str, format_: str, rules: str = RULES_VERSION, **facts: Any
    ) -> League:
        """As a results folder describes it."""
        if self.has_anchors and (scale := scale_of(self.game, rules)):
            facts["scale"] = scale.name
        return League(name, self.game, self.clock, self.limits.public(), format=format_, **facts)


def spec_of(file: ConfigFile, flags: Flags, default_players: int) -> RunSpec:
    """With no bots yet. `file` is that of `flags.config`, with the other flags written over it."""
    path = flags.config
    try:
        game = file.game.resolve(default_players)
    except ValueError as error:
        where = f"{path}: in [game]" if path else "--expansions"
        raise BadInputError(f"{where}: {error}") from None
    league = file if isinstance(file, LeagueFile) else None
    folder = league_folder(league, path) if league and path else None
    clock = file.clock.resolve()
    limits = structs.replace(limits_of(file, path), keep_logs=flags.keep_logs)
    if started := started_league(flags.out or folder):  # it keeps the defaults that it began with
        clock = structs.replace(clock, kind=file.clock.kind or started.clock.kind)
        if file.limits.sandbox is None and started.limits.sandbox:
            limits = _sandboxed(limits)
        if file.limits.bundled_bots is None:
            limits = structs.replace(limits, bundled_bots=started.limits.bundled_bots)
    spec = RunSpec(
        game=game,
        clock=clock,
        limits=limits,
        path=path,
        out=flags.out,
        jobs=flags.jobs,
        cluster=flags.cluster,
        yes=flags.yes,
        sandbox_is_stated=file.limits.sandbox is not None,
        wall_if_waiting=file.clock.kind is None and clock.kind == "cpu",
    )
    if not (league and path and folder):
        return spec
    roster = [resolve_path(league.roster, path.parent)] if league.roster else []
    qualifiers = qualifier_folders(league, path)
    secrets = tuple(filter(None, map(secret_of, league.bots)))
    private = (folder, rate_folder(folder), *roster, *qualifiers)
    spec = structs.replace(spec, private=private, secrets=secrets)
    # So a bot that is checked against an event's file is confined, as it will be in the event.
    return spec.among_strangers(admits_strangers(league, path))


def _sandboxed(limits: Limits) -> Limits:
    memory = limits.memory_bytes or parse_size(SANDBOX_MEMORY)
    return structs.replace(limits, sandbox=True, memory_bytes=memory)
