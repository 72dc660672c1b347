"""Rates the anchors in one variant, and prints the scale as `arena/rating/scales.py` holds it.

At two seats each rung meets the next two. At four, every four neighbours share a table. The top
rung is slow, so a quicker bot of about its strength stands below it, and links it to the others.
A rung's error is that of its distance from the mean of the two rungs on either side.
"""

import json
from functools import cache

import numpy as np

from arena.engine import Game
from arena.protocol.seeds import derive
from arena.rating import batch
from arena.rating.results import Results
from arena.schedule.seating import rotations
from arena.sdk import play
from arena_bots.anchor import RUNGS, Rung, RungBot
from benchmarks.shared import options
from benchmarks.shared.cores import process_pool
from benchmarks.shared.leagues import BOARDS

NEIGHBOURS = 2
MANY_ROLLOUTS = 10
FLAT_PRIOR_ELO = 20_000  # the usual prior would shrink a ladder this long

LINK = Rung(0, iterations=18)
LADDER = (*RUNGS[:-1], LINK, RUNGS[-1])

bot_of = cache(RungBot)


def add_arguments(parser):
    parser.add_argument("--board", choices=BOARDS, default="base")
    parser.add_argument("--players", type=int, choices=(2, 4), default=2)
    parser.add_argument("--blocks", type=int, default=200, help="for each table")
    parser.add_argument("--slow-blocks", type=int, default=100, help="if it has many rollouts")
    parser.add_argument("--rungs", type=int, default=len(LADDER), help="so many of the lowest")
    options.add_jobs(parser)
    options.add_keep(parser)


def tables(players, rungs):
    if players == 2:
        pairs = [(low, low + step) for step in (1, 2) for low in range(1, rungs + 1 - step)]
        return [pair for pair in pairs if pair != (len(LADDER) - 2, len(LADDER))]
    return [tuple(range(low, low + players)) for low in range(1, rungs + 2 - players)]


def play_block(board, table, seed):
    """For each game: the places in `table` by seat, and the ranks."""
    game = Game(players=len(table), expansions=BOARDS[board])
    bots = [bot_of(LADDER[rung - 1]) for rung in table]
    return [
        (seats, play([bots[place] for place in seats], game, seed=int(seed, 16)).ranks())
        for seats in rotations(seed, range(len(table)))
    ]


def blocks_of(table, args, pool):
    rungs = [LADDER[rung - 1] for rung in table]
    wanted = (
        args.slow_blocks if any((r.iterations or 0) > MANY_ROLLOUTS for r in rungs) else args.blocks
    )
    wanted *= 3 if 1 in table else 1  # the lowest rung sits at the fewest tables
    name = "_".join([args.board, *(f"{r.blunder}-{r.iterations or 0}" for r in rungs)])
    with (args.folder / f"{name}.jsonl").open("a+", buffering=1) as kept:
        kept.seek(0)
        blocks = [json.loads(line) for line in kept][:wanted]
        seeds = [derive(name, block) for block in range(len(blocks), wanted)]
        for block in pool.map(play_block, [args.board] * wanted, [table] * wanted, seeds):
            print(json.dumps(block), file=kept)
            blocks.append(block)
    return blocks


def fit_anchors(args):
    results = Results()
    with process_pool(args.jobs) as pool:
        played = [
            (t, b) for t in tables(args.players, args.rungs) for b in blocks_of(t, args, pool)
        ]
    for number, (table, block) in enumerate(played):
        for seats, ranks in block:
            results.add(number, [table[place] - 1 for place in seats], ranks)
    return batch.fit(results, args.rungs, prior_elo=FLAT_PRIOR_ELO), len(results)


def local_errors(covariance):
    apart = np.abs(np.subtract.outer(*[np.arange(len(covariance))] * 2))
    near = (apart > 0) & (apart <= NEIGHBOURS)
    contrasts = np.eye(len(covariance)) - near / near.sum(axis=1, keepdims=True)
    return np.sqrt((contrasts @ covariance @ contrasts.T).diagonal())


def run(args):
    fit, games = fit_anchors(args)
    kept = [place for place in range(args.rungs) if LADDER[place] != LINK]
    ratings = fit.elo[kept] - fit.elo[0]
    margins = batch.Z_95 * local_errors(fit.covariance[np.ix_(kept, kept)])
    print("ratings:", " ".join(f"{elo:.0f}" for elo in ratings))
    print("margins:", " ".join(f"{margin:.0f}" for margin in margins))
    length = f"{ratings[-1]:.0f} ± {batch.Z_95 * fit.error_of_gap(0, args.rungs - 1):.0f}"
    print(f"{games:,} games. From end to end: {length}. Widest step: {np.diff(ratings).max():.0f}.")
