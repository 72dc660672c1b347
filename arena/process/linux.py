"""Every call that only Linux has. Elsewhere each does nothing, or says that it does not know.

The supervisor imports this before every bot starts, so it uses little of the standard library and
nothing outside it.
"""

import os
import sys
import time

IS_LINUX = sys.platform == "linux"
HAS_PROC = os.access(f"/proc/self/task/{os.getpid()}/children", os.R_OK)

_PR_SET_PDEATHSIG = 1
_PR_SET_CHILD_SUBREAPER = 36
_SIGKILL = 9
_TICKS_PER_SECOND = os.sysconf("SC_CLK_TCK")
_PAGE_BYTES = os.sysconf("SC_PAGE_SIZE")

_newest_task_file: int | None = None


def usable_cores() -> list[int]:
    if sys.platform == "linux":
        return sorted(os.sched_getaffinity(0))
    return list(range(os.cpu_count() or 1))


def pin_to_core(core: int) -> None:
    pin_to_cores([core])


def pin_to_cores(cores: list[int]) -> None:
    """Keep the calling thread on them, and the processes that it starts from now on."""
    if sys.platform == "linux":
        os.sched_setaffinity(0, cores)


def idle_seconds() -> dict[int, float]:
    """For each core, since the machine started."""
    rows = [line.split() for line in _read("/proc/stat").splitlines() if line.startswith(b"cpu")]
    return {int(row[0][3:]): (int(row[4]) + int(row[5])) / _TICKS_PER_SECOND for row in rows[1:]}


def processor() -> str:
    for line in _read("/proc/cpuinfo").splitlines():
        key, _, model = line.partition(b": ")
        if key.rstrip() == b"model name":
            return model.decode(errors="replace")
    return os.uname().machine


def out_of_memory_kills() -> int:
    """How many processes the kernel has killed for want of memory, since the machine started."""
    return int(_read("/proc/vmstat").partition(b"\noom_kill ")[2].partition(b"\n")[0] or 0)


def die_with_parent() -> None:
    signal_when_parent_dies(_SIGKILL)


def signal_when_parent_dies(signal: int) -> None:
    """The parent, to the kernel, is the thread that started this process."""
    _prctl(_PR_SET_PDEATHSIG, signal)


def adopt_orphans() -> None:
    """Make this process the parent of any descendant whose own parent dies."""
    if HAS_PROC:  # or it could not find them again
        _prctl(_PR_SET_CHILD_SUBREAPER, 1)


def exit_descriptor(pid: int) -> int | None:
    """A descriptor that becomes readable when the process ends."""
    if sys.platform != "linux":
        return None
    try:
        return os.pidfd_open(pid)
    except (AttributeError, OSError):  # an older kernel, or a Python built for one
        return None


def children(pid: int) -> list[int]:
    """Those of all its threads. Needs HAS_PROC."""
    return [
        int(child)
        for thread in _threads(pid)
        for child in _read(f"/proc/{pid}/task/{thread}/children").split()
    ]


def cpu_seconds(pid: int) -> float:
    """The CPU time of all its threads, to the nanosecond. Raises OSError if it is gone."""
    return time.clock_gettime(~pid << 3 | 2)  # the id that clock_getcpuclockid(3) computes


def usage(pid: int) -> tuple[int, int, int, float] | None:
    """Its process group, threads, resident bytes, and the CPU time of the children it reaped."""
    # A process whose first thread has ended looks empty, except through one that still runs.
    for thread in _threads(pid):
        fields = _read(f"/proc/{pid}/task/{thread}/stat").rpartition(b")")[2].split()
        if fields and (fields[0] != b"Z" or fields[17] == b"1"):
            reaped = (int(fields[13]) + int(fields[14])) / _TICKS_PER_SECOND
            return int(fields[2]), int(fields[17]), int(fields[21]) * _PAGE_BYTES, reaped
    return None


def newest_task() -> bytes:
    """The id last given to any process or thread, or nothing if the kernel does not tell."""
    global _newest_task_file
    try:
        if _newest_task_file is None:
            _newest_task_file = os.open("/proc/sys/kernel/ns_last_pid", os.O_RDONLY)
        return os.pread(_newest_task_file, 16, 0)
    except OSError:
        return b""


def open_memory_gauge(pid: int) -> int:
    return os.open(f"/proc/{pid}/statm", os.O_RDONLY)


def resident_bytes(gauge: int) -> int:
    """0 once the process's first thread has ended. Raises OSError once it has been reaped."""
    return int(os.pread(gauge, 64, 0).split(None, 2)[1]) * _PAGE_BYTES


def own_memory(pid: int) -> int | None:
    """Its bytes, less mapped files, with pages that it shares counted in proportion. Slow."""
    for thread in _threads(pid):
        lines = _read(f"/proc/{pid}/task/{thread}/smaps_rollup").splitlines()
        counted = (b"Pss_Anon:", b"Pss_Shmem:", b"SwapPss:")
        if sizes := [int(line.split()[1]) for line in lines if line.startswith(counted)]:
            return sum(sizes) * 1024
    return None


def _threads(pid: int) -> list[str]:
    try:
        return os.listdir(f"/proc/{pid}/task")  # noqa: PTH208 (pathlib is slow to import)
    except (FileNotFoundError, ProcessLookupError, PermissionError):
        return []


def _read(path: str) -> bytes:
    """A file under /proc, or nothing if its process has gone."""
    try:
        with open(path, "rb", buffering=0) as file:  # noqa: PTH123
            return file.readall()
    except (FileNotFoundError, ProcessLookupError, PermissionError):
        return b""


def _prctl(option: int, value: int) -> None:
    if IS_LINUX:
        import ctypes

        ctypes.CDLL(None).prctl(option, *map(ctypes.c_ulong, (value, 0, 0, 0)))
