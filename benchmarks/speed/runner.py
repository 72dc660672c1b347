"""The runner against a bare pipe, the sandbox, two jobs against one, sizes, and start-up."""

import json
import os
import subprocess
import sys
import time
from contextlib import ExitStack
from statistics import mean

from arena.store import DATABASE
from benchmarks.shared.commands import arena_command, finish
from benchmarks.shared.cores import on_one_core
from benchmarks.shared.leagues import TRIVIAL_BOT, requests_in
from benchmarks.shared.options import pythons
from benchmarks.speed.four_bots import SEATS, TRIVIAL, act_lines, play

GREEDY = {"plugin": "greedy"}
BARE_TYPER = """
import typer
app = typer.Typer(add_completion=False, rich_markup_mode=None)
app.command()(lambda: None)
app()
"""


def scaled(count, size):
    return max(1, round(count * size))


def league_rates(args, bot, blocks, jobs, python):
    """Requests and games a second. A run of one block a job is subtracted, as the start-up."""
    few, games = SEATS * jobs, SEATS * scaled(blocks, args.size)
    short, start_up = play(args.folder, bot, few, args.max_rounds, jobs, python)
    long, seconds = play(args.folder, bot, few + games, args.max_rounds, jobs, python)
    seconds -= start_up
    return (requests_in(long) - requests_in(short)) / seconds, games / seconds


def bare_requests_per_second(lines, bots, seconds):
    """A blocking loop with no game and no clock. Each request goes to its seat's bot."""
    command = [sys.executable, TRIVIAL_BOT / "bot.py"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    with on_one_core(), ExitStack() as stack:
        ends = []
        for _ in range(bots):
            bot = stack.enter_context(subprocess.Popen(command, **pipes))
            ends.append((bot.stdin.fileno(), bot.stdout.fileno()))
            bot.stdin.write(b'{"type": "hello"}\n')
            read_line(bot.stdout.fileno())
        script = [(*ends[json.loads(line)["view"]["seat"] % bots], line) for line in lines]
        requests, start = 0, time.perf_counter()
        while time.perf_counter() - start < seconds:
            for send, receive, line in script:
                os.write(send, line)
                read_line(receive)
            requests += len(lines)
        return requests / (time.perf_counter() - start)


def read_line(descriptor):
    while not os.read(descriptor, 4096).endswith(b"\n"):
        pass


def pipe_rates(args):
    """Requests a second in each round: bare with one bot, bare with four, then each install's."""
    lines = act_lines(play(args.folder, TRIVIAL, SEATS, args.max_rounds)[0], SEATS)
    samples = [
        [bare_requests_per_second(lines, bots, 1.5 * args.size) for bots in (1, SEATS)]
        + [league_rates(args, TRIVIAL, 10, 1, python)[0] for python in pythons(args)]
        for _ in range(args.rounds)
    ]
    return list(zip(*samples, strict=True))


def sandbox_cost(args, python):
    """The milliseconds of a game outside its moves, and the microseconds of a move.

    Three leagues of `random` plugins give them: one block of one-round games, more blocks of
    them, and as many blocks of whole games.
    """

    def timed(games, max_rounds):
        bot, limits = {"plugin": "random"}, {"sandbox": True}
        out, seconds = play(args.folder, bot, games, max_rounds, python=python, limits=limits)
        return seconds, requests_in(out)

    games = SEATS * scaled(4, args.size)
    few_seconds, few_moves = timed(SEATS, 1)
    short_seconds, short_moves = timed(SEATS + games, 1)
    long_seconds, long_moves = timed(SEATS + games, max(2, args.max_rounds))
    move = (long_seconds - short_seconds) / (long_moves - short_moves)
    start = (short_seconds - few_seconds - move * (short_moves - few_moves)) / games
    return 1e3 * start, 1e6 * move


def sandbox_costs(args):
    """For each install, the starts and the moves of all rounds."""
    samples = [[sandbox_cost(args, python) for python in pythons(args)] for _ in range(args.rounds)]
    return [list(zip(*install, strict=True)) for install in zip(*samples, strict=True)]


def games_per_minute(args):
    """Of four greedy bots in each round: with one job, then each install's with two."""
    runs = [(1, sys.executable), *((2, python) for python in pythons(args))]
    samples = [
        [60 * league_rates(args, GREEDY, 25 * jobs, jobs, python)[1] for jobs, python in runs]
        for _ in range(args.rounds)
    ]
    return list(zip(*samples, strict=True))


def sizes(args):
    """In bytes, between greedy bots: the mean `act`, and the database for each game."""
    games = SEATS * scaled(50, args.size)
    folder, _ = play(args.folder, GREEDY, games, args.max_rounds, jobs=2)
    return mean(map(len, act_lines(folder, 20))), (folder / DATABASE).stat().st_size / games


def help_milliseconds(args):
    """Of `arena --help`, and of a bare typer program's, with plain help as ours has."""
    commands = [arena_command(), [sys.executable, "-P", "-c", BARE_TYPER]]
    samples = [
        [1000 * finish(*command, "--help").seconds for command in commands]
        for _ in range(3 * args.rounds)
    ]
    return list(zip(*samples, strict=True))
