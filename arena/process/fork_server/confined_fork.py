"""A forked supervisor's work for a sandboxed bot: it builds the sandbox, and forks into it."""

import os
import signal
import sys
import traceback
from contextlib import ExitStack
from pathlib import Path

from arena.process import linux, supervisor
from arena.process.fork_server import join_sandbox
from arena.process.sandbox import bubblewrap
from arena.process.spawn import Command, attach


def supervise(anchored: Command, lifeline: int) -> None:
    """Returns only in the bot's process. All others end with `os._exit`."""
    server = supervisor.take_charge()
    bwrap = _start_sandbox(anchored)
    try:
        anchor = bwrap
        while below := linux.children(anchor):
            (anchor,) = below
        if (bot := _fork_into(anchor, anchored.attachment)) == 0:
            _settle_in()
            return
        supervisor.report(lifeline, f"started {bot}")
        os.closerange(0, 2)
        supervisor.watch(bot, lifeline, server)
    except BaseException:
        traceback.print_exc()
    supervisor.kill_all(bwrap)
    os._exit(0)


def _settle_in() -> None:
    os.write(1, bubblewrap.READY)
    os.chdir(bubblewrap.FOLDER)
    os.environ["PWD"] = bubblewrap.FOLDER
    sys.path_importer_cache.pop(bubblewrap.PACKAGES, None)  # The server had no such folder.


def _start_sandbox(anchored: Command) -> int:
    """Returns bwrap's id once it is set up. The anchor waits until this process ends."""
    with ExitStack() as theirs:
        argv, attached = attach(anchored, theirs)
        for descriptor in attached:
            os.set_inheritable(descriptor, True)
        (stdin, _), (ready, stdout) = os.pipe(), os.pipe()
        theirs.callback(os.close, stdin)
        theirs.callback(os.close, stdout)
        pid = os.posix_spawn(
            argv[0],
            argv,
            anchored.environment,
            file_actions=[(os.POSIX_SPAWN_DUP2, stdin, 0), (os.POSIX_SPAWN_DUP2, stdout, 1)],
            setpgroup=0,  # Some builds of Python, such as conda-forge's, lack `setsid` here.
        )
    if os.read(ready, 1) != bubblewrap.READY:
        raise OSError("bwrap failed")
    return pid


def _fork_into(anchor: int, call_filter: bytes) -> int:
    """Like `fork`. It takes two, since only the children of a process enter its PID namespace."""
    reader, writer = os.pipe()
    if (go_between := os.fork()) != 0:
        os.close(writer)
        if os.waitpid(go_between, 0)[1] != 0:
            raise OSError("the sandbox could not be joined")
        return int(os.read(reader, 16))
    try:
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        Path("/proc/self/oom_score_adj").write_text(str(bubblewrap.FIRST_TO_BE_KILLED))
        namespaces = join_sandbox.join(anchor, call_filter)
        if (bot := os.fork()) != 0:
            os.write(writer, b"%d" % bot)
            os._exit(0)
        os.setsid()
        join_sandbox.finish(namespaces)
    except BaseException:
        traceback.print_exc()
        os._exit(1)
    return 0
