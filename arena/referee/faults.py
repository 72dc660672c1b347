"""Telling a bot's failures from the host's."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from arena.errors import ArenaError
from arena.protocol.records import FaultKind


class BotFaultError(Exception):
    """The bot is to blame. `detail` reads on from its name: "exited with status 1"."""

    def __init__(self, kind: FaultKind, detail: str) -> None:
        super().__init__(kind, detail)
        self.kind: FaultKind = kind
        self.detail = detail

    def __str__(self) -> str:
        return self.detail


def host_failure(cause: str) -> ArenaError:
    return ArenaError(f"The host failed, and no bot is to blame: {cause}")


@contextmanager
def blaming_the_host() -> Iterator[None]:
    """What a bot can cause is caught where it happens, so any OSError left is the host's."""
    try:
        yield
    except OSError as error:
        raise host_failure(str(error)) from error


def require_disk_space(folder: str) -> None:
    """A program that fails while its disk is full gets the benefit of the doubt."""
    for path in (folder, tempfile.gettempdir()):
        with suppress(FileNotFoundError, NotADirectoryError, PermissionError):
            disk = os.statvfs(path)
            if disk.f_blocks and not disk.f_bavail and not disk.f_flag & os.ST_RDONLY:
                raise host_failure(f"the disk that holds {path} is full")
