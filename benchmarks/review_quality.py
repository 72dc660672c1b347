"""Measures `arena review`: its marks, its luck, the order that its losses give, and its speed.

Games are kept in --out, so a second run only reviews them.
"""

import argparse
import json
import os
import shutil
import statistics
import subprocess
import sys
from collections import Counter, defaultdict
from itertools import chain, pairwise
from pathlib import Path
from random import Random

sys.path.insert(0, str(Path(__file__).parents[1] / "tests/support"))

from arena.review.progress import ReviewProgress
from local_judge import LocalJudge, game_of, redealt

from arena.review.cache import cached_reviews
from arena.review.choices import weigh_choices
from arena.review.luck import luck_of
from arena.review.runner import review_games
from arena.review.steps import turns_of
from arena.review.summary import Summary, mean_per_turn
from arena.run.pipeline import RunOptions
from arena.store import Store

THROWER = Path(__file__).with_name("turn_thrower")
SAMPLE, RESAMPLES = 20, 1000
QUICK = "expert:iterations=1"
BAZAAR = ("--expansions", "mocha,letters")


def arena(*arguments):
    """Returns its output, and the CPU seconds of all its processes."""
    before = sum(os.times()[2:4])
    command = [sys.executable, "-P", "-m", "arena", *map(str, arguments)]
    run = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True)
    return run.stdout, sum(os.times()[2:4]) - before


def match(args, name, bots, games, *flags):
    """The bots do a fixed amount of work, so the clock is out of the way."""
    folder = args.out / f"{name}-{args.seed}"
    terms = ("--games", games, "--seed", args.seed, "--move", "60s", "--jobs", args.jobs)
    if not folder.exists() or stored_games(folder) < games:
        arena("match", *bots, *terms, "--out", folder, *flags)
    return folder


def stored_games(folder):
    with Store.open(folder) as store:
        return store.game_count


def reviews_of(args, folder):
    arena("review", folder, "--jobs", args.jobs)
    with Store.open(folder) as store:
        return list(cached_reviews(store, list(range(store.game_count))).values())


def marks(args):
    """Two copies of `expert` end chosen turns right after the move, and note that they did."""
    bots = [f"{THROWER}:iterations={args.iterations},salt={salt}" for salt in (0, 1)]
    folder = match(args, f"marks-{args.iterations}", bots, args.games or 40)
    found = {True: Counter(), False: Counter()}
    with Store.open(folder) as store:
        for review in reviews_of(args, folder):
            actions = store.game(review.number).actions
            thrown = {actions[note.at][:2] for note in store.notes(review.number)}
            for turn in review.turns:
                found[(turn.round, turn.seat) in thrown][turn.mark] += 1
    for is_thrown, turns in found.items():
        print(
            f"{turns.total():,} {'thrown' if is_thrown else 'other'} turns: "
            f"{1 - turns[None] / turns.total():.1%} marked, {turns['blunder']} as blunders"
        )


def luck(args):
    """Only the luck is reviewed, in this process, which saves most of the time."""
    games, bots = args.games or 1000, [QUICK, "greedy"]
    folders = {
        "base game": match(args, "luck", bots, games * 9 // 10),
        "Great Bazaar": match(args, "luck-bazaar", bots, games // 10, *BAZAAR),
    }
    found = {name: luck_by_block(folder) for name, folder in folders.items()}
    for name, blocks in (found | {"both": list(chain(*found.values()))}).items():
        mean, margin = mean_per_turn(list(map(sum, blocks)), list(map(len, blocks)))
        print(
            f"{name}, {2 * len(blocks):,} games: luck is {100 * mean:+.3f} ± {100 * margin:.3f} "
            f"points a turn, standard deviation {100 * statistics.pstdev(chain(*blocks)):.1f}"
        )
    for name, folder in folders.items():
        changed, turns = redeal(folder)
        print(f"{name}: a redeal changed the loss or the advice of {changed} of {turns} turns")


def luck_by_block(folder):
    """The games of a block share their dice, so they count as one."""
    blocks = defaultdict(list)
    with Store.open(folder) as store:
        for stored in map(store.game, range(store.game_count)):
            judge = LocalJudge(game := game_of(stored))
            blocks[stored.result.block] += [luck_of(judge, s) for s in turns_of(game, stored)]
    return list(blocks.values())


def redeal(folder, games=5):
    changed = []
    with Store.open(folder) as store:
        for stored in map(store.game, range(min(games, store.game_count))):
            judge = LocalJudge(game := game_of(stored))
            for seed, steps in enumerate(turns_of(game, stored)):
                other = redealt(game, steps, seed)
                changed += [weigh_choices(judge, game, steps) != weigh_choices(judge, game, other)]
    return sum(changed), len(changed)


def order(args):
    """Whether samples of 20 games give the order of the whole league, by loss and by results."""
    bots = ladder(args)
    folder = match(args, f"order-{args.depth}", bots, args.games or 2000)
    rated = json.loads(arena("leaderboard", folder, "--format", "json")[0])["bots"]
    rated.sort(key=lambda bot: -bot["elo"])
    for bot in rated:
        print(f"{bot['name']}: {bot['elo']:+.0f} ± {bot['elo_high'] - bot['elo']:.0f} Elo")
    with Store.open(folder) as store:
        truth = [next(e.id for e in store.entrants if e.name == bot["name"]) for bot in rated]
        reviews, games = [], range(args.samples * SAMPLE)
        review_games(
            store, games, "expert", RunOptions(print, args.jobs), ReviewProgress, reviews.append
        )
        ranks = [rank_sums(block, truth) for block in store.blocks()]
    reviews.sort(key=lambda review: review.number)
    for measure in ("loss", "even_loss"):
        means = [mean_losses(reviews[at : at + SAMPLE], truth, measure) for at in games[::SAMPLE]]
        pooled = ", ".join(f"{100 * mean:.2f}" for mean in mean_losses(reviews, truth, measure))
        print(f"{measure}: {pooled}. Of {args.samples} samples, {agreement(means)}")
    rng = Random(args.seed)
    for size in (SAMPLE, 40, 100, 200, 400, 1000, 2000, 4000):
        samples = (rng.choices(ranks, k=size // len(bots)) for _ in range(RESAMPLES))
        sums = [list(map(sum, zip(*sample, strict=True))) for sample in samples]
        print(f"mean rank in {size:,} games: {agreement(sums)}")


def copies(args):
    """The same from 20 games of each bot against its own copy, where neither side is far behind."""
    columns = []
    for number, bot in enumerate(ladder(args)):
        folder = match(args, f"copies-{args.depth}-{number}", [bot, bot], args.samples * SAMPLE)
        losses = [[turn.loss for turn in review.turns] for review in reviews_of(args, folder)]
        samples = (losses[at : at + SAMPLE] for at in range(0, len(losses), SAMPLE))
        columns.append([statistics.mean(chain(*sample)) for sample in samples])
        print(f"{bot}: {', '.join(f'{100 * mean:.2f}' for mean in columns[-1])}", flush=True)
    print(f"Of {args.samples} samples, {agreement(zip(*columns, strict=True))}")


def ladder(args):
    """From the strongest down."""
    return [QUICK, f"planner:depth={args.depth}", "greedy", "greedy:blunder=0.02"]


def rank_sums(block, entrants):
    seats = [seat for game in block for seat in game.seats]
    return [sum(seat.rank for seat in seats if seat.entrant == entrant) for entrant in entrants]


def mean_losses(reviews, entrants, measure):
    summary = Summary(entrants)
    for review in reviews:
        summary.add(review)
    return [getattr(summary.bots[entrant], measure).value for entrant in entrants]


def agreement(samples):
    """Each sample's figures should rise."""
    rises = [[one < other for one, other in pairwise(sample)] for sample in samples]
    pairs = ", ".join(f"{statistics.mean(pair):.0%}" for pair in zip(*rises, strict=True))
    return f"{statistics.mean(map(all, rises)):.0%} are in order (by neighbours: {pairs})"


def speed(args):
    """The CPU time of whole commands, with the start of every process."""
    bots = ladder(args)
    games = args.games or 8
    for name, flags in (("base", ()), ("bazaar", BAZAAR)):
        folder = match(args, f"speed-{name}", bots, games, *flags)
        shutil.rmtree(folder / "cache/reviews", ignore_errors=True)
        site = ("site", folder, "--out", args.out / "site")
        arena(*site)  # so that the ratings are cached for both
        without = arena(*site)[1]
        times = [arena("review", folder, game, "--jobs", 1)[1] for game in range(games)]
        print(
            f"{name}: a review takes {statistics.median(times):.1f} s ({min(times):.1f} to "
            f"{max(times):.1f}); the site {without:.1f} s without, and {arena(*site)[1]:.1f} s with"
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    measures = {measure.__name__: measure for measure in (marks, luck, order, copies, speed)}
    parser.add_argument("measure", choices=measures)
    parser.add_argument("--out", type=Path, default=Path("results/review-quality"))
    parser.add_argument("--games", type=int)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--iterations", type=int, default=96, help="of `expert`, for the marks")
    parser.add_argument("--depth", type=int, default=3, help="of `planner`")
    parser.add_argument("--samples", type=int, default=10, help="of 20 games, for the order")
    args = parser.parse_args()
    measures[args.measure](args)


if __name__ == "__main__":
    main()
