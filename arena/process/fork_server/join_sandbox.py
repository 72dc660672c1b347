"""Taking on all the confinement of a process that bubblewrap has started."""

import ctypes
import fcntl
import os
import resource
import struct
from pathlib import Path

NAMESPACES = ("mnt", "pid", "net", "ipc", "uts", "cgroup", "user")  # the user's must come last
LIMITS = (
    resource.RLIMIT_NPROC,
    resource.RLIMIT_CORE,
    resource.RLIMIT_NOFILE,
    resource.RLIMIT_FSIZE,
)
PRIVILEGES = ("Uid:", "Gid:", "Cap", "NoNewPrivs:", "Seccomp")  # in /proc/PID/status

_NS_GET_USERNS = 0xB701
_PR_SET_DUMPABLE, _PR_SET_SECCOMP, _PR_CAPBSET_DROP, _PR_SET_NO_NEW_PRIVS = 4, 22, 24, 38
_SECCOMP_MODE_FILTER = 2
_CAPABILITY_VERSION_3 = 0x20080522
_FILTER_INSTRUCTION_BYTES = 8

_libc = ctypes.CDLL(None, use_errno=True)


def join(anchor: int, call_filter: bytes) -> list[str]:
    """For this process's children. Returns the confinement that `finish` must find them in."""
    process = Path("/proc", str(anchor))
    if (owner := process.stat()).st_uid != os.getuid():
        os.setgroups([])
        os.setgid(owner.st_gid)
        os.setuid(owner.st_uid)
    wanted = _confinement(process)
    limits = [resource.prlimit(anchor, kind) for kind in LIMITS]
    last_capability = int(Path("/proc/sys/kernel/cap_last_cap").read_text())
    namespaces = [os.open(f"/proc/{anchor}/ns/{name}", os.O_RDONLY) for name in NAMESPACES]
    # The anchor's user namespace lies inside the one that owns the others.
    for namespace in (fcntl.ioctl(namespaces[0], _NS_GET_USERNS), *namespaces):
        _call("setns", namespace, 0)
    for kind, limit in zip(LIMITS, limits, strict=True):
        resource.setrlimit(kind, limit)
    for capability in range(last_capability + 1):
        _prctl(_PR_CAPBSET_DROP, capability)
    _call("capset", _buffer(struct.pack("Ii", _CAPABILITY_VERSION_3, 0)), _buffer(bytes(24)))
    _prctl(_PR_SET_NO_NEW_PRIVS, 1)
    if call_filter:
        instructions, length = _buffer(call_filter), len(call_filter) // _FILTER_INSTRUCTION_BYTES
        program = _buffer(struct.pack("HP", length, ctypes.addressof(instructions)))
        _prctl(_PR_SET_SECCOMP, _SECCOMP_MODE_FILTER, ctypes.addressof(program))
    return wanted


def finish(wanted: list[str]) -> None:
    """Close every way back, and refuse to go on unless confined exactly as the anchor is."""
    for descriptor in [int(path.name) for path in Path("/proc/self/fd").iterdir()]:
        if descriptor > 2:
            os.closerange(descriptor, descriptor + 1)
    _prctl(_PR_SET_DUMPABLE, 1)  # A change of user takes its own files in /proc from a process.
    if (found := _confinement(Path("/proc/self"))) != wanted:
        raise OSError(f"the fork is confined otherwise than the sandbox: {found}, not {wanted}")


def _confinement(process: Path) -> list[str]:
    status = (process / "status").read_text().splitlines()
    root = (process / "root").stat()
    return [
        *(line for line in status if line.startswith(PRIVILEGES)),
        *(str((process / "ns" / name).readlink()) for name in NAMESPACES),
        f"root {root.st_dev} {root.st_ino}",
        _security_label(process),
    ]


def _security_label(process: Path) -> str:
    try:
        return (process / "attr/current").read_text()
    except OSError:  # There is no AppArmor or SELinux.
        return ""


def _buffer(content: bytes) -> "ctypes.Array[ctypes.c_char]":
    return ctypes.create_string_buffer(content)


def _prctl(option: int, first: int, second: int = 0) -> None:
    _call("prctl", option, *map(ctypes.c_ulong, (first, second, 0, 0)))


def _call(function: str, *arguments: object) -> None:
    if getattr(_libc, function)(*arguments) != 0:
        number = ctypes.get_errno()
        raise OSError(number, f"{function}: {os.strerror(number)}")
