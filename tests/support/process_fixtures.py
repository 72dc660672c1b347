"""Fixtures for tests that start bots, for every folder of tests."""

import os
import shlex
import shutil
import subprocess
import sys
from contextlib import suppress
from functools import partial

import psutil
import pytest
from msgspec import json
from scripted_games import CONFINED, FREE, make_scripted_bot, survivors

from arena.protocol.records import BlockRecord

RUNNER = """
import sys
from msgspec import json
from arena.protocol.jobs import BlockJob
from arena.referee.referee import Referee
from arena.process import linux

linux.pin_to_core(linux.usable_cores()[-1])  # as a league's worker does
job = json.decode(sys.stdin.read(), type=BlockJob)
with Referee() as referee:
    sys.stdout.buffer.write(json.encode(referee.play_block(job)))
"""


@pytest.fixture
def scripted(tmp_path):
    """Makes scripted bots in `tmp_path`, and fails the test if one outlives it."""
    yield partial(make_scripted_bot, tmp_path)
    left = survivors(tmp_path)
    for process in left:
        with suppress(psutil.Error):
            process.kill()
    assert not left


@pytest.fixture
def confined(tmp_path):
    if not shutil.which("bwrap"):
        pytest.skip("needs bubblewrap")
    tmp_path.chmod(0o755)  # for a bot that runs there as another user, and is not prepared first
    return CONFINED


@pytest.fixture(scope="module")
def quick_compilers(tmp_path_factory):
    """C and C++ are built unoptimised, in half the time. The sandbox has its own PATH."""
    folder = tmp_path_factory.mktemp("compilers")
    for name in ("cc", "g++"):
        if real := shutil.which(name):
            (folder / name).write_text(f'#!/bin/sh\nexec {shlex.quote(real)} "$@" -O0\n')
            (folder / name).chmod(0o755)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PATH", str(folder), prepend=os.pathsep)
        yield


@pytest.fixture(params=["free", "confined"])
def limits(request):
    return FREE if request.param == "free" else request.getfixturevalue("confined")


class Runner(subprocess.Popen):
    """A referee in a process of its own, which a test can stop or kill."""

    def __init__(self, job):
        command = [sys.executable, "-P", "-c", RUNNER]
        pipe = subprocess.PIPE
        super().__init__(command, stdin=pipe, stdout=pipe, start_new_session=True)
        with self.stdin:
            self.stdin.write(json.encode(job))

    def game(self):
        return json.decode(self.stdout.read(), type=BlockRecord).games[0]


@pytest.fixture
def runner():
    started = []

    def start(job):
        started.append(Runner(job))
        return started[-1]

    yield start
    for process in started:
        with process:
            process.kill()
