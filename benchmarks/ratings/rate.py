"""What a rating from `arena rate` is worth.

coverage  Simulated bots, spread evenly over the scale: how often the interval holds the truth.
forecast  Rates bots of several kinds, then plays those within 300 Elo against each other.
"""

import json
import math
import random
from itertools import combinations
from pathlib import Path
from statistics import fmean

from arena.rating.scales import SCALES
from arena.store import Store
from benchmarks.shared import options
from benchmarks.shared.commands import arena, leaderboard_of
from benchmarks.shared.figures import with_spread
from benchmarks.shared.simulated_ratings import simulate_rating

NEAR_ELO = 300
NO_HURRY = ("--move", "60s")
POLICY = Path(__file__).parents[2] / "docs/examples/rl/policy"
STARTERS = {
    "starter": ["--lang", "python"],
    "search": ["--lang", "python", "--search"],
    "cpp-search": ["--lang", "cpp", "--search"],
}
BOTS = [
    "starter",
    "search:width=1,depth=1",
    "cpp-search:width=1,depth=2",
    "cpp-search:width=2,depth=3",
    "cpp-search:width=4,depth=4",
    "greedy:ruby=2000",
    "greedy:lira=500",
    "greedy:extension=0,first_mosque_tile=0",
    "mcts:iterations=1",
    "policy",
]


def add_arguments(parser):
    parser.add_argument("measure", choices=["coverage", "forecast"])
    parser.add_argument("--precision", type=float, default=40)
    parser.add_argument("--scale", choices=SCALES, default="base-2p-v1", help="of coverage")
    parser.add_argument("--runs", type=int, default=1000, help="of coverage")
    parser.add_argument("--slope", type=float, default=1, help="of coverage: less is more erratic")
    parser.add_argument("--bots", nargs="+", default=BOTS, help="of forecast")
    parser.add_argument("--games", type=int, default=300, help="of each match of forecast")
    options.add_jobs(parser)
    options.add_keep(parser)


def coverage(args):
    scale, rng = SCALES[args.scale], random.Random(0)
    held, games, margins = [], [], []
    for _ in range(args.runs):
        truth = rng.uniform(0, scale.anchors[len(scale.anchors)].elo)
        placement = simulate_rating(scale, truth, args.precision, rng, args.slope)
        held.append(abs(placement.latest.elo - truth) <= placement.latest.margin)
        games.append(placement.games)
        margins.append(placement.latest.margin)
    print(f"{fmean(held):.1%} of {args.runs:,} intervals hold the truth")
    print(f"games: {with_spread(games, '.0f')}; margin: {with_spread(margins, '.0f')}")
    print(f"{fmean(round(margin) <= args.precision for margin in margins):.1%} reach the precision")


def located(bot, folder):
    name = bot.partition(":")[0]
    if name in STARTERS and not (folder / name).exists():
        arena("new-bot", folder / name, *STARTERS[name])
    return str(POLICY) if name == "policy" else f"{folder}/{bot}" if name in STARTERS else bot


def forecast(args):
    shared = (*NO_HURRY, "--jobs", args.jobs)
    elo, misses = {}, []
    for seed, bot in enumerate(args.bots):
        flags = (
            "--seed",
            seed,
            "--out",
            args.folder / f"rate-{bot}",
            "--precision",
            args.precision,
        )
        done = arena("rate", located(bot, args.folder), *flags, *shared, "--format", "json")
        (grade,) = json.loads(done.stdout)["bots"]
        elo[bot] = grade["elo"]
        margin = grade["elo_high"] - grade["elo"]
        print(f"{bot}: {elo[bot]} ± {margin} in {grade['games']} games", flush=True)
    for seed, (one, other) in enumerate(combinations(args.bots, 2), len(args.bots)):
        if abs(expected := elo[one] - elo[other]) <= NEAR_ELO:
            out = args.folder / f"{one}-vs-{other}"
            pair = [located(bot, args.folder) for bot in (one, other)]
            arena("match", *pair, "--games", args.games, "--seed", seed, "--out", out, *shared)
            lead = lead_of_the_first(out)
            misses.append(lead - expected)
            print(f"{one} against {other}: {expected:+} foretold, {lead:+.0f} played", flush=True)
    error = math.sqrt(fmean(miss**2 for miss in misses))
    print(f"Root mean square over {len(misses)} pairs: {error:.0f} Elo")


def lead_of_the_first(results):
    with Store.open(results) as store:
        first, second = (entrant.name for entrant in store.entrants)
    elo = {row["name"]: row["elo"] for row in leaderboard_of(results)}
    return elo[first] - elo[second]


def run(args):
    {"coverage": coverage, "forecast": forecast}[args.measure](args)
