"""Making the process fit to run in, whatever started it."""

import os
import signal
import sys

from arena.terminal.streams import open_streams

ON_WINDOWS = (
    "The arena needs Linux or macOS. On Windows, run it in WSL: `wsl --install` sets that up."
)


def prepare_process() -> None:
    if not hasattr(signal, "SIGHUP"):
        sys.exit(ON_WINDOWS)
    _open_closed_streams()
    sys.executable = os.path.normpath(sys.executable)  # the sandbox lacks the folder before a ".."
    for stop in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(stop) is not signal.SIG_IGN:  # as under nohup
            signal.signal(stop, signal.default_int_handler)
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)  # If it is ignored, every child seems to succeed.
    open_streams()


def _open_closed_streams() -> None:
    """After `>&-`, the next file to be opened would become stdout."""
    while (descriptor := os.open(os.devnull, os.O_RDWR)) <= 2:
        os.set_inheritable(descriptor, True)
        name, mode = (("stdin", "r"), ("stdout", "w"), ("stderr", "w"))[descriptor]
        setattr(sys, name, os.fdopen(descriptor, mode, closefd=False))
    os.close(descriptor)
