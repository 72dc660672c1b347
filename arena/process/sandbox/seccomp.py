"""A system-call filter for the few things that namespaces leave open to a confined bot."""

import errno
import platform
import struct
from typing import NamedTuple


class Rule(NamedTuple):
    x86_64: int  # the call's number on each architecture
    aarch64: int
    error: int  # what it returns, without running


RULES = {
    # It stays on its game's core. The call seems to succeed, as many runtimes insist that it does.
    "sched_setaffinity": Rule(203, 122, 0),
    # Memory that belongs to no process would escape the cap.
    "memfd_create": Rule(319, 279, errno.ENOSYS),
    "memfd_secret": Rule(447, 447, errno.ENOSYS),
    "shmget": Rule(29, 194, errno.ENOSYS),
    "msgget": Rule(68, 186, errno.ENOSYS),
    "semget": Rule(64, 190, errno.ENOSYS),
    # A ring goes on working while its process is paused.
    "io_uring_setup": Rule(425, 425, errno.ENOSYS),
    # The session's keyring is shared with the host, and outlasts a game.
    "add_key": Rule(248, 217, errno.ENOSYS),
    "request_key": Rule(249, 218, errno.ENOSYS),
    "keyctl": Rule(250, 219, errno.ENOSYS),
}
AUDIT_ARCH = {"x86_64": 0xC000003E, "aarch64": 0xC00000B7}

# Classic BPF over `struct seccomp_data`; see seccomp(2).
LOAD, IF_EQUAL, IF_AT_LEAST, RETURN = 0x20, 0x15, 0x35, 0x06
NUMBER_OFFSET, ARCH_OFFSET = 0, 4
ALLOW, FAIL_WITH = 0x7FFF0000, 0x00050000
FIRST_X32_CALL = 0x40000000


def program() -> bytes | None:
    """What bwrap's --seccomp reads, or None on an architecture that the table lacks."""
    machine = platform.machine()
    if machine not in AUDIT_ARCH:
        return None
    # Each instruction: operation, how many to skip if true, how many if false, operand.
    instructions = [
        (LOAD, 0, 0, ARCH_OFFSET),
        (IF_EQUAL, 1, 0, AUDIT_ARCH[machine]),  # The 32-bit calls have other numbers.
        (RETURN, 0, 0, FAIL_WITH | errno.ENOSYS),
        (LOAD, 0, 0, NUMBER_OFFSET),
        (IF_AT_LEAST, 0, 1, FIRST_X32_CALL),
        (RETURN, 0, 0, FAIL_WITH | errno.ENOSYS),
    ]
    for rule in RULES.values():
        instructions.append((IF_EQUAL, 0, 1, getattr(rule, machine)))
        instructions.append((RETURN, 0, 0, FAIL_WITH | rule.error))
    instructions.append((RETURN, 0, 0, ALLOW))
    return b"".join(struct.pack("HBBI", *instruction) for instruction in instructions)
