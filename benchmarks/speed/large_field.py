"""Thousands of entrants: the leaderboard, and `run` and `plan` as far as their first games."""

import json
import random
import shutil
import sys
import tempfile
from pathlib import Path

from arena.rating.settings import RatingSettings
from benchmarks.shared import options
from benchmarks.shared.commands import arena
from benchmarks.shared.figures import begin_table, compare
from benchmarks.shared.leagues import TRIVIAL_BOT, league_file
from benchmarks.shared.made_up_league import drawn_blocks, write_league
from benchmarks.speed.four_bots import SEATS

PASSES = 2  # so there are twice as many games as entrants
ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1"}  # idle ones spin, which is CPU time


def stored_league(scratch, entrants):
    rng = random.Random(1)
    elos = {f"bot{number}": rng.gauss(0, 150) for number in range(entrants)}
    seated = [name for _ in range(PASSES) for name in rng.sample(list(elos), entrants)]
    tables = (seated[first : first + SEATS] for first in range(0, len(seated), SEATS))
    blocks = (
        block
        for number, table in enumerate(tables)
        for block in drawn_blocks({name: elos[name] for name in table}, 1, seed=number)
    )
    rating = RatingSettings(order="score")  # the one that every baseline has
    return write_league(Path(tempfile.mkdtemp(dir=scratch)), elos, blocks, rating=rating)


def leaderboard(python, folder):
    """The command with no game rated yet, and with all rated."""
    command = ("leaderboard", folder, "--format", "json")
    shutil.rmtree(folder / "cache", ignore_errors=True)
    cold = arena(*command, python=python, env=ONE_THREAD)
    (folder / "cache/standings-trueskill").unlink()
    return cold, arena(*command, python=python, env=ONE_THREAD)


def field_file(scratch, entrants, distinct):
    """A league of one short block among hand-ins: all with the same code, or each with its own."""
    root = Path(tempfile.mkdtemp(dir=scratch))
    for number in range(entrants):
        folder = shutil.copytree(TRIVIAL_BOT, root / f"entries/bot{number}")
        with (folder / "bot.py").open("a") as code:
            code.write(f"# {number}\n" * distinct)
    schedule = {"format": "sampled", "blocks": 1}
    return league_file(root, [{"path": "entries/*"}], game={"max_rounds": 1}, schedule=schedule)


def first_games(python, command, league):
    shutil.rmtree(league.with_name("out"), ignore_errors=True)
    return arena(command, league, python=python, env=ONE_THREAD)


def cost_rows(measure, runs):
    """A run has a finished command for each install."""
    for what, name in (("CPU time, s", "cpu_seconds"), ("peak, MB", "megabytes")):
        sides = ([getattr(done, name) for done in side] for side in zip(*runs, strict=True))
        compare(f"{measure}: {what}", ".1f", *sides)


def leaderboard_rows(args):
    folder, pythons = stored_league(args.folder, args.entrants), options.pythons(args)
    runs = [[leaderboard(python, folder) for python in pythons] for _ in range(args.rounds)]
    cold, warm = ([[pair[index] for pair in run] for run in runs] for index in (0, 1))
    ours, *baseline = (json.loads(done.stdout)["bots"] for done in cold[0])
    for theirs in baseline:
        if not all(old.items() <= new.items() for new, old in zip(ours, theirs, strict=True)):
            sys.exit("The standings differ from the baseline's.")
    cost_rows(f"`leaderboard`, {args.entrants:,} entrants, no game rated yet", cold)
    cost_rows(f"`leaderboard`, {args.entrants:,} entrants, games rated", warm)


def first_game_rows(args):
    for kind, distinct in (("copies of one bot", False), ("different bots", True)):
        league = field_file(args.folder, args.entrants, distinct)
        for command in ("run", "plan"):
            runs = [
                [first_games(python, command, league) for python in options.pythons(args)]
                for _ in range(args.rounds)
            ]
            cost_rows(f"`{command}`, {args.entrants:,} {kind}", runs)


MEASURES = {"leaderboard": leaderboard_rows, "first-games": first_game_rows}


def add_arguments(parser):
    parser.add_argument("measure", choices=MEASURES)
    parser.add_argument("--entrants", type=int, default=3000, help="a multiple of 4")
    options.add_rounds(parser, 3)
    options.add_baseline(parser)


def run(args):
    begin_table()
    MEASURES[args.measure](args)
