"""Seeded games over all variants, with every invariant checked after every step.

Of each 50 games in a variant, 1 is greedy, 12 are weighted-random and 37 are uniformly random.
It counts each kind of action. A run of the full size also fails if some kind is never taken.
"""

import time
from collections import Counter

from benchmarks.shared import options
from benchmarks.shared.cores import process_pool
from benchmarks.shared.soaking import soak_game
from benchmarks.shared.variants import ACTION_NAMES, VARIANTS, action_kind, variant_name

FULL_SIZE = 100_000
STYLES = ["greedy", *["weighted", "random", "random", "random"] * 12, "random"]
GAMES_PER_TASK = 256


def play_games(seeds):
    actions, games, failures = Counter(), Counter(), []
    for seed in seeds:
        lap, index = divmod(seed, len(VARIANTS))
        variant, style = VARIANTS[index], STYLES[lap % len(STYLES)]
        try:
            state, taken = soak_game(variant, style, seed)
        except Exception as error:  # whatever it is, the report must name the game
            failures.append(f"seed {seed}, {variant_name(variant)}, {style}: {error!r}")
            continue
        actions.update(taken)
        games[style, state.capped] += 1
    return actions, games, failures


def play_all(seeds, jobs):
    tasks = [seeds[at : at + GAMES_PER_TASK] for at in range(0, len(seeds), GAMES_PER_TASK)]
    actions, games, failures = Counter(), Counter(), []
    with process_pool(jobs) as pool:
        for more_actions, more_games, more_failures in pool.map(play_games, tasks):
            actions += more_actions
            games += more_games
            failures += more_failures
    kinds = Counter()
    for action, name in enumerate(ACTION_NAMES):
        kinds[action_kind(name)] += actions[action]
    return kinds, games, failures


def add_arguments(parser):
    parser.add_argument("--games", type=int, default=FULL_SIZE)
    parser.add_argument("--first-seed", type=int, default=0, help="with --games 1: one game again")
    options.add_jobs(parser)


def run(args):
    started = time.monotonic()
    kinds, games, failures = play_all(
        range(args.first_seed, args.first_seed + args.games), args.jobs
    )
    for kind, count in kinds.most_common():
        print(f"{count:>12,}  {kind}")
    for style in dict.fromkeys(STYLES):
        finished, capped = games[style, False], games[style, True]
        print(f"{style}: {finished + capped:,} games, of which {finished:,} ended before the cap")
    never = [kind for kind, count in kinds.items() if not count]
    print(f"{kinds.total():,} steps in {time.monotonic() - started:.0f} s")
    print(f"{len(kinds) - len(never)} of {len(kinds)} kinds of action were taken")
    for kind in never:
        print(f"never taken: {kind}")
    print(f"{len(failures)} games broke an invariant", *failures[:20], sep="\n")
    return not failures and not (never and args.games >= FULL_SIZE)
