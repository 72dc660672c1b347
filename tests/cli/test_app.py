import errno
import os
import subprocess
import sys

import pytest
from league_project import arena
from typer.testing import CliRunner

from arena.cli.app import build_app
from arena.engine import COMPILED
from arena.errors import ArenaError, BadInputError, BrokenBotError


@pytest.mark.parametrize(
    ("failure", "code", "message"),
    [
        (ArenaError("host"), 1, "host\n"),
        (BadInputError("[game] \x1b[2J"), 2, "[game] \\x1b[2J\n"),
        (BrokenBotError("bot"), 5, "bot\n"),
        (KeyboardInterrupt(), 130, "Interrupted.\n"),
        (OSError(errno.ENOSPC, "No space left", "out/x"), 1, "out/x: No space left\n"),
    ],
)
def test_a_failure_becomes_a_message_and_an_exit_code(failure, code, message):
    app = build_app()

    @app.command()
    def fail():
        raise failure

    result = CliRunner().invoke(app, ["fail"])
    assert (result.exit_code, result.stdout, result.stderr) == (code, "", message)


@pytest.mark.parametrize(
    "arguments", [["dance"], ["run", "--jobs", "0"], ["run", "nowhere.toml"], ["verify", "nowhere"]]
)
def test_bad_usage_exits_2(arguments):
    assert arena(*arguments).exit_code == 2


def test_the_version_names_the_engines_build():
    assert ("compiled" if COMPILED else "pure Python") in arena("--version").stdout


@pytest.mark.slow
def test_help_loads_nothing_heavy():
    command = [sys.executable, "-P", "-X", "importtime", "-m", "arena", "--help"]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    loaded = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert "typer" in loaded
    assert not loaded & {"numpy", "msgspec", "rich", "sqlite3", "arena.engine", "distributed"}


@pytest.mark.slow
def test_a_reader_that_has_gone_is_no_error():
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-P", "-m", "arena", "bots"]
    result = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (result.returncode, result.stderr) == (0, b"")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("words", "code"),
    [
        ("gate bad random", 5),
        ("check bad", 5),
        ("run league.toml", 0),
        ("vectors --games 1000000", 0),
    ],
)
def test_a_closed_pipe_changes_no_outcome(project, words, code):
    project.folder("bad", command=["false"])
    project.write()
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-P", "-m", "arena", *words.split()]
    done = subprocess.run(command, stdout=writing, stderr=writing, cwd=project.root, timeout=120)
    os.close(writing)
    assert done.returncode == code
    assert project.stored_blocks() == (3 if words.startswith("run") else 0)


CTRL_C_IN_A_FINALISER = """
import signal, time
from arena.cli import main
from arena.cli.commands import bots as command

class Finalised:
    def __del__(self):
        signal.raise_signal(signal.SIGINT)

def bots():
    Finalised()
    time.sleep(30)

command.bots = bots
main()
"""


@pytest.mark.slow
def test_a_ctrl_c_that_lands_in_a_finaliser_is_not_lost():
    command = [sys.executable, "-P", "-c", CTRL_C_IN_A_FINALISER, "bots"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (130, "Interrupted.\n")
