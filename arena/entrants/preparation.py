"""Getting every bot ready before the first game: versioned, built and started."""

import functools
import hashlib
import os
import re
from collections.abc import Callable, Collection, Sequence
from concurrent.futures import wait
from contextlib import closing
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from arena.entrants.build.snapshots import ensure_snapshot
from arena.entrants.daemon_threads import in_daemon_threads
from arena.entrants.entries import (
    SNAPSHOTS,
    Entry,
    Refused,
    cause_of,
    discard,
    keeping_secrets,
    plugin_named,
)
from arena.entrants.entry_warnings import fingerprint, notes_on, omissions, same_code
from arena.entrants.generated_files import GeneratedFiles
from arena.entrants.git.checkout import is_lfs_pointer
from arena.entrants.git.working_copy import lacks_files
from arena.entrants.libraries import Libraries
from arena.entrants.outside_files import outside_files
from arena.entrants.packages.installation import installed
from arena.entrants.packages.requirements import check_requirements
from arena.entrants.readable import readable, share_packages
from arena.entrants.step import Step
from arena.entrants.variables import variables_of
from arena.entrants.versioning import Code, find_code, hash_files, hash_in_place, version_of
from arena.errors import BadInputError, BrokenBotError
from arena.process.cores import core_count
from arena.process.fork_server.client import ForkServers
from arena.protocol.jobs import BotSpec, Clock, Limits
from arena.referee.preflight import handshake
from arena.sdk.declared_version import declared_hashes, missing_library
from arena.store.upgrade import version_as_stored
from arena.terminal.messages import say
from arena.terminal.progress import Progress
from arena.terminal.wording import some

NO_VERSION = "none"
POLL_SECONDS = 0.25
QUICK_FIELD = 8  # so few bots, with no builds, are ready before anyone wonders


class ReadyBot(Struct, frozen=True):
    entry: Entry
    spec: BotSpec
    code: Code  # where it was entered from; a snapshot of it is at `spec.dir`
    notes: tuple[str, ...] = ()  # for its author: what was mended, and what was left out
    fingerprint: str = ""  # the same for hand-ins with the same code
    in_place: dict[str, Path] = {}  # the files of its version that it reads where they lie
    outside: dict[str, str] = {}  # the hashes of those that are not in `code`

    @property
    def notes_on_failure(self) -> tuple[str, ...]:
        """With all else that may explain it."""
        return tuple(dict.fromkeys([*self.notes, *omissions(self.entry, self.code)]))

    def noting(self, *notes: str) -> "ReadyBot":
        return replace(self, notes=(*self.notes, *notes))


class Broken(Struct, frozen=True):
    name: str
    version: str
    reason: str
    refused: bool = False  # for what its files are, before any of it was run
    notes: tuple[str, ...] = ()  # for its author

    @property
    def report(self) -> str:
        lead_in = f'The entry "{self.name}" is refused: ' if self.refused else ""
        return "\n".join([lead_in + self.reason, *self.notes])


def as_broken(refused: Sequence[Refused]) -> list[Broken]:
    return [Broken(entry.name, NO_VERSION, entry.reason, refused=True) for entry in refused]


class Lineup(Struct, frozen=True):
    ready: list[ReadyBot]
    broken: list[Broken]

    def require_field(self, challenger: str | None, exclude_broken: bool) -> None:
        """Broken bots may be left out only on request, and only if a league remains."""
        if len(self.ready) < 2 or challenger in [bot.name for bot in self.broken]:
            self.require_all()
        if not exclude_broken:
            self.require_all("To go on without them, add --exclude-broken.")

    def require_none_refused(self) -> None:
        """Where a broken bot is a finding, a refused one is still bad input."""
        Lineup([], [bot for bot in self.broken if bot.refused]).require_all()

    def require_all(self, advice: str = "") -> None:
        if not self.broken:
            return
        count = len(self.broken)
        heading = "1 bot cannot play:" if count == 1 else f"{count} bots cannot play:"
        reports = [bot.report.replace("\n", "\n    ") for bot in self.broken]
        kind = BadInputError if all(bot.refused for bot in self.broken) else BrokenBotError
        raise kind("\n  ".join([heading, *reports]) + (f"\n{advice}" if advice else ""))


def identify(
    entries: Sequence[Entry],
    workdir: Path,
    private: Collection[Path],
    generated_files: GeneratedFiles | None = None,
    limits: Limits = Limits(),  # noqa: B008 (frozen)
) -> Lineup:
    """Give each entry its version. Nothing is copied or run yet."""
    lineup = Lineup([], [])
    codes: dict[object, Code] = {}  # A large field may be one program under many options.
    declared_by = functools.cache(lambda plugin: declared_hashes(plugin_named(plugin)))
    libraries = Libraries()
    for entry in keeping_secrets(entries):
        try:
            program = (entry.plugin, entry.folder, entry.owns_folder, entry.command)
            code = codes.get(program) or codes.setdefault(program, find_code(entry, private))
            if entry.snapshot:
                _require_no_pointers(code)
            if entry.plugin and (declared := declared_by(entry.plugin)) is not None:
                code, fixed = Code(code.root, ()), declared
            else:
                fixed = hash_files(code, follow_links=False) if entry.snapshot else {}
            # What a confined hand-in names, it cannot read, and its version must not tell it.
            is_sealed = entry.snapshot and entry.rights.confined_by(limits)
            outside = {} if is_sealed else outside_files(entry, code, private, libraries)
            in_place = outside | {
                name: code.root / name for name in code.files if name not in fixed
            }
            if generated_files:
                hashes = generated_files.hashes(entry, in_place)
            else:
                hashes = hash_in_place(in_place)
        except (BadInputError, PermissionError, FileNotFoundError, RecursionError) as error:
            notes = (*getattr(error, "__notes__", ()), *entry.mends)
            lineup.broken.append(Broken(entry.name, NO_VERSION, cause_of(error), True, notes))
            discard(entry)
        else:
            spec = _spec(entry, version_as_stored(version_of(entry, fixed | hashes)), workdir)
            beyond = hashes if entry.snapshot else {n: hashes[n] for n in outside if n in hashes}
            notes, mark = notes_on(entry, code), fingerprint(fixed if entry.snapshot else {})
            lineup.ready.append(ReadyBot(entry, spec, code, notes, mark, in_place, beyond))
    return lineup


def _require_no_pointers(code: Code) -> None:
    """A bot may play on without its weights, badly."""
    if pointers := [name for name in code.files if is_lfs_pointer(code.root / name)]:
        raise BadInputError(
            f"it holds Git LFS pointers in place of files: {some(pointers)}. Run `git lfs pull` "
            "in a clone and hand in that folder, not GitHub's zip. Delete any that are not needed."
        )


def start_up(
    lineup: Lineup, clock: Clock, limits: Limits, jobs: int, on_tick: Callable[[], None]
) -> Lineup:
    """Build all and then start all, so that no compiler runs on another bot's start-up clock."""
    field = [bot for bot in lineup.ready if not bot.entry.anchor]
    if len(field) > QUICK_FIELD or any(bot.entry.build for bot in field):
        say(f"Building and starting {len(field)} bots.")
    built = build_all(lineup, limits, jobs, on_tick)

    def start(bots: list[ReadyBot], step: str) -> Lineup:
        with closing(ForkServers()) as servers:
            return _sift(
                bots, lambda bot: handshake(bot.spec, clock, limits, servers), step, jobs, on_tick
            )

    # Copies of one program start alike, so the first stands for the others unless it fails.
    copies = _by_program(built.ready)
    failed = {bot.name for bot in start([first for first, *_ in copies], "Starting").broken}
    doubted = [bot for first, *others in copies if first.spec.name in failed for bot in others]
    failed |= {bot.name for bot in start(doubted, "Starting").broken}
    # A start may fail once for the machine's reasons, such as a cold disk.
    broken = start([bot for bot in built.ready if bot.spec.name in failed], "Trying again").broken
    out = {bot.name for bot in broken}
    ready = [
        bot.noting("It started only at the second try.") if bot.spec.name in failed else bot
        for bot in built.ready
        if bot.spec.name not in out
    ]
    for bot in ready:
        if bot.notes:
            say(" ".join([f'Note on "{bot.spec.name}":', *bot.notes]))
    return Lineup(ready, built.broken + broken)


def _by_program(bots: Sequence[ReadyBot]) -> list[list[ReadyBot]]:
    groups: dict[object, list[ReadyBot]] = {}
    for bot in bots:
        is_a_plain_copy = bot.entry.snapshot and not bot.entry.build
        files = bot.code.empty_folders if is_a_plain_copy else bot.spec.dir
        groups.setdefault((bot.spec.version, bot.spec.rights, files), []).append(bot)
    return list(groups.values())


def _with_packages(lineup: Lineup, limits: Limits) -> Lineup:
    """Note of each entry what it asks for and the event's packages lack."""
    if limits.packages is None and not limits.sandbox:
        return lineup  # The bots have whatever their user has installed.
    offered = installed(Path(limits.packages.folder)) if limits.packages else None
    ready = [
        bot.noting(*check_requirements(bot.code.root, offered)) if bot.entry.snapshot else bot
        for bot in lineup.ready
    ]
    return Lineup(ready, lineup.broken)


def build_all(lineup: Lineup, limits: Limits, jobs: int, on_tick: Callable[[], None]) -> Lineup:
    library_of = functools.cache(lambda plugin: missing_library(plugin_named(plugin)))

    def build(bot: ReadyBot) -> None:
        if bot.entry.plugin and (cause := library_of(bot.entry.plugin)):
            raise BrokenBotError(cause)
        if bot.entry.snapshot and bot.spec.dir:
            folder = Path(bot.spec.dir)
            ensure_snapshot(bot.entry, bot.code, bot.spec.version, folder, limits, bot.outside)

    lineup = _with_packages(lineup, limits)
    share_packages(limits)
    built = _sift(lineup.ready, build, "Building", jobs, on_tick)
    for bot in lineup.ready:
        made = Path(bot.spec.dir or "")
        if lacking := [name for name in bot.entry.lacks if not os.path.lexists(made / name)]:
            raise lacks_files(f'Even after its build, "{bot.spec.name}"', lacking)
    ready = [replace(b, spec=readable(b.spec, limits, b.entry.snapshot)) for b in built.ready]
    return Lineup(ready, lineup.broken + built.broken)


def about_copies(bots: Sequence[ReadyBot]) -> list[str]:
    """A line for each group of hand-ins with the same code. It is for the organiser alone."""
    groups = same_code((bot.entry, bot.fingerprint) for bot in bots)
    return [f"Note: these entries have the same code: {', '.join(names)}." for names in groups]


def _sift(
    bots: Sequence[ReadyBot],
    work: Callable[[ReadyBot], object],
    title: str,
    jobs: int,
    on_tick: Callable[[], None],
) -> Lineup:
    """Take every bot through a step, and set aside those that fail it."""
    step = Step(title, len(bots))

    def take(bot: ReadyBot) -> None:
        step.begin(bot.spec.name)
        try:
            work(bot)
        finally:
            step.end(bot.spec.name)

    sifted = Lineup([], [])
    threads = min(jobs, core_count())
    with in_daemon_threads(take, bots, threads) as trials, Progress(step) as progress:
        for bot, trial in zip(bots, trials, strict=True):
            while not trial.done():
                wait([trial], POLL_SECONDS)
                on_tick()
                progress.advance()
            try:
                trial.result()
                sifted.ready.append(bot)
            except BrokenBotError as error:
                name, version = bot.spec.name, bot.spec.version
                sifted.broken.append(Broken(name, version, str(error), notes=bot.notes_on_failure))
    return sifted


def snapshot_folder(name: str, version: str, workdir: Path) -> Path:
    unique = hashlib.sha256(name.encode()).hexdigest()[:4]
    plain = re.sub(r"\W", "_", name[:40], flags=re.ASCII)  # harmless in any build script
    return workdir.resolve() / SNAPSHOTS / f"{plain}-{unique}-{version}"


def _spec(entry: Entry, version: str, workdir: Path) -> BotSpec:
    folder = snapshot_folder(entry.name, version, workdir) if entry.snapshot else entry.folder
    return BotSpec(
        entry.name,
        version,
        entry.plugin,
        entry.command,
        str(folder) if folder else None,
        entry.options,
        entry.rights,
        variables_of(entry),
        entry.anchor,
    )
