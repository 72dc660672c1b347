"""The server: `python -m arena.process.fork_server.server FD LOAD`."""

import ctypes  # noqa: F401 (every supervisor needs it)
import gc
import json  # noqa: F401 (nearly every bot imports this and `random`)
import os
import pickle
import random  # noqa: F401
import signal
import socket
import sys
from contextlib import suppress

from arena.process import linux, supervisor
from arena.process.fork_server import interpreter
from arena.process.fork_server.fork_request import WITH_SDK, ForkRequest


def serve(referee: socket.socket, load: str) -> None:
    """Returns only in a bot's process, when the bot has ended."""
    if has_sdk := load == WITH_SDK:
        from arena.process.fork_server import confined_fork
        from arena.process.sandbox import bubblewrap
        from arena.sdk import child
        from arena.sdk.plugins import installed_plugins

        plugins = installed_plugins()
    gc.freeze()  # or each fork's first collection would copy every page
    requests, lifeline, *standard = _fork_on_request(referee)
    try:
        for number, descriptor in enumerate(standard):
            os.dup2(descriptor, number)
            os.close(descriptor)
        with os.fdopen(requests, "rb") as file:
            request: ForkRequest = pickle.load(file)
        linux.pin_to_cores(request.cores)
        if request.sandbox is None:
            _supervise(request, lifeline)
        else:
            confined_fork.supervise(request.sandbox, lifeline)
    except BaseException as error:
        sys.excepthook(type(error), error, error.__traceback__)
        os._exit(1)
    interpreter.pose_as(request.argv)
    if request.plugin is not None:
        sys.argv = [child.__file__, request.plugin]
        child.serve_plugin(request.plugin, plugins)
        return
    if not has_sdk:
        interpreter.unload("arena")
    interpreter.run_script(request.argv, [bubblewrap.PACKAGES] if request.sandbox else [])


def _fork_on_request(referee: socket.socket) -> list[int]:
    signal.signal(signal.SIGCHLD, _reap)
    while descriptors := socket.recv_fds(referee, 1, 5)[1]:
        if (pid := os.fork()) == 0:
            referee.close()
            for descriptor in descriptors:
                os.set_inheritable(descriptor, False)
            return descriptors
        for descriptor in descriptors:
            os.close(descriptor)
        referee.sendall(b"%d" % pid)
    os._exit(0)


def _reap(*_: object) -> None:
    """Were the signal just ignored, `time` would not count the bots' CPU time."""
    with suppress(ChildProcessError):
        while os.waitpid(-1, os.WNOHANG)[0]:
            pass


def _supervise(request: ForkRequest, lifeline: int) -> None:
    supervisor.fork_and_watch(lifeline, request.folder)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    os.close(lifeline)


if __name__ == "__main__":
    serve(socket.socket(fileno=int(sys.argv[1])), sys.argv[2])
