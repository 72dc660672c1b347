"""Checking many entries at once, each in a process with a core of its own, as in a league."""

from collections.abc import Sequence

from msgspec import Struct

from arena.check.checks import Conditions, findings_on
from arena.check.findings import Checked, Finding
from arena.entrants.entries import Refused
from arena.entrants.names import normalise
from arena.entrants.preparation import NO_VERSION, ReadyBot
from arena.entrants.step import Step
from arena.run.executor import play_in_order
from arena.run.local import LocalPool
from arena.run.pipeline import Run
from arena.run.spec import RunSpec
from arena.terminal.progress import Progress


class CheckJob(Struct, frozen=True):
    number: int
    bot: ReadyBot
    conditions: Conditions

    @property
    def title(self) -> str:
        return f'The check of "{self.bot.spec.name}"'


class CheckRecord(Struct, frozen=True):
    number: int
    findings: tuple[Finding, ...]


def check_all(
    run: Run[RunSpec], conditions: Conditions, groups: Sequence[Sequence[str]]
) -> list[Checked]:
    """All must be built first, so that no compiler runs on another bot's clock.

    The entries in each of the `groups` have the same code.
    """
    built = run.lineup
    copies = {name: group for group in groups for name in group}
    findings = {bot.name: tuple(findings_on(bot)) for bot in built.broken}
    findings |= _in_parallel(built.ready, conditions, run.spec.local_slots)
    versions = {bot.name: bot.version for bot in built.broken if bot.version != NO_VERSION}
    versions |= {bot.spec.name: bot.spec.version for bot in built.ready}
    return [
        Checked(
            entry.name,
            findings[entry.name],
            normalise(entry.source.name) if entry.source else None,
            versions.get(entry.name),
            tuple(other for other in copies.get(entry.name, ()) if other != entry.name),
        )
        for entry in run.spec.entries
    ]


def not_checked(refused: Refused) -> Checked:
    is_ignored = refused.stray and not refused.unmatched
    finding = Finding("hand-in", "skipped" if is_ignored else "FAILED", refused.reason)
    return Checked(
        refused.name, (finding,), normalise(refused.source.name) if refused.source else None
    )


def _in_parallel(
    bots: Sequence[ReadyBot], conditions: Conditions, slots: int
) -> dict[str, tuple[Finding, ...]]:
    step, findings = Step("Checking", len(bots)), {}
    pool: LocalPool[CheckJob, CheckRecord] = LocalPool(
        slots, "arena.check.worker_main", CheckRecord
    )
    jobs = (CheckJob(number, bot, conditions) for number, bot in enumerate(bots))
    with pool, Progress(step) as progress:

        def tick() -> None:
            step.follow([job.bot.spec.name for job in pool.running])
            progress.advance()

        for record in play_in_order(pool, jobs, tick):
            findings[name := bots[record.number].spec.name] = record.findings
            step.end(name)
    return findings
