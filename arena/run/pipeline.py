"""The one way to run bots. Dask is imported only for a cluster.

with open_run(spec) as run:  # warn, confine, lock the folder, and give each bot its version
    run.resume(plan, ...)    # compare with the folder, and add its blocks
    run.start()              # build and start every bot
    run.play(plan)           # play and store the plan's blocks, and show the progress
"""

import os
import shlex
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import Generic, TypeVar

from msgspec.structs import replace

from arena.entrants.build.cache import using_builds
from arena.entrants.entries import require_no_bot_in
from arena.entrants.file_watch import FileWatch
from arena.entrants.generated_files import GeneratedFiles
from arena.entrants.packages.installation import install
from arena.entrants.packages.record import changed_packages, record, recorded_pins
from arena.entrants.preparation import Lineup, ReadyBot, as_broken, build_all, identify, start_up
from arena.entrants.work_folders import remove, scratch_folder
from arena.errors import BadInputError
from arena.process.cores import core_count
from arena.process.host_checks import require_sandbox
from arena.process.sandbox.bubblewrap import changes_user
from arena.protocol.jobs import BlockJob, BotSpec
from arena.protocol.records import BlockRecord
from arena.run.executor import Executor, play_in_order
from arena.run.local import LocalExecutor
from arena.run.plan import Plan
from arena.run.recorded import record_host_settings
from arena.run.resume import refuse_changes, require_same
from arena.run.spec import RunSpec
from arena.run.twins import TwinGuard
from arena.store import Entrant, League, StoreWriter
from arena.store.folders import unused_folder
from arena.terminal.messages import confirm, say
from arena.terminal.progress import Progress

Spec = TypeVar("Spec", bound=RunSpec)


class Run(Generic[Spec]):
    def __init__(self, spec: Spec, store: StoreWriter | None, cleanup: ExitStack) -> None:
        self.spec, self.store, self._cleanup = spec, store, cleanup
        if store is not None and spec.keeps_code:
            workdir = store.folder
        else:
            cleanup.callback(remove, workdir := scratch_folder())
        self._generated_files = GeneratedFiles(store.folder if store else workdir)
        found = identify(
            spec.entries, workdir, spec.private_paths, self._generated_files, spec.limits
        )
        self.lineup = Lineup(found.ready, as_broken(spec.refused) + found.broken)
        self._uninstalled = spec.limits.packages
        if store is not None and store.block_count and (pins := recorded_pins(store.folder)):
            self._install(pins)
            refuse_changes(store, list(changed_packages(spec.limits.packages, store.folder)))

    @property
    def bots(self) -> list[BotSpec]:
        """In the order of the entries. Raises unless all can play, as far as is known."""
        self.lineup.require_all()
        return [bot.spec for bot in self.lineup.ready]

    @property
    def command(self) -> str:
        """That continues this run."""
        out = ["--out", str(self.spec.out)] if self.spec.out_is_default else []
        return shlex.join(["arena", *sys.argv[1:], *out])

    def resume(
        self,
        plan: Plan,
        league: League,
        entrants: Sequence[Entrant],
        seed: str | None,
        changes: Iterable[str],
    ) -> None:
        """Describe a new folder, or add an old one's blocks to the plan."""
        if self.store is None:
            return
        require_same(self.store, self.spec, league, seed, changes)
        if not self.store.block_count:
            self.store.describe(league, entrants)
        for block in self.store.block_records():
            if plan.is_decided:
                break
            plan.add(block)

    def confirm_cost(self, use: str) -> None:
        """For the commands of which nobody expects a bill."""
        if paid := [entry.name for entry in self.spec.entries if entry.rights.may_be_paid]:
            cost = f"this spends the tokens of {', '.join(paid)}, which may cost money: {use}."
            confirm(cost, self.spec.yes)

    def _install(self, earlier: Sequence[str] = ()) -> None:
        if self._uninstalled is not None:
            install(self._uninstalled, earlier)
            self._uninstalled = None

    def build(self) -> Lineup:
        self._install()
        spec, beat = self.spec, self._cleanup.enter_context(self._generated_files).beat
        self.lineup = build_all(self.lineup, spec.limits, spec.local_slots, beat)
        return self.lineup

    def start(self) -> Lineup:
        """Build the bots, and see that each starts."""
        self._install()
        spec, beat = self.spec, self._cleanup.enter_context(self._generated_files).beat
        if self.store is not None:
            record(spec.limits.packages, self.store.folder)
            secrets = (name for entry in spec.entries for name in entry.rights.withheld)
            record_host_settings(spec.limits, secrets, self.store.folder)
        self.lineup = start_up(self.lineup, spec.clock, spec.limits, spec.local_slots, beat)
        return self.lineup

    def play(self, plan: Plan) -> None:
        try:
            self._play(plan)
        except KeyboardInterrupt:
            if plan.done:
                plan.print_unfinished()
            raise

    def _play(self, plan: Plan) -> None:
        twins = TwinGuard((bot.spec for bot in self.lineup.ready), self.store)
        files = ((bot.spec.name, bot.in_place) for bot in self.lineup.ready)
        watch = FileWatch(files, self._generated_files)
        with open_executor(self.spec, self.lineup.ready) as executor, Progress(plan) as progress:

            def tick() -> None:
                self._generated_files.beat()
                progress.advance()

            for block in play_in_order(executor, plan.jobs(), tick):
                twins.inspect(block)
                watch.require_unchanged(at_once=any(game.faults for game in block.games))
                if self.store is not None:
                    plan.keep(block, self.store)
                plan.add(block)
                if plan.is_decided:
                    break


@contextmanager
def open_run(spec: Spec, *, stores: bool = True, continues: bool = True) -> Iterator[Run[Spec]]:
    """One that `stores` locks `spec.out`. One that `continues` says how, if it is interrupted."""
    with ExitStack() as cleanup:
        if spec.out and spec.out_is_default:
            spec = replace(spec, out=cleanup.enter_context(unused_folder(spec.out)))
        spec = spec.confined()
        _require_host(spec)
        for warning in (*(f"not entered: {stray.reason}" for stray in spec.strays), *spec.warnings):
            say(f"Warning: {warning}")
        store = None
        if spec.out and stores:
            require_no_bot_in(spec.out, spec.entries)
            store = cleanup.enter_context(StoreWriter.open(spec.out))
        cleanup.enter_context(using_builds())
        run = Run(spec, store, cleanup)
        try:
            yield run
        except KeyboardInterrupt as interrupt:
            if store is not None and continues:
                interrupt.add_note(f"Finished blocks are stored. To continue, run: {run.command}")
            raise


def open_executor(spec: RunSpec, bots: Sequence[ReadyBot]) -> Executor[BlockJob, BlockRecord]:
    if spec.cluster is None:
        return LocalExecutor(spec.local_slots)
    from arena.run.cluster.coordinator import ClusterExecutor

    if spec.jobs is not None:
        say("Warning: --jobs is not used with --cluster, where each core plays one game.")
    return ClusterExecutor(spec.cluster, bots, spec.clock, spec.limits, say)


def _require_host(spec: RunSpec) -> None:
    """Before any build, so that a missing sandbox or a wrong address fails within seconds."""
    if spec.limits.sandbox:
        require_sandbox()
        if os.getuid() == 0 and not changes_user():
            say(
                "Warning: confined bots run as root, since this host has no sandbox for another "
                "user, or only root can read the arena's Python. See docs/safety.md."
            )
    if spec.cluster is not None:
        _require_cluster(spec.cluster)
        return
    # Strangers' clocks need a core each, whoever sits with them.
    rights = [entry.rights for entry in spec.entries]
    mostly_waiting = any(r.waits for r in rights) and not any(
        r.confined_by(spec.limits) for r in rights
    )
    if spec.local_slots > core_count() and spec.clock.kind == "wall" and not mostly_waiting:
        say(
            f"Warning: --jobs {spec.jobs} is more than this machine's cores ({core_count()}), so "
            'games will take time from each other\'s bots. Use fewer jobs, or the clock "cpu".'
        )


def _require_cluster(address: str) -> None:
    try:
        from arena.run.cluster.dask_client import require_scheduler
    except ModuleNotFoundError:
        raise BadInputError(
            '--cluster needs Dask. Install the arena with its extra: pip install ".[cluster]"'
        ) from None
    require_scheduler(address)
