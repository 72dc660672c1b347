"""Where the arena keeps what is not a result: the user's cache, and this process's own files."""

import atexit
import contextlib
import fcntl
import functools
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

SCRATCH_PREFIX = "arena-scratch-"
IN_USE = "in-use"


def cache_folder(name: str) -> Path:
    """It is private to the user. One who has no home to write in gets a temporary one."""
    with contextlib.suppress(OSError, RuntimeError):
        home = os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache"
        folder = Path(home, "istanbul-arena", name).absolute()
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if os.access(folder, os.W_OK):
            return folder
    (folder := scratch_root() / name).mkdir(exist_ok=True)
    return folder


def scratch_folder() -> Path:
    """A new, private folder, which is removed when the process ends, if not before."""
    return Path(tempfile.mkdtemp(dir=scratch_root()))


@functools.cache
def scratch_root() -> Path:
    _remove_abandoned()
    root = Path(tempfile.mkdtemp(prefix=SCRATCH_PREFIX)).resolve()
    lock, draft = tempfile.mkstemp(dir=root)
    with contextlib.suppress(OSError):  # with no locks, no other process takes it for abandoned
        fcntl.flock(lock, fcntl.LOCK_EX)
        Path(draft).rename(root / IN_USE)
    atexit.register(remove, root)
    return root


def _remove_abandoned() -> None:
    """Those of processes that were killed. The kernel has dropped their locks."""
    for folder in Path(tempfile.gettempdir()).glob(f"{SCRATCH_PREFIX}*"):
        with contextlib.suppress(OSError):
            if folder.lstat().st_uid == os.getuid() and not folder.is_symlink():
                with (folder / IN_USE).open("r+b") as lock:
                    fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                    remove(folder)


def unlock(folder: Path) -> None:
    """Undo what a build may have done to its files' modes."""
    _system("chmod", "-R", "u+rwX,ug-s,go-w", folder)


def remove(folder: Path) -> None:
    with contextlib.suppress(OSError, RecursionError):
        shutil.rmtree(folder)
    if folder.exists() and not _system("rm", "-rf", folder):
        unlock(folder)
        _system("rm", "-rf", folder)


def _system(*command: str | Path) -> bool:
    """Unlike `shutil`, these programs reach any depth."""
    return not subprocess.run(command, env={"PATH": os.defpath}, capture_output=True).returncode
