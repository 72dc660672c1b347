"""The host's failures are never a bot's."""

import errno
import os
import resource
import shutil
import subprocess
import sys
import time
from types import SimpleNamespace

import psutil
import pytest
from msgspec.structs import replace
from scripted_games import FREE, PATIENT, blamed, block, play_game

from arena.entrants.build.command import build
from arena.errors import ArenaError
from arena.process import host_checks, linux, spawn
from arena.referee.bot_process import BotProcess
from arena.referee.preflight import handshake
from arena.referee.referee import Referee


def host_failure(match):
    return pytest.raises(ArenaError, match=f"no bot is to blame.*{match}")


@pytest.mark.parametrize("spare", [0, 3, 7, 11])
@pytest.mark.slow
def test_running_out_of_descriptors(scripted, spare):
    job = block(scripted(), scripted())
    before = psutil.Process().num_fds()
    original = resource.getrlimit(resource.RLIMIT_NOFILE)
    with open(os.devnull) as lowest_free:  # noqa: PTH123
        limit = lowest_free.fileno() + spare
    resource.setrlimit(resource.RLIMIT_NOFILE, (limit, original[1]))
    try:
        with host_failure("Too many open files"), Referee() as referee:
            referee.play_block(job)
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, original)
    assert psutil.Process().num_fds() <= before


def test_the_referee_cannot_fork(scripted, monkeypatch):
    def refuse(*args, **kwargs):
        raise OSError(errno.ENOMEM, "Cannot allocate memory")

    monkeypatch.setattr(subprocess, "Popen", refuse)
    with host_failure("Cannot allocate memory"):
        play_game(scripted(), scripted())


SUPERVISOR_THAT_CANNOT_FORK = """
import errno, os, runpy, sys
def refuse(): raise OSError(errno.EAGAIN, "")
os.fork = refuse
runpy.run_module("arena.process.supervisor", run_name="__main__")
"""


@pytest.mark.slow
def test_the_supervisor_cannot_fork(scripted, monkeypatch):
    monkeypatch.setattr(
        spawn, "SUPERVISOR", (sys.executable, "-P", "-c", SUPERVISOR_THAT_CANNOT_FORK)
    )
    with host_failure("cannot start a process"):
        play_game(scripted(), scripted())


@pytest.mark.slow
def test_the_supervisor_is_killed(scripted, tmp_path):
    with BotProcess(
        scripted(hello="note('supervisor', os.getppid()); ready()"), PATIENT, FREE
    ) as bot:
        bot.handshake()
        psutil.Process(int((tmp_path / "supervisor").read_text())).kill()
        with host_failure("signal 9"):
            bot.ask(b'{"type":"no answer"}\n', 20)


@pytest.fixture
def full_disk(monkeypatch):
    disk = SimpleNamespace(f_blocks=1000, f_bavail=0, f_flag=0)
    monkeypatch.setattr(os, "statvfs", lambda path: disk)


@pytest.mark.slow
@pytest.mark.usefixtures("full_disk")
def test_a_bot_crashes_on_a_full_disk(scripted):
    with host_failure("disk .* is full"):
        play_game(scripted(act="raise OSError(28, 'No space left on device')"), scripted())


@pytest.mark.slow
@pytest.mark.usefixtures("full_disk")
def test_a_build_fails_on_a_full_disk(tmp_path):
    with host_failure("disk .* is full"):
        build("mine", ["false"], tmp_path, FREE)


@pytest.mark.slow
def test_a_build_fails_for_want_of_quota_or_inodes(tmp_path, monkeypatch):
    def refuse(dir):
        raise OSError(errno.EDQUOT, "Disk quota exceeded")

    monkeypatch.setattr(host_checks.tempfile, "TemporaryFile", refuse)
    with host_failure("over quota"):
        build("mine", ["false"], tmp_path, FREE)


@pytest.mark.skipif(not hasattr(os, "ST_NOEXEC"), reason="only Linux tells")
@pytest.mark.slow
@pytest.mark.parametrize("delay", [0, 0.3], ids=["heard at once", "heard late"])
def test_the_disk_is_mounted_noexec(scripted, limits, monkeypatch, tmp_path, delay):
    hear = spawn.Child._hear
    monkeypatch.setattr(spawn.Child, "_hear", lambda *args: time.sleep(delay) or hear(*args))
    disk = SimpleNamespace(
        f_frsize=4096, f_blocks=2**24, f_bfree=2**24, f_bavail=2**24, f_flag=os.ST_NOEXEC
    )
    monkeypatch.setattr(os, "statvfs", lambda path: disk)
    with host_failure("mounted noexec"):
        handshake(replace(scripted(), command=("./scripted_bot.py",)), PATIENT, limits)
    with host_failure("mounted noexec"):
        build("mine", ["./scripted_bot.py"], tmp_path, limits)


def test_a_bots_folder_vanishes_during_the_run(scripted, limits, tmp_path):
    job = block(scripted(), scripted(), limits=limits)
    shutil.rmtree(tmp_path)
    with host_failure("has gone"), Referee() as referee:
        referee.play_block(job)


@pytest.mark.slow
def test_the_arenas_python_breaks_during_the_run(scripted, monkeypatch, tmp_path):
    (tmp_path / "msgspec.py").write_text("raise ImportError('half upgraded')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with host_failure("(?s:own Python.*half upgraded)"):
        play_game(scripted(load="import msgspec"), scripted())


@pytest.mark.slow
def test_a_bot_runs_into_the_arenas_own_ulimit(scripted, monkeypatch):
    monkeypatch.setattr(resource, "getrlimit", lambda kind: (1, 1))
    limited = scripted(load="import resource; resource.setrlimit(0, (1, 1))", act="burn(9)")
    with host_failure("ulimit -t"):
        play_game(limited, scripted())


@pytest.mark.slow
def test_the_kernel_kills_a_bot_for_want_of_memory(scripted, limits, monkeypatch):
    victim = scripted(act="os.kill(os.getpid(), signal.SIGKILL)")
    capped = replace(limits, memory_bytes=2**29)
    monkeypatch.setattr(linux, "out_of_memory_kills", lambda: 0)
    assert blamed(play_game(victim, scripted(), limits=capped)) == [(0, "crash")]
    monkeypatch.setattr(linux, "out_of_memory_kills", iter(range(99)).__next__)
    with host_failure("within its cap"):
        play_game(victim, scripted(), limits=capped)
    assert blamed(play_game(victim, scripted())) == [(0, "memory")]
