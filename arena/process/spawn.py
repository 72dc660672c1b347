"""Starting a command under a supervisor, and learning how it ended."""

import errno
import fcntl
import os
import select
import shutil
import signal
import socket
import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, suppress
from io import FileIO
from pathlib import Path
from typing import NamedTuple, Protocol

from arena.process import linux
from arena.process.environment import inherited, with_own
from arena.process.faults import BotFaultError, host_failure
from arena.protocol.jobs import Packages, Rights

ATTACHMENT = "{attachment}"
SUPERVISOR = (sys.executable, "-E", "-S", str(Path(__file__).with_name("supervisor.py")))
KILL_SECONDS = 60
MAX_ARGUMENTS = 1_000  # Both are below the system's limits, so that an entry cannot fail the host.
MAX_COMMAND_BYTES = 64_000
HOST_ERRORS = {errno.EAGAIN, errno.ENOMEM, errno.EMFILE, errno.ENFILE, errno.ENOSPC, errno.EIO}


class Command(NamedTuple):
    argv: Sequence[str]
    folder: str
    environment: Mapping[str, str]
    attachment: bytes = b""  # readable on a descriptor, whose number replaces ATTACHMENT in argv
    passed: Sequence[int] = ()  # descriptors that it inherits


class Streams(NamedTuple):
    """The descriptors that a supervisor is given."""

    lifeline: int
    stdin: int
    stdout: int
    stderr: int


class Supervisor(Protocol):
    pid: int

    def poll(self) -> int | None: ...

    def send_signal(self, sig: int) -> None: ...

    def wait(self) -> int: ...


def expand(argv: Sequence[str], search_path: str | None) -> list[str]:
    if not argv or not argv[0] or "\0" in "".join(argv):
        raise BotFaultError("startup", "has a command that is empty or holds a NUL character")
    if len(argv) > MAX_ARGUMENTS or len(os.fsencode("".join(argv))) > MAX_COMMAND_BYTES:
        raise BotFaultError("startup", "has a command that is too long")
    if argv[0] in ("python", "python3") and not shutil.which(argv[0], path=search_path):
        argv = ["{python}", *argv[1:]]
    return [argument.replace("{python}", sys.executable) for argument in argv]


def unconfined(
    argv: Sequence[str],
    folder: str | None,
    rights: Rights,
    packages: Packages | None = None,
    variables: Mapping[str, str] = {},
) -> Command:
    environment = with_own(inherited(rights, packages), variables)
    return Command(expand(argv, environment.get("PATH")), folder or os.curdir, environment)


def describe(status: int | None) -> str:
    if status is None:
        return "closed its stdout"
    if status >= 0:
        return f"exited with status {status}"
    return f"was killed by signal {-status} ({signal.strsignal(-status)})"


def _launch(command: Command, streams: Streams) -> Supervisor:
    with ExitStack() as cleanup:
        argv, attached = attach(command, cleanup)
        return subprocess.Popen(
            [*SUPERVISOR, str(streams.lifeline), command.folder, *argv],
            stdin=streams.stdin,
            stdout=streams.stdout,
            stderr=streams.stderr,
            env=command.environment,
            pass_fds=[streams.lifeline, *attached, *command.passed],
            start_new_session=True,
        )


class Child:
    """A running command, with non-blocking pipes to it. It and all it starts end with `kill`."""

    def __init__(
        self,
        command: Command,
        *,
        merge_output: bool = False,
        launch: Callable[[Command, Streams], Supervisor] = _launch,
    ) -> None:
        self.helpers = 0  # processes that are the sandbox's, and not the command's own
        self.leader_is_bot = True  # or `pid` is one of those
        self._command = command
        self._reports: dict[str, int] = {}
        self._supervisor_gone = False
        with ExitStack() as ours:
            with ExitStack() as theirs:
                self._lifeline, lifeline = socket.socketpair()
                ours.enter_context(self._lifeline)
                theirs.enter_context(lifeline)
                # Only through the reading end does macOS tell how much of a pipe is unread.
                stdin, self.stdin = _pipe(theirs if linux.IS_LINUX else ours, ours)
                self.stdin_gauge = self.stdin if linux.IS_LINUX else stdin
                self.stdout, stdout = _pipe(ours, theirs)
                self.stderr, stderr = _pipe(ours, theirs)
                ends = (lifeline, stdin, stdout, stdout if merge_output else stderr)
                self._supervisor = launch(command, Streams(*(end.fileno() for end in ends)))
            ours.callback(self.kill)
            for pipe in (self.stdin, self.stdout, self.stderr):
                os.set_blocking(pipe.fileno(), False)
            while "started" not in self._reports:
                if not self._hear(KILL_SECONDS):
                    raise host_failure(f"a process did not start within {KILL_SECONDS} s")
                if "started" not in self._reports:  # A later failure is for `exit_status` to raise.
                    self._raise_if_failed()
            self.close = ours.pop_all().close
        self.pid, self.supervisor_pid = self._reports["started"], self._supervisor.pid

    def exit_status(self, seconds: float) -> int | None:
        """Wait this long for it. Negative for a signal, and None if the command still runs."""
        while "exited" not in self._reports and not self._supervisor_gone and self._hear(seconds):
            pass
        self._raise_if_failed()
        return self._reports.get("exited")

    def kill(self) -> None:
        """Returns once every process is gone. What they wrote can still be read."""
        if self._supervisor.poll() is None:
            with suppress(OSError):  # macOS refuses if the supervisor has just closed its end
                self._lifeline.shutdown(socket.SHUT_WR)
            self._supervisor.send_signal(signal.SIGCONT)
            while not self._supervisor_gone:
                if not self._hear(KILL_SECONDS):
                    raise host_failure(
                        f"a child of process {self._supervisor.pid} cannot be killed"
                    )
            self._supervisor.wait()

    def _hear(self, seconds: float) -> bool:
        """Take in the supervisor's next reports. False if it had none."""
        poller = select.poll()
        poller.register(self._lifeline, select.POLLIN)
        if not poller.poll(seconds * 1000):
            return False
        lines = self._lifeline.recv(256).decode().splitlines()
        self._supervisor_gone = not lines
        self._reports.update((word, int(number)) for word, number in map(str.split, lines))
        return True

    def _raise_if_failed(self) -> None:
        if (number := self._reports.get("failed")) is not None:
            program, folder = self._command.argv[0], self._command.folder
            if number in HOST_ERRORS:
                raise host_failure(f"cannot start a process: {os.strerror(number)}")
            if not Path(folder).is_dir():
                raise BotFaultError("startup", f"has no folder at {folder}")
            raise BotFaultError("startup", f'cannot run "{program}": {os.strerror(number)}')
        if self._supervisor_gone and "exited" not in self._reports:
            status = self._supervisor.wait()
            raise host_failure(f"a bot's supervisor {describe(status) if status else 'has ended'}")


def _pipe(closes_reader: ExitStack, closes_writer: ExitStack) -> tuple[FileIO, FileIO]:
    reader, writer = os.pipe()
    if linux.IS_LINUX:  # or a bot that runs as another user could not open /dev/stderr
        os.fchmod(reader, 0o666)
    return (
        closes_reader.enter_context(FileIO(reader, "r")),
        closes_writer.enter_context(FileIO(writer, "w")),
    )


def attach(command: Command, cleanup: ExitStack) -> tuple[list[str], list[int]]:
    argv = list(command.argv)
    if not command.attachment:
        return argv, []
    reader, writer = _pipe(cleanup, cleanup)
    with writer:
        writer.write(command.attachment)
    attached = fcntl.fcntl(reader, fcntl.F_DUPFD_CLOEXEC, 10)  # clear of a shell's redirections
    cleanup.callback(os.close, attached)
    argv[argv.index(ATTACHMENT)] = str(attached)
    return argv, [attached]
