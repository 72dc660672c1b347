"""Running a bot's build command, within limits on its time, memory, disk and output."""

import os
import select
import time
from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path

from msgspec.structs import replace

from arena.process import host_checks, linux
from arena.process.environment import secret_values
from arena.process.faults import BotFaultError, blaming_the_host, host_failure
from arena.process.redaction import Redactor
from arena.process.sandbox import bubblewrap, other_user
from arena.process.sandbox.disk_quota import DiskQuota
from arena.process.spawn import Child, describe, unconfined
from arena.process.start_failure_hints import diagnose
from arena.process.tree import SURVEY_SECONDS, ProcessTree
from arena.protocol.jobs import Limits, Rights
from arena.referee.preflight import broken_bot

BUILD_SECONDS = 300
BUILD_OUTPUT_KEPT = 2**15  # of its beginning, and as much again of its end


def build(
    name: str,
    command: Sequence[str],
    folder: Path,
    limits: Limits,
    seconds: float = BUILD_SECONDS,
    rights: Rights = Rights(),  # noqa: B008 (frozen)
) -> str:
    """Run a build command in the bot's folder, and return its output. Raises BrokenBotError."""
    output = _BuildOutput(Redactor(secret_values(rights)))
    limits = replace(limits, sandbox=rights.confined_by(limits))
    try:
        with blaming_the_host():
            kills_before = linux.out_of_memory_kills()
            is_lent = limits.sandbox and bubblewrap.changes_user()
            try:
                with other_user.lent(str(folder)) if is_lent else nullcontext():
                    status = _run_build(command, str(folder), limits, rights, seconds, output)
            except BotFaultError as fault:
                if fault.kind == "startup":
                    host_checks.require_able_to_start(command, str(folder), limits.sandbox)
                raise
            if limits.sandbox and not output.head.startswith(bubblewrap.READY):
                raise bubblewrap.unavailable(output.text())
            if status != 0:
                host_checks.require_disk_space(str(folder))
                host_checks.require_able_to_start(command, str(folder), limits.sandbox)
                if linux.out_of_memory_kills() > kills_before:
                    raise host_failure(f'it ran out of memory during the build of "{name}"')
                raise BotFaultError("startup", describe(status))
    except BotFaultError as fault:
        cure = diagnose(command, str(folder), limits if limits.sandbox else None, output.text())
        what = f'The build of "{name}" {fault.detail}'
        raise broken_bot(what, cure, "It said", output.text()) from None
    return output.text()


class _BuildOutput:
    """A compiler's first error is at the beginning, and a build tool's verdict at the end."""

    def __init__(self, redactor: Redactor) -> None:
        self._redactor = redactor
        self.head = self._tail = b""
        self._size = 0

    def add(self, chunk: bytes) -> None:
        chunk = self._redactor.stream(chunk)
        room = BUILD_OUTPUT_KEPT - len(self.head)
        self.head += chunk[:room]
        self._tail = (self._tail + chunk[room:])[-BUILD_OUTPUT_KEPT:]
        self._size += len(chunk)

    def text(self) -> str:
        left_out = self._size - len(self.head) - len(self._tail)
        gap = f"\n[{left_out:,} bytes left out]\n".encode() if left_out else b""
        whole = self.head + gap + self._tail + self._redactor.held
        return whole.removeprefix(bubblewrap.READY).decode(errors="replace")


def _run_build(
    command: Sequence[str],
    folder: str,
    limits: Limits,
    rights: Rights,
    seconds: float,
    output: _BuildOutput,
) -> int | None:
    quota = None
    if limits.sandbox:
        confined = bubblewrap.for_build(command, folder, limits)
        quota = DiskQuota(folder, bubblewrap.BUILD_DISK)
        child = Child(confined, merge_output=True)
        memory = max(limits.memory_bytes or 0, bubblewrap.BUILD_MEMORY)
        tree = ProcessTree(child, memory, bubblewrap.BUILD_TASKS)
    else:
        rights = replace(rights, secret=None)  # A build could write it into the results folder.
        child = Child(unconfined(command, folder, rights, limits.packages), merge_output=True)
        tree = ProcessTree(child, None, None)
    try:
        child.stdin.close()
        status = _follow(child, tree, quota, seconds, output)
    finally:
        child.kill()
        output.add(child.stdout.read() or b"")
        child.close()
    if quota is not None:
        quota.check()
    return bubblewrap.inner_status(status) if limits.sandbox else status


def _follow(
    child: Child, tree: ProcessTree, quota: DiskQuota | None, seconds: float, output: _BuildOutput
) -> int:
    poller = select.poll()
    poller.register(child.stdout, select.POLLIN)
    watched = 0.0
    while watched <= seconds:
        looked = time.monotonic()
        chunk = os.read(child.stdout.fileno(), 2**16) if poller.poll(0) else b""
        output.add(chunk)
        if (status := child.exit_status(0 if chunk else SURVEY_SECONDS)) is not None:
            return status
        tree.survey()
        if quota is not None:
            quota.watch(tree)
        watched += min(time.monotonic() - looked, 1.0)  # Any more, and we were stalled.
    raise BotFaultError("timeout", f"did not finish within {seconds:g} s")
