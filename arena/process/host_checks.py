"""Before a bot is blamed for a failure, the host is examined for its cause."""

import errno
import os
import resource
import signal
import sys
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from arena.process.faults import BotFaultError, blaming_the_host, host_failure
from arena.process.sandbox import bubblewrap
from arena.process.spawn import Child, Command, unconfined
from arena.protocol.jobs import BotSpec, Limits, Rights

SPARE_BYTES = 2**20  # A compiler deletes what it could not finish, which frees a little.
PROBE_SECONDS = 60
PYTHON_PROBE = ("{python}", "-P", "-c", "import arena.sdk")


def require_sandbox() -> None:
    """Try it out. Raises ArenaError, with how to get it, unless this host can confine a bot."""
    limits = Limits(sandbox=True)
    failure = _failure(bubblewrap.for_bot(PYTHON_PROBE, BotSpec("probe", ""), limits))
    if failure is None:
        return
    if not failure.startswith(bubblewrap.READY.decode()):
        raise bubblewrap.unavailable(failure)
    raise host_failure(
        f"the sandbox cannot run the arena's own Python, {sys.executable}. Install the arena in "
        f"a virtual environment of a Python that needs no variable to start. It said:{failure}"
    )


def require_able_to_start(argv: Sequence[str], folder: str | None, confined: bool) -> None:
    """Call it when a bot or a build has failed before it showed any sign of life."""
    if folder is not None and argv and "/" in argv[0] and not Path(argv[0]).is_absolute():
        with suppress(OSError):
            if os.statvfs(folder).f_flag & getattr(os, "ST_NOEXEC", 0):
                raise host_failure(
                    f"no program can run in {folder}, whose disk is mounted noexec. "
                    "Use a folder on another disk."
                )
    if not argv or "python" not in argv[0]:
        return
    if confined:
        require_sandbox()
    elif (failure := _failure(unconfined(PYTHON_PROBE, None, Rights()))) is not None:
        raise host_failure(f"the arena's own Python, {sys.executable}, does not run:\n{failure}")


def require_disk_space(folder: str) -> None:
    """A program that fails while its disk is full gets the benefit of the doubt."""
    for path in (folder, tempfile.gettempdir()):
        try:
            disk = os.statvfs(path)
            if disk.f_blocks and not disk.f_bavail and not disk.f_flag & os.ST_RDONLY:
                raise host_failure(f"the disk that holds {path} is full")
            with tempfile.TemporaryFile(dir=path) as file:  # finds quotas, and a lack of inodes
                file.write(bytes(SPARE_BYTES))
        except OSError as error:
            if error.errno in (errno.ENOSPC, errno.EDQUOT):
                raise host_failure(f"the disk that holds {path} is full, or over quota") from None


def require_no_inherited_limit(status: int | None, cpu_seconds: float) -> None:
    """An unconfined bot lasts for many games, and so can run into the arena's own `ulimit`."""
    cpu_limit, _ = resource.getrlimit(resource.RLIMIT_CPU)
    if status in (-signal.SIGXCPU, -signal.SIGKILL) and 0 < cpu_limit <= cpu_seconds + 0.5:
        raise host_failure(f"a process may use only {cpu_limit} s of CPU time (`ulimit -t`)")
    size_limit, _ = resource.getrlimit(resource.RLIMIT_FSIZE)
    if status == -signal.SIGXFSZ and size_limit != resource.RLIM_INFINITY:
        raise host_failure(f"a file may hold only {size_limit:,} bytes (`ulimit -f`)")


def _failure(command: Command) -> str | None:
    """What the command said, if it failed."""
    with blaming_the_host():
        try:
            child = Child(command, merge_output=True)
        except BotFaultError as fault:
            return fault.detail
        try:
            if child.exit_status(PROBE_SECONDS) == 0:
                return None
            return (child.stdout.read() or b"").decode(errors="replace")
        except BotFaultError as fault:
            return fault.detail
        finally:
            child.close()
