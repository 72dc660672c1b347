"""How often the leaderboard's 95% intervals hold the truth.

A large real league stands for the truth. Smaller leagues are drawn from its blocks, with
replacement, and each is fitted as the leaderboard would fit it.
"""

import random

import numpy as np

from arena.rating.batch import Z_95, fit
from arena.rating.results import Results
from arena.store import Store
from benchmarks.shared import options
from benchmarks.shared.leagues import NO_HURRY, play_league

BLUNDERS = (0.0, 0.001, 0.005, 0.01, 0.02, 0.05)


def play(args):
    bots = [
        {"name": f"blunder {share}", "plugin": "greedy", "options": {"blunder": share}}
        for share in BLUNDERS
    ]
    keys = {"game": {"players": 4, "max_rounds": args.max_rounds}, "clock": NO_HURRY}
    folder = play_league(args.folder, bots, args.jobs, schedule={"blocks": args.blocks}, **keys)
    with Store.open(folder) as store:
        return list(store.blocks())


def fit_of(blocks, by_game=False):
    results = Results()
    for number, games in enumerate(blocks):
        for game in games:
            entrants, ranks = zip(*((seat.entrant, seat.rank) for seat in game.seats), strict=True)
            results.add(len(results) if by_game else number, entrants, ranks)
    return fit(results, len(BLUNDERS))


def covers(sample, truth):
    """The shares of the bots' and of the seats' intervals that hold the truth."""
    seats = [
        abs(seat.elo - true.elo) <= Z_95 * seat.error
        for seat, true in zip(sample.seats, truth.seats, strict=True)
    ]
    return np.mean(abs(sample.elo - truth.elo) <= Z_95 * sample.error), np.mean(seats)


def add_arguments(parser):
    parser.add_argument("--blocks", type=int, default=510, help="of the real league")
    parser.add_argument("--runs", type=int, default=1000, help="leagues drawn for each row")
    parser.add_argument("--sizes", type=int, nargs="+", default=[50, 200], help="their blocks")
    options.add_max_rounds(parser)
    options.add_jobs(parser)
    options.add_keep(parser)


def run(args):
    blocks = play(args)
    truth, rng = fit_of(blocks), random.Random(0)
    print("\nBlocks   Bots  Seats  Bots, if games were taken as independent")
    for size in args.sizes:
        shares = []
        for _ in range(args.runs):
            sample = rng.choices(blocks, k=size)
            naive, _ = covers(fit_of(sample, by_game=True), truth)
            shares.append((*covers(fit_of(sample), truth), naive))
        bots, seats, naive = np.mean(shares, axis=0)
        print(f"{size:6} {bots:6.1%} {seats:6.1%} {naive:6.1%}", flush=True)
