"""Sharing out the machine's cores, between the workers of one run and between runs."""

import socket
from pathlib import Path

from arena.referee.linux import IS_LINUX, usable_cores

# A container's CPU quota and its period, under version 2 and version 1 of cgroups.
QUOTA_FILES = [
    ["/sys/fs/cgroup/cpu.max"],
    ["/sys/fs/cgroup/cpu/cpu.cfs_quota_us", "/sys/fs/cgroup/cpu/cpu.cfs_period_us"],
]


def core_count() -> int:
    """How many games can run at full speed. A container may see more cores than it may use."""
    for files in QUOTA_FILES:
        try:
            quota, period = (int(word) for file in files for word in Path(file).read_text().split())
        except (OSError, ValueError):  # no such cgroup, or "max"
            continue
        if quota > 0:
            return max(1, min(quota // period, len(usable_cores())))
    return len(usable_cores())


class CoreClaim:
    """Holds a core until it is closed or its process ends, however that comes about."""

    def __init__(self, core: int) -> None:
        self.core = core
        # An abstract address is one machine-wide name that needs no file. Nothing listens on it.
        self._name = socket.socket(socket.AF_UNIX)
        try:
            self._name.bind(f"\0istanbul-arena/core/{core}")
        except OSError:
            self._name.close()
            raise

    def close(self) -> None:
        self._name.close()


def claim_core() -> CoreClaim | None:
    """A core that no other worker on this machine has. With none free, run unpinned."""
    if not IS_LINUX or core_count() < len(usable_cores()):
        return None  # the cores are shared with other containers, whose claims we cannot see
    for core in usable_cores():
        try:
            return CoreClaim(core)
        except OSError:
            continue
    return None
