"""Waiting for an answer, and what the wait costs the bot.

A pipe does not say when a line arrived. So the referee waits in short polls and counts only the
time that it watched go by: a poll that lasts far too long means that the referee itself was
stalled. The bot's CPU time is a second witness, which no stall can hide.
"""

from time import monotonic, sleep
from typing import NamedTuple

from arena.process import linux
from arena.process.faults import BotFaultError
from arena.process.pipes import Pipes
from arena.process.tree import ProcessTree
from arena.referee.pausing import INSTANT_SECONDS, Pauser

POLL_MS = 10
WAITING_POLL_MS = 200  # for a bot that waits on the network, where many games share a core
POLLS_PER_LIMIT = 8  # at least, so that a stall too short to notice costs a quarter at most
BACKSTOP_SECONDS = 2.0


class _Allowance(NamedTuple):
    seconds: float
    by_cpu: bool
    poll_ms: int


class Timekeeper:
    def __init__(self, pipes: Pipes, tree: ProcessTree, *, strict: bool, waits: bool) -> None:
        """A `strict` one pauses and surveys the bot at every answer, and not just now and then."""
        self._pipes = pipes
        self._tree = tree
        self._strict = strict
        self._waits = waits
        self._poll_ms = WAITING_POLL_MS if waits else POLL_MS
        self._cores = len(linux.usable_cores())
        self._cpu_paid = 0.0  # the part of the tree's CPU time that earlier answers account for

    def wait_for_line(self, limit: float, by_cpu: bool, pauser: Pauser) -> tuple[bytes, float]:
        """Let the bot run until it answers. Returns its line and the seconds charged."""
        tree = self._tree
        poll_ms = self._poll_ms
        if limit * 1000 < poll_ms * POLLS_PER_LIMIT:
            poll_ms = int(limit * 1000 / POLLS_PER_LIMIT) or 1
        if pauser.holder is not tree:
            pauser.give_to(tree)
        began = monotonic()
        if tree.paused:
            tree.resume_bot()
        line = self._pipes.pump(poll_ms)
        if line and not self._strict:
            now = monotonic()
            seconds = now - began
            if seconds < INSTANT_SECONDS <= limit and now < tree.next_survey:
                pauser.instant_answers += 1
                self._cpu_paid += seconds
                return line, seconds
        return self._keep_watch(line, began, _Allowance(limit, by_cpu, poll_ms), pauser)

    def forgive_cpu(self) -> None:
        self._cpu_paid = self._tree.cpu_seconds()

    def _keep_watch(
        self, line: bytes | None, began: float, allowed: _Allowance, pauser: Pauser
    ) -> tuple[bytes, float]:
        poll = allowed.poll_ms / 1000
        watched, looked = 0.0, began
        cpu = worked_until = 0.0
        while True:
            if line and self._strict:
                self._tree.pause()
            elif not line:
                self._tree.resume()
            now = monotonic()
            lap = now - looked
            stalled = lap > 2 * poll
            watched += lap if not stalled else 0 if line else poll
            if now - began >= INSTANT_SECONDS:
                pauser.note_delay()
            if now >= self._tree.next_survey:
                self._tree.survey()
            elif self._tree.paused:
                self._tree.recheck()
            all_cpu = self._tree.cpu_seconds()
            cpu, before = max(all_cpu - self._cpu_paid, 0.0), cpu
            if cpu > before + poll / 10:
                worked_until = watched
            if stalled and line and cpu > watched + poll and self._runs_unasked():
                cpu, all_cpu = max(cpu - lap, 0.0), self._tree.cpu_seconds()
            charged = cpu if allowed.by_cpu else self._wall_time(watched, cpu, now - began)
            if charged > allowed.seconds:
                detail = self._overrun(
                    allowed, charged if line else None, worked_until < watched / 2
                )
                raise BotFaultError("timeout", detail, charged)
            if line:
                self._cpu_paid = all_cpu
                return line, charged
            # It ends a bot that sleeps, but not one that gets a tenth of a busy core.
            if allowed.by_cpu and watched > BACKSTOP_SECONDS + 2 * allowed.seconds + 10 * cpu:
                within = f"{watched:.1f} s, having used {cpu * 1000:.0f} ms of CPU time"
                detail = self._silence(within, worked_until < watched / 2)
                raise BotFaultError("timeout", detail, charged)
            looked = monotonic()
            line = self._pipes.pump(allowed.poll_ms)

    def _wall_time(self, watched: float, cpu: float, elapsed: float) -> float:
        """Under strict watch a bot also pays for any CPU time that it took out of turn."""
        cpu /= self._cores
        return max(watched, cpu if self._strict else min(cpu, elapsed))

    def _runs_unasked(self) -> bool:
        """If it does, the CPU time that it used during a stall may have come after its answer."""
        before, was_paused = self._tree.cpu_seconds(), self._tree.paused
        self._tree.resume()
        sleep(0.04)
        if was_paused:
            self._tree.pause()
        return self._tree.cpu_seconds() - before > 0.002

    def _overrun(self, allowed: _Allowance, answered: float | None, idle: bool) -> str:
        limit = f"{allowed.seconds * 1000:.0f} ms{' of CPU time' if allowed.by_cpu else ''}"
        if answered is None:
            return self._silence(limit, idle)
        return f"answered after {answered * 1000:.1f} ms, with {limit} allowed"

    def _silence(self, within: str, idle: bool) -> str:
        if self._pipes.unsent:
            return f"did not read its stdin within {within}"
        detail = f"gave no answer within {within}"
        if self._pipes.has_half_a_line:
            detail += ". It began a line, which must end with a newline"
        elif idle and not self._waits and not self._pipes.unread():
            detail += ", and sat idle. If it wrote one, it must flush stdout after each line"
        return detail
