"""Runs the `arena` command of this install or of another, and says what it cost."""

import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from typing import NamedTuple


class Finished(NamedTuple):
    code: int
    stdout: str
    stderr: str
    seconds: float
    cpu_seconds: float  # with its children's
    megabytes: float  # the largest process's peak


def arena_command(*arguments, python=sys.executable):
    return [python, "-P", "-m", "arena", *map(str, arguments)]


def execute(command, env):
    with tempfile.TemporaryFile("w+") as stdout, tempfile.TemporaryFile("w+") as stderr:
        began = time.perf_counter()
        with subprocess.Popen(command, stdout=stdout, stderr=stderr, env=env) as process:
            _, status, usage = os.wait4(process.pid, 0)
            process.returncode = os.waitstatus_to_exitcode(status)
        seconds, cpu = time.perf_counter() - began, usage.ru_utime + usage.ru_stime
        stdout.seek(0)
        stderr.seek(0)
        output = stdout.read(), stderr.read()
    return Finished(process.returncode, *output, seconds, cpu, usage.ru_maxrss / 1e3)


def finish(*command, env=None, codes=(0,)):
    """Any other exit code ends the benchmark, with the command's messages."""
    words = list(map(str, command))
    done = execute(words, env and os.environ | env)
    if done.code not in codes:
        sys.exit(f"{' '.join(words)} exited with {done.code}:\n{done.stdout}{done.stderr}")
    return done


def arena(*arguments, python=sys.executable, **options):
    return finish(*arena_command(*arguments, python=python), **options)


@contextmanager
def watching(results, *arguments):
    """The address that `arena watch` prints."""
    command = arena_command("watch", results, *arguments, "--no-open")
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process.stdout.readline().strip()
        finally:
            process.terminate()


def games_in(results):
    """The rows of `arena games`."""
    return list(map(json.loads, arena("games", results, "--format", "jsonl").stdout.splitlines()))


def leaderboard_of(results):
    return json.loads(arena("leaderboard", results, "--format", "json").stdout)["bots"]
