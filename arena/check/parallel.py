"""Checking many entries at once, each in a process with a core of its own, as in a league."""

import contextlib
import multiprocessing
import signal
from collections.abc import Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool

from arena.check.checks import Conditions, check_bot, findings_on
from arena.check.findings import Checked, Finding
from arena.entrants.build_progress import StepProgress
from arena.entrants.entries import Entry, Refused
from arena.entrants.entry_warnings import same_code
from arena.entrants.names import normalise
from arena.entrants.preparation import (
    NO_VERSION,
    POLL_SECONDS,
    Lineup,
    ReadyBot,
    Say,
    build_all,
)
from arena.errors import ArenaError
from arena.process.cores import Pinning
from arena.process.linux import die_with_parent

Findings = tuple[Finding, ...]

_worker: tuple[Conditions, Pinning]


def check_all(
    entries: Sequence[Entry], lineup: Lineup, conditions: Conditions, jobs: int, say: Say
) -> list[Checked]:
    """All are built first, so that no compiler runs on another bot's clock."""
    built = build_all(lineup, conditions.limits, lambda: None, say)
    findings = {bot.name: tuple(findings_on(bot)) for bot in built.broken}
    findings |= _in_parallel(built.ready, conditions, jobs, say)
    versions = {bot.name: bot.version for bot in built.broken if bot.version != NO_VERSION}
    versions |= {bot.spec.name: bot.spec.version for bot in built.ready}
    groups = same_code((bot.entry, bot.fingerprint) for bot in lineup.ready)
    copies = {name: group for group in groups for name in group}
    return [
        Checked(
            entry.name,
            findings[entry.name],
            normalise(entry.source.name) if entry.source else None,
            versions.get(entry.name),
            tuple(other for other in copies.get(entry.name, ()) if other != entry.name),
        )
        for entry in entries
    ]


def not_checked(refused: Refused) -> Checked:
    """A file that is named like an archive was meant as an entry, so it fails."""
    is_ignored = refused.stray and not refused.archive
    finding = Finding("hand-in", "skipped" if is_ignored else "FAILED", refused.reason)
    return Checked(
        refused.name, (finding,), normalise(refused.source.name) if refused.source else None
    )


def _in_parallel(
    bots: Sequence[ReadyBot], conditions: Conditions, jobs: int, say: Say
) -> dict[str, Findings]:
    progress = StepProgress("Checking", len(bots), say)
    findings: dict[str, Findings] = {}
    waiting = list(reversed(bots))
    running: dict[Future[Findings], str] = {}
    with _workers(max(1, min(jobs, len(bots))), conditions) as workers:
        while waiting or running:
            while waiting and len(running) < jobs:
                bot = waiting.pop()
                running[workers.submit(_check, bot)] = bot.spec.name
                progress.begin(bot.spec.name)
            for future in wait(running, POLL_SECONDS, FIRST_COMPLETED).done:
                name = running.pop(future)
                findings[name] = future.result()
                progress.end(name)
            progress.tick()
    progress.finish()
    return findings


@contextlib.contextmanager
def _workers(count: int, conditions: Conditions) -> Iterator[ProcessPoolExecutor]:
    """Forked: a spawned Python would import from the working folder, which may be a stranger's."""
    conditions.samples()  # here, and not in each worker
    others = set(multiprocessing.active_children())
    context = multiprocessing.get_context("fork")
    with ProcessPoolExecutor(count, context, _set_up_worker, (conditions,)) as workers:
        try:
            yield workers
        except BaseException as error:
            for worker in set(multiprocessing.active_children()) - others:
                worker.kill()  # and its bots end with it
            if isinstance(error, BrokenProcessPool):
                raise ArenaError("A process that checks bots was killed. Run again.") from None
            raise


def _set_up_worker(conditions: Conditions) -> None:
    global _worker
    _worker = conditions, Pinning()
    die_with_parent()
    signal.signal(signal.SIGINT, lambda *_: None)  # Bots would inherit SIG_IGN.
    for stop in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(stop) is not signal.SIG_IGN:
            signal.signal(stop, signal.SIG_DFL)


def _check(bot: ReadyBot) -> Findings:
    conditions, pinning = _worker
    pinning.settle(wanted=True)
    return tuple(check_bot(bot, conditions))
