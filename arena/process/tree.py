"""A bot and everything that it has started: paused, timed and measured as one."""

import os
import signal
import time
from collections.abc import Iterator
from contextlib import suppress
from math import ceil
from typing import NamedTuple

from arena.process import linux
from arena.process.faults import BotFaultError
from arena.process.spawn import Child
from arena.process.tree_changes import TreeSnapshot

MEGABYTE = 2**20
SURVEY_SECONDS = 0.02
UNCAPPED_SURVEY_SECONDS = 0.1


class Member(NamedTuple):
    pid: int
    group: int
    threads: int
    resident: int  # bytes, with shared pages counted in full
    reaped_cpu: float  # seconds used by the children that it has waited for


class ProcessTree:
    def __init__(self, child: Child, memory_cap: int | None, task_cap: int | None) -> None:
        self.paused = False
        self.next_survey = 0.0
        self._supervisor = child.supervisor_pid
        self._memory_cap = memory_cap
        self._task_cap = task_cap
        self._groups = {child.pid}
        self._living = {child.pid: 0.0}  # each one's CPU time when it was last read
        self._departed_cpu = 0.0
        self._last_seen_cpu = 0.0  # of those that have ended, summed
        self._next_weighing = 0.0
        self._child = child
        self._snapshot = TreeSnapshot()
        self._lone: int | None = None  # the bot's only process, if the others are the sandbox's
        self._helpers_paused = False

    def pause(self) -> None:
        if not self.paused:
            self._signal(signal.SIGSTOP)
            self.paused = True

    def resume(self) -> None:
        if self.paused or self._helpers_paused:
            self._signal(signal.SIGCONT)
            self.paused = self._helpers_paused = False

    def resume_bot(self) -> None:
        """Spare the sandbox's own processes their task switches. A `resume` must soon follow."""
        if self._lone is None:
            self.resume()
            return
        try:
            os.kill(self._lone, signal.SIGCONT)
        except ProcessLookupError:
            self.resume()
            return
        self.paused, self._helpers_paused = False, True

    def recheck(self) -> None:
        """`survey`, unless it is certain to find nothing new. For a tree that is paused."""
        if not self._snapshot.holds(self._memory_cap):
            self.survey()

    def cpu_seconds(self) -> float:
        """All CPU time so far, of the processes that `survey` has found."""
        total = self._departed_cpu
        for pid, last_seen in self._living.items():
            try:
                self._living[pid] = seconds = _cpu_seconds(pid)
            except OSError:
                seconds = last_seen
            total += seconds
        return total

    @property
    def pids(self) -> list[int]:
        return list(self._living)

    def is_busy(self) -> bool:
        import psutil

        for pid in self._living:
            with suppress(psutil.Error):
                if psutil.Process(pid).status() == psutil.STATUS_RUNNING:
                    return True
        return False

    def survey(self) -> None:
        """Find new processes, pause them if the rest are paused, and hold all to the caps."""
        interval = SURVEY_SECONDS if self._memory_cap or self._task_cap else UNCAPPED_SURVEY_SECONDS
        self.next_survey = time.monotonic() + interval
        newest = linux.newest_task() if self._child.helpers else b""
        self._lone = None
        while found := list(_walk(self._supervisor)):
            supervisor, *members = found
            self._account(supervisor, members)
            self._check_tasks(members)
            known, self._groups = self._groups, {member.group for member in members}
            if not self.paused or self._groups <= known:
                self._check_memory(members)
                self._remember(newest, members)
                return
            self._signal(signal.SIGSTOP)  # and look again, for what they started meanwhile

    def forget(self) -> None:
        """They are dead, and their ids may go to other processes."""
        self._groups, self._lone = set(), None
        self._snapshot.clear()

    def _remember(self, newest: bytes, members: list[Member]) -> None:
        child = self._child
        self._snapshot.record(newest, {member.pid: member.group for member in members})
        if child.helpers and len(members) == child.helpers + 1:
            self._lone = child.pid if child.leader_is_bot else members[-1].pid

    def _signal(self, number: int) -> None:
        for group in self._groups:
            try:
                os.killpg(group, number)
            except (ProcessLookupError, PermissionError):
                continue

    def _account(self, supervisor: Member, members: list[Member]) -> None:
        """Neither count of ended processes is complete, so take the larger.

        The kernel's leaves out children that nobody waits for; ours, those that we never saw.
        """
        living = {member.pid: self._living.pop(member.pid, 0.0) for member in members}
        for pid, last_seen in self._living.items():
            try:
                living[pid] = _cpu_seconds(pid)  # The walk can miss one that changes parents.
            except OSError:
                self._last_seen_cpu += last_seen
        reaped = supervisor.reaped_cpu + sum(member.reaped_cpu for member in members)
        self._departed_cpu = max(self._departed_cpu, self._last_seen_cpu, reaped)
        self._living = living

    def _check_tasks(self, members: list[Member]) -> None:
        if self._task_cap and sum(member.threads for member in members) > self._task_cap:
            raise BotFaultError("memory", f"ran more than {self._task_cap} processes and threads")

    def _check_memory(self, members: list[Member]) -> None:
        cap = self._memory_cap
        if cap is None or sum(member.resident for member in members) <= cap:
            return
        if time.monotonic() < self._next_weighing:
            return
        began = time.thread_time()
        used = sum(map(_own_memory, members))
        # The exact figure takes milliseconds, which come out of a core that the bot shares.
        self._next_weighing = time.monotonic() + 10 * (time.thread_time() - began)
        if used > cap:
            used_mb, cap_mb = ceil(used / MEGABYTE), round(cap / MEGABYTE)
            raise BotFaultError("memory", f"used {used_mb} MB of memory, with a cap of {cap_mb} MB")


def _own_memory(member: Member) -> int:
    exact = linux.own_memory(member.pid)
    return member.resident if exact is None else exact


def _walk(root: int) -> Iterator[Member]:
    """Parents first, so that a child reaped meanwhile is not counted twice."""
    if not linux.HAS_PROC:
        yield from _walk_portably(root)
        return
    pending = [root]
    for pid in pending:
        if usage := linux.usage(pid):
            yield Member(pid, *usage)
            pending += [child for child in linux.children(pid) if child not in pending]


def _walk_portably(root: int) -> Iterator[Member]:
    import psutil

    with suppress(psutil.Error):
        supervisor = psutil.Process(root)
        for process in [supervisor, *supervisor.children(recursive=True)]:
            with suppress(psutil.Error, ProcessLookupError):
                times = process.cpu_times()
                yield Member(
                    process.pid,
                    os.getpgid(process.pid),
                    process.num_threads(),
                    process.memory_info().rss,
                    times.children_user + times.children_system,
                )


def _cpu_seconds_portably(pid: int) -> float:
    import psutil

    try:
        times = psutil.Process(pid).cpu_times()
    except psutil.Error as error:
        raise ProcessLookupError from error
    return times.user + times.system


_cpu_seconds = linux.cpu_seconds if linux.IS_LINUX else _cpu_seconds_portably
