"""Sharing out the machine's cores, between the workers of one run and between runs."""

import socket

from arena.referee.linux import IS_LINUX, usable_cores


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
    for core in usable_cores() if IS_LINUX else ():
        try:
            return CoreClaim(core)
        except OSError:
            continue
    return None
