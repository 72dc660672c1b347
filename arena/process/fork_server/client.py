"""The referee's side."""

import os
import pickle
import shutil
import socket
import sys
import threading
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path

from arena.errors import ArenaError
from arena.process import linux
from arena.process.faults import BotFaultError
from arena.process.fork_server.fork_request import BARE, WITH_SDK, ForkRequest
from arena.process.sandbox import bubblewrap
from arena.process.spawn import Child, Command, Streams
from arena.protocol.jobs import BotSpec, Limits

ANCHOR = ("/bin/sh", "-c", "read nothing")
# A bot can reach its program's file through /proc/self/exe, so the server's must be read-only.
READ_ONLY_HOST = (
    *("--die-with-parent", "--ro-bind", "/", "/"),
    *("--dev-bind", "/dev", "/dev", "--bind", "/proc", "/proc"),
)
SERVER = ("-P", "-m", "arena.process.fork_server.server")


class ForkServers:
    """One for each environment, which a Python reads only as it starts. Threads may share it."""

    def __init__(self) -> None:
        self._servers: dict[object, _Server | None] = {}  # None where one did not work
        self._lock = threading.Lock()

    def start_confined(self, argv: Sequence[str], bot: BotSpec, limits: Limits) -> Child | None:
        """The bot, in a sandbox that is set up; or None if it has to start the slow way."""
        inner = bubblewrap.inner_command(argv, bot.dir, limits)
        if not (bot.plugin or _runs_a_script(inner, bubblewrap.search_path(limits))):
            return None
        if _depends_on_the_folder(bot.environment):
            return None
        anchored = bubblewrap.for_bot(ANCHOR, bot, limits, anchors=1)
        # In a user namespace, the server's forks could not become the other user.
        namespace = () if bubblewrap.changes_user() else ("--unshare-user",)
        python = (bubblewrap.bwrap(), *namespace, *READ_ONLY_HOST, sys.executable, "-s")
        request = ForkRequest(inner, bubblewrap.FOLDER, bot.plugin, anchored, linux.usable_cores())
        if (child := self._fork(python, WITH_SDK, anchored, request)) is not None:
            child.helpers = bubblewrap.own_processes() + 1
        return child

    def start_unconfined(self, command: Command, bot: BotSpec, limits: Limits) -> Child | None:
        """The bot, or None if it has to start the slow way."""
        argv, environment = list(command.argv), command.environment
        if not linux.HAS_PROC or not (bot.plugin or _runs_a_script(argv, environment.get("PATH"))):
            return None
        if bot.rights.secret or limits.packages or _depends_on_the_folder(environment):
            return None
        try:
            folder = str(Path(command.folder).absolute())
        except OSError:  # The working folder was deleted.
            return None
        request = ForkRequest(argv, folder, bot.plugin, None, linux.usable_cores())
        return self._fork((sys.executable,), WITH_SDK if bot.plugin else BARE, command, request)

    def close(self) -> None:
        with self._lock, ExitStack() as stack:
            while self._servers:
                if (server := self._servers.popitem()[1]) is not None:
                    stack.callback(server.close)

    def _fork(
        self, python: tuple[str, ...], load: str, like: Command, request: ForkRequest
    ) -> Child | None:
        key = (python, load, frozenset(like.environment.items()))
        server = None
        try:
            with self._lock:
                if key not in self._servers:
                    self._servers[key] = None
                    self._servers[key] = _Server(python, load, like)
                server = self._servers[key]
            if server is None or not server.works:
                return None
            child = Child(like, launch=partial(server.fork, request))
            if request.sandbox is not None:
                bubblewrap.await_setup(child)
        except (ArenaError, BotFaultError, OSError):
            if server is not None:  # If the host is at fault, the slow way will say how.
                server.works = False
            return None
        return child


def _runs_a_script(argv: list[str], search_path: str | None) -> bool:
    """With the arena's own Python, and no flags for it."""
    if len(argv) < 2 or not argv[1].endswith(".py") or argv[1].startswith("-"):
        return False
    if argv[0] not in ("python", "python3"):
        return argv[0] == sys.executable
    if _has_a_relative_folder(search_path):  # It may lead to a Python in the bot's folder.
        return False
    found = Path(shutil.which(argv[0], path=search_path) or "")
    return found.parent == Path(sys.executable).parent and found.samefile(sys.executable)


def _depends_on_the_folder(environment: Mapping[str, str]) -> bool:
    """Whether Python would read it otherwise in the bot's folder than in the server's."""
    return _has_a_relative_folder(environment.get("PYTHONPATH")) or "PYTHONSAFEPATH" in environment


def _has_a_relative_folder(path: str | None) -> bool:
    return not all(folder.startswith("/") for folder in (path or "/").split(os.pathsep))


class _Server:
    def __init__(self, python: tuple[str, ...], load: str, like: Command) -> None:
        self.works = True
        self._lock = threading.Lock()
        with ExitStack() as stack:
            self._socket, theirs = socket.socketpair()
            stack.enter_context(self._socket)
            self._socket.settimeout(bubblewrap.SETUP_SECONDS)
            with theirs:
                argv = [*python, *SERVER, str(theirs.fileno()), load]
                child = Child(Command(argv, "/", like.environment, passed=[theirs.fileno()]))
            stack.callback(child.close)
            self.close = stack.pop_all().close

    def fork(self, request: ForkRequest, _: Command, streams: Streams) -> "_Supervisor":
        reader, writer = os.pipe()
        with os.fdopen(writer, "wb") as requests:
            with self._lock:
                try:
                    socket.send_fds(self._socket, [b"."], [reader, *streams])
                finally:
                    os.close(reader)
                pid = self._next_pid()
            pickle.dump(request, requests)
        return _Supervisor(pid)

    def _next_pid(self) -> int:
        try:
            if not (pid := self._socket.recv(16)):
                raise ConnectionError("the fork server has ended")
        except OSError:
            self._socket.close()  # or the next thread could take a late answer for its own
            raise
        return int(pid)


class _Supervisor:
    """As much of `Popen` as `Child` needs. It is the server's child, so its status is not known."""

    def __init__(self, pid: int) -> None:
        self.pid = pid
        self._status: int | None = None

    def poll(self) -> int | None:
        return self._status

    def send_signal(self, sig: int) -> None:
        with suppress(ProcessLookupError, PermissionError):
            os.kill(self.pid, sig)

    def wait(self) -> int:
        self._status = 0
        return 0
