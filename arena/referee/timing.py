"""Waiting for an answer, and what the wait costs the bot.

A pipe does not say when a line arrived. So the referee waits in short glances and counts only the
time that it watched go by: a glance that lasts far too long means that the referee itself was
stalled. The bot's CPU time is a second witness, which no stall can hide.
"""

from time import monotonic, sleep

from arena.referee import linux
from arena.referee.faults import BotFaultError
from arena.referee.pipes import Pipes
from arena.referee.tree import ProcessTree

GLANCE_MS = 10  # at most; an eighth of a limit that is shorter
SURVEY_SECONDS = 0.02
BACKSTOP_SECONDS = 2.0


class Timekeeper:
    def __init__(self, pipes: Pipes, tree: ProcessTree, *, strict: bool) -> None:
        """A `strict` one pauses and surveys the bot at every answer, and not just now and then."""
        self._pipes = pipes
        self._tree = tree
        self._strict = strict
        self._cores = len(linux.usable_cores())
        self._cpu_charged = 0.0
        self._next_survey = 0.0

    def wait_for_line(self, limit: float, by_cpu: bool) -> tuple[bytes, float]:
        """Let the bot run until it answers. Returns its line and the seconds charged."""
        tree = self._tree
        glance_ms = GLANCE_MS if limit >= GLANCE_MS / 125 else int(limit * 125) or 1
        glance = glance_ms / 1000
        watched = 0.0
        began = looked = monotonic()
        tree.resume()
        while True:
            line = self._pipes.pump(glance_ms)
            if line and self._strict:
                tree.pause()
            now = monotonic()
            stalled = now - looked > 2 * glance
            watched += now - looked if not stalled else 0 if line else glance
            if now >= self._next_survey or tree.paused:
                tree.survey()
                self._next_survey = now + SURVEY_SECONDS
            cpu_total = tree.cpu_seconds()
            cpu = cpu_total - self._cpu_charged
            if stalled and line and cpu > watched + glance and self._runs_unasked():
                cpu, cpu_total = max(cpu - (now - looked), 0.0), tree.cpu_seconds()
            if by_cpu:
                charged = max(cpu, 0.0)
                _check_backstop(watched, charged, limit)
            else:
                cpu /= self._cores
                charged = max(watched, cpu if self._strict else min(cpu, now - began))
            if charged > limit:
                raise self._time_out(limit, by_cpu, charged if line else None)
            if line:
                self._cpu_charged = cpu_total
                return line, charged
            looked = monotonic()

    def forgive_cpu(self) -> None:
        self._cpu_charged = self._tree.cpu_seconds()

    def _runs_unasked(self) -> bool:
        """If it does, the CPU time that it used during a stall may have come after its answer."""
        before, was_paused = self._tree.cpu_seconds(), self._tree.paused
        self._tree.resume()
        sleep(0.04)
        if was_paused:
            self._tree.pause()
        return self._tree.cpu_seconds() - before > 0.002

    def _time_out(self, limit: float, by_cpu: bool, answered: float | None) -> BotFaultError:
        allowed = f"{limit * 1000:.0f} ms{' of CPU time' if by_cpu else ''}"
        if answered is not None:
            detail = f"answered after {answered * 1000:.1f} ms, with {allowed} allowed"
        elif self._pipes.unsent:
            detail = f"did not read its stdin within {allowed}"
        else:
            detail = f"gave no answer within {allowed}"
        return BotFaultError("timeout", detail)


def _check_backstop(watched: float, cpu: float, limit: float) -> None:
    """Ends a bot that sleeps, but not one that gets as little as a tenth of a busy core."""
    if watched > BACKSTOP_SECONDS + 2 * limit + 10 * cpu:
        detail = (
            f"gave no answer within {watched:.1f} s, having used {cpu * 1000:.0f} ms of CPU time"
        )
        raise BotFaultError("timeout", detail)
