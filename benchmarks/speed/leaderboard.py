"""`arena leaderboard` on many made-up games. A baseline orders the same games by score."""

import shutil

from arena.rating.settings import RatingSettings
from benchmarks.shared import options
from benchmarks.shared.commands import arena
from benchmarks.shared.figures import begin_table, compare
from benchmarks.shared.league_simulation import normal_field
from benchmarks.shared.made_up_league import drawn_blocks, write_league
from benchmarks.speed.four_bots import SEATS
from benchmarks.speed.large_field import ONE_THREAD

STATES = {"no game rated yet": "*", "games rated": "standings-*", "standings cached": "nothing"}


def cpu_seconds(python, folder):
    """In each state: with those files taken from the cache."""
    for pattern in STATES.values():
        for file in folder.glob(f"cache/{pattern}"):
            file.unlink()
        yield arena("leaderboard", folder, python=python, env=ONE_THREAD).cpu_seconds


def add_arguments(parser):
    parser.add_argument("--games", type=int, default=100_000)
    parser.add_argument("--bots", type=int, default=40)
    options.add_rounds(parser, 3)
    options.add_baseline(parser)


def run(args):
    elos = {f"bot{bot}": elo for bot, elo in enumerate(normal_field(args.bots, 150, 0))}
    ours = write_league(args.folder / "ours", elos, drawn_blocks(elos, args.games // SEATS))
    theirs = shutil.copytree(ours, args.folder / "theirs")
    write_league(theirs, elos, [], rating=RatingSettings(order="score"))
    sides = list(zip(options.pythons(args), (ours, theirs), strict=False))
    rounds = [[list(cpu_seconds(*side)) for side in sides] for _ in range(args.rounds)]
    begin_table()
    for index, state in enumerate(STATES):
        series = ([run[side][index] for run in rounds] for side in range(len(sides)))
        compare(f"{args.games:,} games, {state}: CPU time, s", ".2f", *series)
