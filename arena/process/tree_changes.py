"""A quick proof that a survey of a bot's processes would find nothing new."""

import os
from collections.abc import Mapping

from arena.process import linux

MAX_PROCESSES = 6  # Each takes a descriptor.


class TreeSnapshot:
    def __init__(self) -> None:
        self._newest = b""
        self._groups: Mapping[int, int] = {}
        self._gauges: dict[int, int] = {}

    def record(self, newest: bytes, groups: Mapping[int, int]) -> None:
        """`groups` has each process's group, and `newest` was read before they were found."""
        self._newest = newest if len(groups) <= MAX_PROCESSES else b""
        self._groups = groups if self._newest else {}
        for pid in self._gauges.keys() - self._groups:
            os.close(self._gauges.pop(pid))
        try:
            for pid in self._groups.keys() - self._gauges:
                self._gauges[pid] = linux.open_memory_gauge(pid)
        except OSError:
            self.clear()

    def clear(self) -> None:
        self.record(b"", {})

    def holds(self, memory_cap: int | None) -> bool:
        """No process or thread has begun or ended, none has left its group, and all fit the cap."""
        if not self._newest or linux.newest_task() != self._newest:
            return False
        total = 0
        try:
            for pid, gauge in self._gauges.items():
                resident = linux.resident_bytes(gauge)
                if not resident or os.getpgid(pid) != self._groups[pid]:
                    return False
                total += resident
        except OSError:
            return False
        return memory_cap is None or total <= memory_cap
