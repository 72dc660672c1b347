"""One run of a gate: from two names to a verdict."""

import tempfile
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from msgspec.structs import replace

from arena.gate import archive
from arena.gate.blocks import gate_job
from arena.gate.judge import Judge
from arena.gate.setup import Gate, Request, load_gate
from arena.league.cautions import about_jobs
from arena.league.entries import require_no_bot_in
from arena.league.launch import Cluster, open_workers, require_cluster
from arena.league.roster import Roster, prepare
from arena.league.workers import play_in_order
from arena.protocol.findings import Outlook, Verdict
from arena.store import StoreWriter


class Progress(Protocol):
    def advance(self) -> None: ...


@dataclass(frozen=True)
class RunOptions:
    say: Callable[[str], None]
    progress: Callable[
        [Callable[[], Verdict], Callable[[], Outlook]], AbstractContextManager[Progress]
    ]
    jobs: int | None = None
    cluster: str | None = None


def run_gate(request: Request, options: RunOptions) -> Verdict:
    started = time.monotonic()
    with ExitStack() as stack:
        temporary = tempfile.TemporaryDirectory(prefix="arena-gate-", ignore_cleanup_errors=True)
        scratch = Path(stack.enter_context(temporary))
        gate = load_gate(request, scratch)
        for caution in about_jobs(None if options.cluster else options.jobs, gate.terms.clock):
            options.say(f"Warning: {caution}")
        if options.cluster is not None:
            require_cluster(options.cluster)
        if gate.out:
            require_no_bot_in(gate.out, gate.entries)
        store = stack.enter_context(StoreWriter.open(gate.out)) if gate.out else None
        judge = Judge(gate.terms)
        roster = prepare(gate.entries, scratch, gate.terms.clock, gate.limits)
        if roster.broken:
            _refuse(roster, judge)
        else:
            _test(gate, roster, judge, store, options)
    seconds = round(time.monotonic() - started, 1)
    return replace(judge.verdict(), seconds=seconds, command=gate.command)


def _refuse(roster: Roster, judge: Judge) -> None:
    if all(bot.refused for bot in roster.broken):
        roster.require_all()  # bad input, not a finding
    reports = [f"{judge.call(bot.name)} cannot start.\n{bot.reason}" for bot in roster.broken]
    judge.give_up("\n".join(reports))


def _test(
    gate: Gate, roster: Roster, judge: Judge, store: StoreWriter | None, options: RunOptions
) -> None:
    bots = [bot.spec for bot in roster.ready]
    if store is not None:
        archive.begin(store, gate, bots)
        for block in archive.stored_blocks(store):
            judge.add(block)
            if judge.outcome != "running":
                options.say(f"The games already in {store.folder} decide the test.")
                return
    jobs = (gate_job(block, gate, bots) for block in range(judge.blocks, gate.terms.max_blocks))
    cluster = None
    if options.cluster is not None:
        cluster = Cluster(options.cluster, gate.terms.clock, gate.limits, options.say)
    with (
        open_workers(options.jobs, cluster, roster.ready) as workers,
        options.progress(judge.verdict, judge.outlook) as progress,
    ):
        for block in play_in_order(workers, jobs, progress.advance):
            if store is not None:
                store.add_block(block)
            judge.add(block)
            if judge.outcome != "running":
                return
            progress.advance()
