"""Confinement with bubblewrap. docs/safety.md says what it stops, and what it does not."""

import os
import select
import shutil
import signal
import stat
import subprocess
import sys
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import msgspec

from arena.errors import BadInputError, NoSandboxError
from arena.process import linux
from arena.process.environment import python_folder, with_own
from arena.process.faults import BotFaultError
from arena.process.sandbox import mounts, other_user, seccomp
from arena.process.spawn import ATTACHMENT, Child, Command, expand
from arena.protocol.jobs import BotSpec, Limits

FOLDER = "/bot"
SCRATCH = "/tmp"
PACKAGES = "/packages"
SETUP_SECONDS = 60
FIRST_TO_BE_KILLED = 1000  # If the host runs out of memory, bots die first.
BOT_SCRATCH = 64 * 2**20
BOT_TASKS = 128  # processes and threads
BUILD_SCRATCH = 2**30
BUILD_TASKS = 512
BUILD_MEMORY = 2 * 2**30
BUILD_DISK = 2 * 2**30
SHARED_MEMORY = 16 * 2**20
MAX_FILE_SIZE = 2**30

READY = b"\n"  # The sandbox's first output. Any failure before it is the host's.

ISOLATION = (
    *("--unshare-all", "--unshare-user", "--disable-userns", "--cap-drop", "ALL"),
    *("--die-with-parent", "--hostname", "arena"),
)
# bwrap's own processes hold on to descriptors 0 and 1, which would hide that a bot has closed
# them. So the pipes go past bwrap as 3 and 4.
OUTER_SCRIPT = (
    f"echo {FIRST_TO_BE_KILLED} 2>/dev/null >/proc/self/oom_score_adj; "
    'exec "$@" 3<&0 4>&1 </dev/null >/dev/null'
)
# Set inside, where the kernel counts this sandbox's tasks alone. Shells differ on the flag.
INNER_SCRIPT = (
    "ulimit -u {tasks} 2>/dev/null || ulimit -p {tasks}; ulimit -c 0; ulimit -n 1024; "
    f"ulimit -f {MAX_FILE_SIZE // 512}; "
    f'echo >&4; cd {FOLDER} && exec "$@" <&3 >&4 3<&- 4>&-'
)


def for_bot(argv: Sequence[str], bot: BotSpec, limits: Limits, anchors: int = 0) -> Command:
    """`anchors` counts processes that are there only to keep the sandbox open."""
    folder = ("--ro-bind", bot.dir, FOLDER) if bot.dir else ("--dir", FOLDER)
    room = [*_room(BOT_SCRATCH, bot.plugin, limits), *folder]
    return _confine(
        inner_command(argv, bot.dir, limits),
        room,
        BOT_TASKS + anchors,
        with_own(_environment(bot.plugin, limits), bot.environment),
    )


def for_build(argv: Sequence[str], folder: str, limits: Limits) -> Command:
    room = [*_room(BUILD_SCRATCH, None, limits), "--bind", folder, FOLDER]
    environment = with_own(_environment(None, limits), {})
    return _confine(inner_command(argv, folder, limits), room, BUILD_TASKS, environment)


def inner_command(argv: Sequence[str], folder: str | None, limits: Limits) -> list[str]:
    """The command as it reads inside the sandbox."""
    return expand(relocate(argv, folder), search_path(limits))


def bwrap() -> str:
    if (program := shutil.which("bwrap")) is None:
        raise unavailable("bwrap is not on the PATH")
    return program


def changes_user() -> bool:
    """Whether sandboxes belong to another user, as they do under root where the host allows."""
    return os.getuid() == 0 and _works_for_other_user(bwrap())


def own_processes() -> int:
    """Each bwrap leaves one outside the sandbox, and there is an init inside."""
    return 3 if changes_user() else 2


def await_setup(child: Child) -> None:
    """No code of the bot's has run yet, so neither a failure nor this time is the bot's."""
    try:
        poller = select.poll()
        poller.register(child.stdout, select.POLLIN)
        if not poller.poll(SETUP_SECONDS * 1000):
            raise unavailable(f"bwrap did not set it up within {SETUP_SECONDS} s")
        if child.stdout.read(len(READY)) != READY:
            child.exit_status(1)
            raise unavailable((child.stderr.read() or b"").decode(errors="replace"))
    except BaseException:
        child.close()
        raise


def search_path(limits: Limits) -> str:
    tools = [f / "bin" if (f / "bin").is_dir() else f for f in mounts.toolchains(limits)]
    return os.pathsep.join([python_folder(), *map(str, tools), "/usr/local/bin:/usr/bin:/bin"])


def unavailable(cause: str) -> NoSandboxError:
    return NoSandboxError(
        f"The sandbox is not available: {cause.strip().rstrip('.') or 'bwrap failed'}.\n"
        "It needs Linux, bubblewrap 0.8 or later (`apt install bubblewrap`), and permission to "
        "create user namespaces; docs/safety.md says how to give that. "
        "To run bots that you trust without it, set `sandbox = false` in [limits], or add "
        "--no-sandbox to a command that has no league file."
    )


def inner_status(status: int | None) -> int | None:
    """bwrap reports a death by signal as a shell does."""
    return 128 - status if status is not None and 128 < status < 128 + signal.NSIG else status


def _room(scratch: int, plugin: str | None, limits: Limits) -> list[str]:
    for folder in mounts.toolchains(limits):  # or each entry that needs it would get the blame
        if not folder.stat().st_mode & stat.S_IXOTH and changes_user():
            raise BadInputError(
                f'"toolchains" in [limits] has {folder}, which is closed to the user that bots '
                "run as. Run `chmod -R o+rX` on it."
            )
    return [
        *("--dev", "/dev"),
        *("--perms", "1777", "--size", str(SHARED_MEMORY), "--tmpfs", "/dev/shm"),
        *("--perms", "1777", "--size", str(scratch), "--tmpfs", SCRATCH),
        *mounts.arguments(plugin, limits),
        *(("--ro-bind", limits.packages.folder, PACKAGES) if limits.packages else ()),
    ]


def relocate(argv: Sequence[str], folder: str | None) -> list[str]:
    """Point absolute paths into the bot's folder at where the sandbox shows it."""
    if folder is None:
        return list(argv)
    if not Path(folder).is_dir():
        raise BotFaultError("startup", f"has no folder at {folder}")
    return [
        FOLDER + arg[len(folder) :] if f"{arg}/".startswith(f"{folder}/") else arg for arg in argv
    ]


def _confine(argv: list[str], room: list[str], tasks: int, environment: dict[str, str]) -> Command:
    if not linux.HAS_PROC:
        raise unavailable("this system has no Linux /proc that lists a process's children")
    call_filter = seccomp.program()
    inner_script = INNER_SCRIPT.format(tasks=tasks - (own_processes() - 1))
    command = [
        *("/bin/sh", "-c", OUTER_SCRIPT, "sh", *_isolate(bwrap(), room, changes_user())),
        *(("--seccomp", ATTACHMENT) if call_filter else ()),
        *("--remount-ro", "/proc", "--remount-ro", "/dev", "--remount-ro", "/", "--"),
        *("/bin/sh", "-c", inner_script, "sandbox", *argv),
    ]
    return Command(command, "/", environment, call_filter or b"")


def _isolate(program: str, room: list[str], as_other_user: bool) -> list[str]:
    if not as_other_user:
        return [program, *ISOLATION, *room, "--proc", "/proc"]
    switch = other_user.switch(program, [*room, "--ro-bind", program, "/dev/bwrap"])
    return [*switch, "/dev/bwrap", *ISOLATION, "--dev-bind", "/", "/", "--proc", "/proc"]


@cache
def _works_for_other_user(program: str) -> bool:
    """The host may keep namespaces for root, or have the arena installed for root alone."""
    needed = (sys.executable, os.__file__, msgspec.__file__, __file__)
    trial = [*_isolate(program, _room(BOT_SCRATCH, None, Limits()), True), "head", "-c1", *needed]
    return not subprocess.run(trial, env={"PATH": os.defpath}, capture_output=True).returncode


def _environment(plugin: str | None, limits: Limits) -> dict[str, str]:
    """Given to bwrap itself too, since the bot can read the environment of its first process."""
    environment = {
        "PATH": search_path(limits),
        "HOME": SCRATCH,
        "TMPDIR": SCRATCH,
        "USER": "bot",
        "LANG": "C.UTF-8",
        "OMP_NUM_THREADS": "1",  # Under a CPU quota nothing is pinned, and NumPy sees every core.
    }
    for folder in mounts.toolchains(limits):
        if (folder / "settings.toml").is_file() and (folder / "toolchains").is_dir():
            environment["RUSTUP_HOME"] = str(folder)  # or rustup would look for it in HOME
    packages = [PACKAGES] if limits.packages and plugin is None else []
    if python_path := [*packages, *map(str, mounts.visible(plugin).python_path)]:
        environment["PYTHONPATH"] = os.pathsep.join(python_path)
    return environment
