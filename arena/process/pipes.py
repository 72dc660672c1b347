"""Lines to and from a bot. Nothing here blocks past its time-out, or keeps more than a line."""

import fcntl
import os
import re
import select
import sys
import termios
from contextlib import suppress

from arena.process.faults import BotFaultError
from arena.process.kept_log import KeptLog
from arena.process.redaction import Redactor
from arena.process.spawn import Child
from arena.protocol.messages import MAX_LINE_BYTES

STDERR_KEPT = 4096
CHUNK = 2**16
LARGEST_PIPE = 2**20
OPENING_BRACE, NEWLINE = b"{\n"
BLANK_LINES = re.compile(rb"(?:(?:\xef\xbb\xbf)?[ \t\r]*\n)*+")


class Pipes:
    def __init__(self, child: Child, redactor: Redactor, keep_log: bool = False) -> None:
        self.log = KeptLog() if keep_log else None
        self.unsent = b""
        self._redactor = redactor
        self._child = child
        self._stdin = child.stdin.fileno()
        self._stdout = child.stdout.fileno()
        self._stderr = child.stderr.fileno()
        self._received = bytearray()
        self._stderr_tail = b""
        self._dropped = 0  # bytes that came too late: nobody had stdin open
        self._backed_up = False
        self._poller = select.poll()
        self._poller.register(self._stderr, select.POLLIN)
        self._poller.register(self._stdout, select.POLLIN)

    def pump(self, timeout_ms: int) -> bytes | None:
        """Send what fits and wait once. Returns the bot's next line, if it is complete.

        Raises EOFError when stdout is closed.
        """
        if self.unsent:
            self.write()
        if self._received and (line := self._take_line()):
            return line
        for descriptor, _ in self._poller.poll(timeout_ms):
            if descriptor == self._stdout:
                chunk = os.read(descriptor, CHUNK)
                if not chunk:
                    raise EOFError
                is_one_object = chunk[0] == OPENING_BRACE and chunk.find(NEWLINE) == len(chunk) - 1
                if is_one_object and not (self._received or self.unsent):
                    return chunk  # as it nearly always is
                self._received += chunk
            elif descriptor == self._stderr:
                self.drain_stderr()
        return self._take_line()

    def write(self) -> None:
        try:
            self.unsent = self.unsent[os.write(self._stdin, self.unsent) :]
        except BlockingIOError:
            pass
        except BrokenPipeError:
            self._dropped += len(self.unsent)
            self.unsent = b""
        if self.unsent:
            self._poller.register(self._stdin, select.POLLOUT)
            self._backed_up = True
        elif self._backed_up:
            self._poller.unregister(self._stdin)
            self._backed_up = False

    def unread(self) -> int:
        """How many of the bytes meant for the bot it has not taken."""
        in_pipe = fcntl.ioctl(self._child.stdin_gauge.fileno(), termios.FIONREAD, bytes(4))
        return len(self.unsent) + self._dropped + int.from_bytes(in_pipe, sys.byteorder)

    @property
    def has_half_a_line(self) -> bool:
        return bool(self._received)

    def drain_stderr(self, size: int = CHUNK) -> None:
        with suppress(BlockingIOError):
            if chunk := os.read(self._stderr, size):
                chunk = self._redactor.stream(chunk)
                self._stderr_tail = (self._stderr_tail + chunk[-STDERR_KEPT:])[-STDERR_KEPT:]
                if self.log is not None:
                    self.log.add(chunk)
            else:
                with suppress(KeyError):
                    self._poller.unregister(self._stderr)

    def stderr(self) -> str:
        if not self._child.stderr.closed:
            self.drain_stderr(LARGEST_PIPE)
        return (self._stderr_tail + self._redactor.held)[-STDERR_KEPT:].decode(errors="replace")

    def _take_line(self) -> bytes | None:
        received = self._received
        if not received.startswith(b"{") and (blank := BLANK_LINES.match(received)):
            del received[: blank.end()]
        # Until the whole request is out, nothing that the bot has written can be its answer.
        length = -1 if self.unsent else received.find(b"\n")
        if (len(received) if length < 0 else length) > MAX_LINE_BYTES:
            raise BotFaultError("protocol", "wrote a line of more than 1 MB")
        if length < 0:
            return None
        line = bytes(received[: length + 1])
        del received[: length + 1]
        return line
