"""Holding a confined build to its share of the disk."""

import errno
import os
import stat
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from math import inf
from pathlib import Path

from arena.process.faults import BotFaultError
from arena.process.tree import MEGABYTE, ProcessTree

LEAST_FILE_BYTES = 2**14  # what any file or folder counts for, which also bounds their number
BLOCK_BYTES = 512  # the unit of st_blocks


class DiskQuota:
    """What a build adds to its folder. Make it before the build starts."""

    def __init__(self, folder: str, quota: int) -> None:
        self._folder = folder
        self._quota = quota
        self._device = Path(folder).stat().st_dev
        self._before = self._size(_files_under(folder), inf)
        self._free_at_limit = self._free() - quota
        self._next_count = 0.0

    def watch(self, tree: ProcessTree) -> None:
        """Counting is slow, so it is done now and then, and whenever the disk has lost enough."""
        if time.monotonic() < self._next_count and self._free() > self._free_at_limit:
            return
        began = time.thread_time()
        tree.pause()
        tree.survey()
        self.check(tree.pids)
        tree.resume()
        self._next_count = time.monotonic() + max(0.25, 20 * (time.thread_time() - began))

    def check(self, pids: Iterable[int] = ()) -> None:
        limit = self._before + self._quota
        try:
            used = self._size(_files_under(self._folder), limit)
        except OSError as error:
            if error.errno not in (errno.EACCES, errno.ENAMETOOLONG, errno.ELOOP):
                raise
            raise BotFaultError("memory", "made a folder whose size cannot be read") from None
        used += self._size(_deleted_but_open(pids), limit)
        if used > limit:
            raise BotFaultError(
                "memory", f"wrote more than {self._quota // MEGABYTE} MB to its folder"
            )
        self._free_at_limit = self._free() - (limit - used)

    def _size(self, files: Iterable[os.stat_result], enough: float) -> int:
        total, seen = 0, set()
        for file in files:
            if file.st_dev == self._device:
                size = 0 if file.st_ino in seen else file.st_blocks * BLOCK_BYTES
                seen.add(file.st_ino)
                total += max(size, LEAST_FILE_BYTES)
                if total > enough:
                    break
        return total

    def _free(self) -> int:
        disk = os.statvfs(self._folder)
        return disk.f_bfree * disk.f_frsize


def _files_under(folder: str) -> Iterator[os.stat_result]:
    pending = [folder]
    while pending:
        with suppress(FileNotFoundError, NotADirectoryError), os.scandir(pending.pop()) as entries:
            for entry in entries:
                yield (file := entry.stat(follow_symlinks=False))
                if stat.S_ISDIR(file.st_mode):
                    pending.append(entry.path)


def _deleted_but_open(pids: Iterable[int]) -> Iterator[os.stat_result]:
    for pid in pids:
        with suppress(OSError):
            for descriptor in Path("/proc", str(pid), "fd").iterdir():
                if (file := descriptor.stat()).st_nlink == 0:
                    yield file
