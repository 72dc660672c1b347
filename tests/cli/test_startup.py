"""Odd hosts and odd environments."""

import os
import shutil
import subprocess
import sys

import pytest
from league_project import Project

pytestmark = pytest.mark.slow

ARENA = [sys.executable, "-P", "-m", "arena"]


def run(*command, **environment):
    return subprocess.run(command, capture_output=True, env=os.environ | environment)


def test_a_league_plays_with_every_standard_stream_closed(project):
    project.write(schedule={"blocks": 1})
    closed = ["sh", "-c", 'exec "$@" <&- >&- 2>&-', "sh", *ARENA]
    assert run(*closed, "run", project.file).returncode == 0
    assert (len(project.games()), project.faults()) == (2, [])
    assert run(*closed, "run", "nowhere.toml").returncode == 2


def test_the_site_is_written_under_jupyters_backend(project, fake_executor, tmp_path):
    project.write(schedule={"blocks": 1}).run()
    command = [*ARENA, "site", project.out, "--out", tmp_path / "site", "--replays", "0"]
    done = run(*command, MPLBACKEND="inline")
    assert done.returncode == 0, done.stderr


def test_windows_gets_one_line_that_points_to_wsl():
    windows = (
        "import signal, sys; del signal.SIGHUP, signal.SIGKILL, signal.SIGCHLD\n"
        "sys.modules['fcntl'] = sys.modules['resource'] = None\n"
        "from arena.cli import main; main()"
    )
    done = run(sys.executable, "-Pc", windows, "--version")
    (line,) = done.stderr.splitlines()
    assert (done.returncode, b"WSL" in line) == (1, True)


def test_trueskill_is_compiled_without_a_warning(tmp_path):
    rate = "from arena.rating import online, settings; online._trueskill(settings.RatingSettings())"
    uncached = f"import sys; sys.pycache_prefix = {str(tmp_path)!r}; "
    script = rate.replace("; ", f"; {uncached}")
    assert run(sys.executable, "-PBW", "always", "-c", script).stderr == b""


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
@pytest.mark.parametrize("sandbox", [False, True])
def test_paths_need_not_be_utf8(tmp_path, sandbox):
    if sandbox and not shutil.which("bwrap"):
        pytest.skip("needs bubblewrap")
    project = Project(tmp_path / os.fsdecode(b"caf\xe9"))
    project.folder(os.fsdecode(b"entries/M\xfcller"))
    project.folder("entries/plain")
    project.folder(os.fsdecode(b"entries/\xff"), command=["./missing"])
    project.write([{"path": "entries/*"}], limits={"sandbox": sandbox}, schedule={"blocks": 1})
    done = run(*ARENA, "run", project.file, "--exclude-broken")
    assert done.returncode == 0, done.stderr
    assert (len(project.games()), project.faults()) == (2, [])


# Every Python of the run loads it, the supervisors too.
LIKE_MACOS = """
import fcntl, os, sys, termios, types
from arena.process import linux

for name in ("sched_getaffinity", "sched_setaffinity", "pidfd_open", "ST_NOEXEC", "memfd_create"):
    vars(os).pop(name, None)
linux.sys = types.SimpleNamespace(platform="darwin")
linux.IS_LINUX = linux.HAS_PROC = False
linux._read, linux._threads = lambda path: b"", lambda pid: []

def ioctl(descriptor, request, *rest, real=fcntl.ioctl):
    writes = request == termios.FIONREAD and fcntl.fcntl(descriptor, fcntl.F_GETFL) & os.O_WRONLY
    return bytes(4) if writes else real(descriptor, request, *rest)

fcntl.ioctl = ioctl
"""
SITE_CUSTOMIZE = """
import sys
if "bot.py" not in sys.orig_argv:
    import arena
    referee = sys.modules["arena.referee"] = type(sys)("arena.referee")
    referee.__path__ = [arena.__path__[0] + "/referee"]
    import like_macos
    del sys.modules["arena.referee"]
    import arena.process.spawn
    arena.process.linux = like_macos.linux
    arena.process.spawn.SUPERVISOR = (sys.executable, "-P", "-m", "arena.process.supervisor")
"""
EXITS_AFTER_EACH_GAME = """
import json, sys, time
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "hello":
        print('{"type": "ready"}', flush=True)
    elif message["type"] == "act":
        print(json.dumps({"id": message["id"], "action": message["legal"][0]}), flush=True)
    elif message["type"] == "end":
        sys.exit(3)
"""


def test_a_league_plays_with_every_linux_only_call_switched_off(project, tmp_path):
    (tmp_path / "site").mkdir()
    (tmp_path / "site/like_macos.py").write_text(LIKE_MACOS)
    (tmp_path / "site/sitecustomize.py").write_text(SITE_CUSTOMIZE)
    (project.folder("leaver") / "bot.py").write_text(EXITS_AFTER_EACH_GAME)
    project.write(["a", {"path": "leaver"}], schedule={"blocks": 1}, limits={"memory": "1GB"})
    done = run(*ARENA, "run", project.file, "--jobs", "1", PYTHONPATH=str(tmp_path / "site"))
    assert (done.returncode, b"sitecustomize" in done.stderr) == (0, False), done.stderr
    assert (len(project.games()), project.faults()) == (2, [])
