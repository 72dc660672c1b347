"""Measures `arena review`: how it adds up, its marks and luck, the order by loss, and its speed."""

import json
import shutil
import statistics
import sys
from collections import Counter, defaultdict
from itertools import chain, pairwise
from pathlib import Path
from random import Random

from arena.review.cache import cached_reviews
from arena.review.choices import weigh_choices
from arena.review.luck import luck_of
from arena.review.steps import turns_of
from arena.review.summary import Summary, mean_per_turn
from arena.store import Store
from benchmarks.shared import options
from benchmarks.shared.commands import arena, leaderboard_of
from benchmarks.shared.figures import with_spread
from benchmarks.shared.leagues import write_toml
from benchmarks.shared.local_judge import LocalJudge, game_of, redealt

THROWER = Path(__file__).with_name("turn_thrower")
QUICK = "expert:iterations=1"
BAZAAR = ("--expansions", "mocha,letters")
TWO_BLOCKS = 4  # the fewest games that give a margin


def match(args, name, bots, games, *flags, python=sys.executable):
    """The bots do a fixed amount of work, so the clock is out of the way."""
    folder = args.folder / f"{name}-{args.seed}"
    terms = ("--games", games, "--seed", args.seed, "--move", "60s", "--jobs", args.jobs)
    config = write_toml(args.folder / "game.toml", game={"max_rounds": args.max_rounds})
    if not folder.exists() or stored_games(folder) < games:
        arena("match", *bots, *terms, "--config", config, "--out", folder, *flags, python=python)
    return folder


def stored_games(folder):
    with Store.open(folder) as store:
        return store.game_count


def reviews_of(args, folder):
    arena("review", folder, "--jobs", args.jobs)
    with Store.open(folder) as store:
        return list(cached_reviews(store, list(range(store.game_count))).values())


def account(args):
    """The baseline plays the games, since a later release reads an earlier one's folder."""
    games, pythons = args.games or 40, options.pythons(args)
    folder = match(args, "account", ladder(args), games, *BAZAAR, python=pythons[-1])
    excesses = []
    for name, python in zip(("this install", "baseline"), pythons, strict=False):
        shutil.rmtree(folder / "cache", ignore_errors=True)
        seconds = arena("review", folder, "--jobs", args.jobs, python=python).cpu_seconds
        excess, own, others = 0, [], []
        for game in range(games):
            printed = arena("review", folder, game, "--format", "json", python=python).stdout
            review = json.loads(printed)
            graph = pairwise([review["start"], *(turn["win"] for turn in review["turns"])])
            for turn, (before, after) in zip(review["turns"], graph, strict=True):
                swings = [late - early for early, late in zip(before, after, strict=True)]
                excess += turn["loss"] > max(before[turn["seat"]] + turn["luck"], 0)
                own.append(swings.pop(turn["seat"]) + turn["loss"] - turn["luck"])
                others += swings
        print(
            f"{name}: {excess} of {len(own):,} turns lose more than the seat had. "
            f"Its unexplained swing has {sizes(own)}. The other seats' swings have "
            f"{sizes(others)}. The reviews take {seconds:.1f} s",
            flush=True,
        )
        excesses.append(excess)
    return excesses[0] == 0


def sizes(swings):
    points = [100 * abs(swing) for swing in swings]
    high = statistics.quantiles(points, n=20)[-1]
    return f"a median of {statistics.median(points):.1f} points and a 95th percentile of {high:.1f}"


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
        marked = (turns.total() - turns[None]) / max(1, turns.total())
        print(
            f"{turns.total():,} {'thrown' if is_thrown else 'other'} turns: "
            f"{marked:.1%} marked, {turns['blunder']} as blunders"
        )


def luck(args):
    """Only the luck is reviewed, in this process, which saves most of the time."""
    games, bots = args.games or 1000, [QUICK, "greedy"]
    folders = {
        "base game": match(args, "luck", bots, games * 9 // 10),
        "Great Bazaar": match(args, "luck-bazaar", bots, max(TWO_BLOCKS, games // 10), *BAZAAR),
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
    rated = leaderboard_of(folder)
    rated.sort(key=lambda bot: -bot["elo"])
    for bot in rated:
        print(f"{bot['name']}: {bot['elo']:+.0f} ± {bot['elo_high'] - bot['elo']:.0f} Elo")
    with Store.open(folder) as store:
        truth = [next(e.id for e in store.entrants if e.name == bot["name"]) for bot in rated]
        ranks = [rank_sums(block, truth) for block in store.blocks()]
    # The same seed deals the same games, so these are the league's first.
    games = range(args.samples * args.sample_games)
    reviews = reviews_of(args, match(args, f"order-samples-{args.depth}", bots, len(games)))
    reviews.sort(key=lambda review: review.number)
    for measure in ("loss", "even_loss"):
        means = [
            mean_losses(reviews[at : at + args.sample_games], truth, measure)
            for at in games[:: args.sample_games]
        ]
        pooled = ", ".join(f"{100 * mean:.2f}" for mean in mean_losses(reviews, truth, measure))
        print(f"{measure}: {pooled}. Of {args.samples} samples, {agreement(means)}")
    rng = Random(args.seed)
    for size in (20, 40, 100, 200, 400, 1000, 2000, 4000):
        samples = (rng.choices(ranks, k=size // len(bots)) for _ in range(args.resamples))
        sums = [list(map(sum, zip(*sample, strict=True))) for sample in samples]
        print(f"mean rank in {size:,} games: {agreement(sums)}")


def copies(args):
    """The same from 20 games of each bot against its own copy, where neither side is far behind."""
    columns = []
    for number, bot in enumerate(ladder(args)):
        folder = match(
            args, f"copies-{args.depth}-{number}", [bot, bot], args.samples * args.sample_games
        )
        losses = [[turn.loss for turn in review.turns] for review in reviews_of(args, folder)]
        samples = (
            losses[at : at + args.sample_games] for at in range(0, len(losses), args.sample_games)
        )
        columns.append([statistics.mean(chain(*sample)) for sample in samples])
        print(f"{bot}: {', '.join(f'{100 * mean:.2f}' for mean in columns[-1])}", flush=True)
    print(f"Of {args.samples} samples, {agreement(zip(*columns, strict=True))}")


def ladder(args):
    """From the strongest down."""
    return [QUICK, f"planner:depth={args.depth}", "greedy", "greedy:blunder=0.02"][: args.bots]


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
        site = ("site", folder, "--out", args.folder / f"site-{name}")
        arena(*site)  # so that the ratings are cached for both
        without = arena(*site).cpu_seconds
        times = [arena("review", folder, game, "--jobs", 1).cpu_seconds for game in range(games)]
        print(
            f"{name}: a review takes {with_spread(times, '.1f')} s; the site {without:.1f} s "
            f"without, and {arena(*site).cpu_seconds:.1f} s with"
        )


MEASURES = {measure.__name__: measure for measure in (account, marks, luck, order, copies, speed)}


def add_arguments(parser):
    parser.add_argument("measure", choices=MEASURES)
    parser.add_argument("--games", type=int)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--iterations", type=int, default=96, help="of `expert`, for the marks")
    parser.add_argument("--bots", type=int, choices=[2, 3, 4], default=4, help="the strongest N")
    parser.add_argument("--depth", type=int, default=3, help="of `planner`")
    parser.add_argument("--samples", type=int, default=10, help="of reviewed games, for the order")
    parser.add_argument("--sample-games", type=int, default=20, help="in each of those samples")
    parser.add_argument("--resamples", type=int, default=1000, help="of the results, for the order")
    options.add_max_rounds(parser)
    options.add_jobs(parser, 1)
    options.add_keep(parser)
    options.add_baseline(parser)


def run(args):
    return MEASURES[args.measure](args)
