"""The parent of one bot or build. It sees to it that nothing of them outlives the referee.

The referee cannot do that itself, since SIGKILL leaves it no time. So it holds one end of a
socket, the lifeline, which the kernel closes however the referee ends. The supervisor holds the
other end in a session of its own, adopts whatever the command leaves behind, and kills it all when
the lifeline closes or the command exits.

    python supervisor.py LIFELINE_FD FOLDER COMMAND...

It reports on the lifeline, a line each: `started PID`, `failed ERRNO`, `exited STATUS`.
"""

import os
import select
import sys

if __package__:
    import signal

    from arena.process import linux
else:  # As a script, which starts several times faster than the package imports.
    import _signal as signal  # type: ignore[import-not-found, no-redef]  # without its enums

    import linux  # type: ignore[import-not-found, no-redef]


def main(lifeline: int, folder: str, command: list[str]) -> None:
    os.set_inheritable(lifeline, False)
    fork_and_watch(lifeline, folder)
    try:
        for ignored in (signal.SIGPIPE, signal.SIGXFSZ, signal.SIGINT):
            signal.signal(ignored, signal.SIG_DFL)
        os.execvp(command[0], command)
    except OSError as error:
        report(lifeline, f"failed {error.errno}")
    finally:
        os._exit(127)


def fork_and_watch(lifeline: int, folder: str) -> None:
    """Returns only in the child, which is in that folder and in a session of its own."""
    referee = take_charge()
    try:
        if (pid := os.fork()) == 0:
            os.setsid()
            linux.die_with_parent()
            report(lifeline, f"started {os.getpid()}")
            os.chdir(folder)
            return
    except OSError as error:
        report(lifeline, f"failed {error.errno}")
        os._exit(127)
    try:
        os.closerange(0, 2)  # or the referee would never see the command close them
        watch(pid, lifeline, referee)
    finally:
        kill_all(pid)
    os._exit(0)  # The referee is waiting, and there is nothing to tidy up.


def take_charge() -> int:
    """Become a supervisor. Returns the parent, whose end is this process's too."""
    linux.adopt_orphans()
    linux.signal_when_parent_dies(signal.SIGCONT)  # in case someone has stopped the supervisor too
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    return os.getppid()


def watch(pid: int, lifeline: int, referee: int) -> None:
    """Return when the command exits or the referee lets go."""
    # Not a blocking wait or a SIGCHLD handler: either would wake up each time the bot is paused.
    poller = select.poll()
    poller.register(lifeline, select.POLLIN)
    if (exit_descriptor := linux.exit_descriptor(pid)) is not None:
        poller.register(exit_descriptor, select.POLLIN)
    while os.getppid() == referee:
        ready = dict(poller.poll(20 if exit_descriptor is None else 500))
        while (reaped := os.waitpid(-1, os.WNOHANG))[0]:
            if reaped[0] == pid:
                report(lifeline, f"exited {os.waitstatus_to_exitcode(reaped[1])}")
                return
        if lifeline in ready:
            return


def kill_all(pid: int) -> None:
    """Each death hands the supervisor the next generation, until it has no child left."""
    kill(-pid)
    while True:
        for child in linux.children(os.getpid()):
            kill(-child)
            kill(child)
        try:
            os.wait()
            while os.waitpid(-1, os.WNOHANG)[0]:
                pass
        except ChildProcessError:
            return


def kill(target: int) -> None:
    try:  # noqa: SIM105 (contextlib is slow to import)
        os.kill(target, signal.SIGKILL)
    except (ProcessLookupError, PermissionError):
        pass


def report(lifeline: int, line: str) -> None:
    try:  # noqa: SIM105
        os.write(lifeline, f"{line}\n".encode())
    except ConnectionError:
        pass  # The referee has gone, which `watch` will see.


if __name__ == "__main__":
    main(int(sys.argv[1]), sys.argv[2], sys.argv[3:])
