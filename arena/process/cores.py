"""Sharing out the machine's cores, between the workers of one run and between runs."""

import random
import socket
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from arena.process.linux import IS_LINUX, idle_seconds, pin_to_cores, usable_cores
from arena.process.machine_lock import try_lock

OWN_CGROUPS = Path("/proc/self/cgroup")
CGROUPS = Path("/sys/fs/cgroup")
LOOK_SECONDS = 0.05  # The kernel counts idle time in steps of 10 ms.
FIRST_LOOK_INTERVAL, LONGEST_LOOK_INTERVAL = 2.0, 30.0


def core_count() -> int:
    """How many games can run at full speed. A process may see more cores than it may use."""
    return max(1, min([len(usable_cores()), *_quotas()]))


def _quotas() -> Iterator[int]:
    """In whole cores, of this process's cgroup and of each one above it."""
    for files in _quota_files():
        with suppress(OSError, ValueError):  # no such cgroup, or "max"
            quota, period = (int(word) for file in files for word in file.read_text().split())
            if quota > 0:
                yield quota // period


def _quota_files() -> Iterator[list[Path]]:
    try:
        lines = OWN_CGROUPS.read_text(errors="surrogateescape").splitlines()
    except OSError:
        return
    for _, controllers, path in (line.split(":", 2) for line in lines):
        own = Path(path.lstrip("/"))
        for group in (own, *own.parents):
            if not controllers:  # version 2
                yield [CGROUPS / group / "cpu.max"]
            elif "cpu" in controllers.split(","):
                yield [CGROUPS / "cpu" / group / f"cpu.cfs_{n}_us" for n in ("quota", "period")]


@dataclass(frozen=True)
class CoreClaim:
    """Holds a core until it is closed or its process ends."""

    core: int
    lock: socket.socket

    def close(self) -> None:
        self.lock.close()


def claim_core(cores: Iterable[int] | None = None) -> CoreClaim | None:
    """The first core that no other worker in this network namespace has."""
    if not IS_LINUX or core_count() < len(usable_cores()):
        return None  # Under a quota the cores are meant to be shared, so the kernel places us.
    for core in usable_cores() if cores is None else cores:
        with suppress(OSError):  # a host that forbids such sockets runs its workers unpinned
            if lock := try_lock(f"core/{core}"):
                return CoreClaim(core, lock)
    return None


@contextmanager
def starting_on_one_core(lifetime: ExitStack) -> Iterator[None]:
    """What this thread starts meanwhile has one core, which is claimed for that `lifetime`."""
    cores = usable_cores()
    if not IS_LINUX or not 1 < len(cores) <= core_count():  # pinned already, or under a quota
        yield
        return
    if claim := claim_core(cores):
        lifetime.callback(claim.close)
    pin_to_cores([claim.core if claim else random.choice(cores)])
    try:
        yield
    finally:
        pin_to_cores(cores)


class Pinning:
    """Keeps a worker on a core of its own, or unpinned if there is none.

    Claims made in another container cannot be seen. So now and then, between blocks, the worker
    rests and looks: if its core is still busy and another is idle, it moves there.
    """

    def __init__(self) -> None:
        self._cores = usable_cores()
        self._claim: CoreClaim | None = None
        self._wanted = False
        self._next_look = 0.0
        self._interval = FIRST_LOOK_INTERVAL

    def settle(self, wanted: bool) -> bool:
        """Call it while all of the worker's bots are paused. True if the worker has moved."""
        before = self._claim
        if wanted != self._wanted:
            self._wanted = wanted
            self._hold(claim_core(self._cores) if wanted else None)
        if self._claim is not None and time.monotonic() >= self._next_look:
            self._leave_if_shared(self._claim.core)
            # Uneven, or two workers on one core would always rest together and see nothing.
            self._next_look = time.monotonic() + self._interval * random.uniform(0.5, 1.5)
            self._interval = min(2 * self._interval, LONGEST_LOOK_INTERVAL)
        return self._claim is not before

    def _leave_if_shared(self, own: int) -> None:
        if (spare := claim_core(self._cores)) is None:
            return
        spare.close()
        idle = [core for core in _idle_cores() if core in self._cores]
        random.shuffle(idle)
        if own not in idle and (claim := claim_core(idle)):
            self._hold(claim)

    def _hold(self, claim: CoreClaim | None) -> None:
        if self._claim is not None:
            self._claim.close()
        self._claim = claim
        pin_to_cores([claim.core] if claim else self._cores)


def _idle_cores() -> list[int]:
    before = idle_seconds()
    time.sleep(LOOK_SECONDS)
    after = idle_seconds()
    return [core for core in after if after[core] - before.get(core, 0) > LOOK_SECONDS / 2]
