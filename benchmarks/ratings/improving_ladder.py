"""How many clear pairs the default order and the Elo fit get wrong, on an improving ladder.

Before each run some teams replace their bot with a stronger version. The schedule is the real
adaptive one, and games are drawn from the Plackett-Luce model, which is the Elo fit's own.
Pairs of current versions are counted after every run.
"""

import itertools
import random
from collections import Counter

from arena.standings.updater import read_standings
from arena.store import Store
from benchmarks.shared.league_simulation import Simulation, normal_field
from benchmarks.shared.made_up_league import made_up_game, write_league

CLEAR_ELO = 60
MOST_AGAINST_THE_FIT = 1.2


def nights(args, seed):
    """The ladder after each run, with the blocks of that run."""
    rng = random.Random(f"teams {seed}")
    ladder = Simulation(normal_field(args.teams, 150, seed), "adaptive", args.players, seed)
    for _ in range(args.runs):
        games = sum(map(len, ladder.tables))
        ladder.play(args.blocks)
        yield ladder, list(ladder.stored_blocks(games))
        improved = [bot for bot in ladder.stage.field if rng.random() < args.share]
        ladder.join(
            [ladder.elos[bot] + rng.expovariate(1 / args.gain) for bot in improved], improved
        )


def as_stored(game):
    return made_up_game([str(s.entrant) for s in game.seats], [s.rank for s in game.seats])


def count_pairs(args, seed):
    """Clear pairs, and those that each order reverses."""
    pairs, folder = Counter(), args.folder / str(seed)
    for ladder, blocks in nights(args, seed):
        bots = [str(bot) for bot in range(len(ladder.elos))]
        gone = {bot: ("removed",) for bot in bots if int(bot) not in ladder.stage.field}
        write_league(folder, bots, [map(as_stored, block) for block in blocks], gone)
        with Store.open(folder) as store:
            table = read_standings(store).ranked
        for order, rows in (("trueskill", table), ("elo", sorted(table, key=lambda bot: -bot.elo))):
            elos = [ladder.elos[int(bot.name)] for bot in rows]
            gaps = [high - low for high, low in itertools.combinations(elos, 2)]
            pairs[order] += sum(gap <= -CLEAR_ELO for gap in gaps)
        pairs["clear"] += sum(abs(gap) >= CLEAR_ELO for gap in gaps)
    return pairs


def add_arguments(parser):
    parser.add_argument("--teams", type=int, default=20)
    parser.add_argument("--players", type=int, default=4)
    parser.add_argument("--runs", type=int, default=10)
    parser.add_argument("--blocks", type=int, default=100, help="in a run")
    parser.add_argument("--share", type=float, default=0.25, help="of teams that improve each time")
    parser.add_argument("--gain", type=float, default=60, help="their mean gain, in Elo")
    parser.add_argument("--seeds", type=int, default=40)


def run(args):
    pairs = sum((count_pairs(args, seed) for seed in range(args.seeds)), Counter())
    for order in ("trueskill", "elo"):
        share = pairs[order] / pairs["clear"]
        print(f"{order:>9} misorders {pairs[order]:,} of {pairs['clear']:,} pairs: {share:.2%}")
    return pairs["trueskill"] <= MOST_AGAINST_THE_FIT * pairs["elo"]
