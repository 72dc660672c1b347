"""Greedy against itself in every variant: how often it finishes, and with which Rubies."""

import statistics
from collections import Counter
from functools import partial

from arena.engine import Game
from arena.sdk import play
from arena_bots.greedy import GreedyBot
from benchmarks.shared import options
from benchmarks.shared.cores import process_pool
from benchmarks.shared.variants import VARIANTS, variant_name

LEAST_FINISHED = 0.98
WANTED_SOURCES = ("coffee house", "tavern", "secret society")


def play_variant(variant, seeds):
    """The rounds of each game that ended before the cap, and the Rubies by source."""
    game = Game(*variant)
    bots = [GreedyBot() for _ in range(game.players)]
    rounds, sources = [], Counter()
    for seed in seeds:
        state = play(bots, game, seed=seed)
        sources.update(event["source"] for event in state.events(None) if event["type"] == "ruby")
        if not state.capped:
            rounds.append(state.round)
    return rounds, sources


def add_arguments(parser):
    parser.add_argument("--games", type=int, default=100, help="in each variant")
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--variants", type=int, help="only the first N, which lack some Rubies")
    options.add_jobs(parser)


def run(args):
    seeds = range(args.first_seed, args.first_seed + args.games)
    variants, sources, shares = VARIANTS[: args.variants], Counter(), []
    print(f"{'variant':<32}{'finished':>9}{'median rounds':>15}")
    with process_pool(args.jobs) as pool:
        results = pool.map(partial(play_variant, seeds=seeds), variants)
        for variant, (rounds, rubies) in zip(variants, results, strict=True):
            sources += rubies
            shares.append(len(rounds) / args.games)
            median = f"{statistics.median(rounds):g}" if rounds else "-"
            print(f"{variant_name(variant):<32}{shares[-1]:>9.0%}{median:>15}", flush=True)
    print(f"The worst variant finished {min(shares):.0%}; {LEAST_FINISHED:.0%} must.")
    print("Rubies:", ", ".join(f"{source} {count:,}" for source, count in sources.most_common()))
    missing = [source for source in WANTED_SOURCES if not sources[source]]
    if missing:
        print("No Ruby came from:", ", ".join(missing))
    return min(shares) >= LEAST_FINISHED and (not missing or args.variants is not None)
