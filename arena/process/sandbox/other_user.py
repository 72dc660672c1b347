"""Under root, a sandbox belongs to another user, or its bot would own all of root's files.

That user cannot walk to a folder under /root or among the results. So a first bwrap, as root, puts
the sandbox's files in place. In there the user starts a second one, which confines as it does for
any ordinary user.
"""

import os
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from arena.process.faults import host_failure

ID = 65530  # of the user and its group; unlike nobody's, no service runs under it


def switch(bwrap: str, room: Sequence[str]) -> list[str]:
    """The start of a command that runs as the other user, with the `room` for its file system."""
    return [
        *(bwrap, "--die-with-parent", "--cap-drop", "ALL"),
        *("--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID"),
        *room,
        *("--bind", "/proc", "/proc"),  # The kernel gives a new one only to those who see the old.
        *("--", "setpriv", f"--reuid={ID}", f"--regid={ID}", "--clear-groups", "--"),
    ]


@contextmanager
def lent(folder: str) -> Iterator[None]:
    """For a build, which may change any of its files, and their modes."""
    _run("chown", "-RhP", f"{ID}:{ID}", folder)
    try:
        yield
    finally:
        _run("chown", "-RhP", f"{os.getuid()}:{os.getgid()}", folder)


def can_read(folder: str | Path) -> bool:
    closed = ("!", "-perm", "-o=r", "-o", "-perm", "-u=x", "!", "-perm", "-o=x")
    return not _run("find", "-H", folder, "(", *closed, ")", "-print", "-quit")


def let_read(folder: str | Path) -> None:
    """Only for the arena's own copies, which lie in private folders."""
    _run("chmod", "-R", "go+rX", folder)


def readable_copy(folder: str, copy: Path) -> None:
    _run("cp", "-RHp", folder, copy)
    let_read(copy)


def _run(*command: str | Path) -> bytes:
    """Unlike `os.walk`, these programs reach any depth."""
    done = subprocess.run(command, env={"PATH": os.defpath}, capture_output=True)
    if done.returncode:
        raise host_failure(done.stderr.decode(errors="replace").partition("\n")[0])
    return done.stdout
