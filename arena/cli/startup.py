"""Making the process fit to run in, whatever started it."""

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from arena.terminal.streams import open_streams

REPEAT_SECONDS = 0.01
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


@contextmanager
def repeating_lost_interrupts() -> Iterator[None]:
    """Python drops a Ctrl-C that lands in a finaliser, such as the one that ends each import."""
    usual = sys.unraisablehook

    def repeat(dropped: "sys.UnraisableHookArgs") -> None:
        if dropped.exc_type is KeyboardInterrupt:  # Raised here, it would be dropped again.
            signal.signal(signal.SIGALRM, signal.default_int_handler)
            signal.setitimer(signal.ITIMER_REAL, REPEAT_SECONDS)
        else:
            usual(dropped)

    sys.unraisablehook = repeat
    try:
        yield
    finally:
        sys.unraisablehook = usual
        signal.setitimer(signal.ITIMER_REAL, 0)


def _open_closed_streams() -> None:
    """After `>&-`, the next file to be opened would become stdout."""
    while (descriptor := os.open(os.devnull, os.O_RDWR)) <= 2:
        os.set_inheritable(descriptor, True)
        name, mode = (("stdin", "r"), ("stdout", "w"), ("stderr", "w"))[descriptor]
        setattr(sys, name, os.fdopen(descriptor, mode, closefd=False))
    os.close(descriptor)
