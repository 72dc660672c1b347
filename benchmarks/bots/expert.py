"""Measures `expert`: its win chances, and whether its training repeats."""

import math
import statistics
import subprocess
import sys
from pathlib import Path
from random import Random

from arena_bots.expert.network import Network
from arena_bots.expert.position import Position
from arena_bots.expert.search import Search
from benchmarks.shared.figures import margin

TRAIN = Path(__file__).parents[2] / "bots/training/train_expert.py"
C_BOARDS = (0, 3)  # the base game and The Great Bazaar, as the C engine numbers them


def calibration(args):
    """After each turn, every seat's chance as a random seat sees it, against who then won."""
    network, rng, worst = Network.load(), Random(args.seed), 0
    for seats in (2, 4):
        tenths = [[] for _ in range(10)]
        for number in range(args.games):
            position = Position.new(seats, C_BOARDS[number % 2], rng.getrandbits(64))
            *forecasts, result = (
                network.evaluate(position, rng.randrange(seats)).win
                for _ in turns(position, [network] * seats, args.iterations, rng)
            )
            for forecast in forecasts:
                for chance, won in zip(forecast, result, strict=True):
                    tenths[min(int(10 * chance), 9)].append((chance, won))
        print(f"{seats} seats, {args.games} games\nforecasts  mean chance    won")
        for tenth in filter(None, tenths):
            chance, won = map(statistics.fmean, zip(*tenth, strict=True))
            print(f"{len(tenth):9}  {chance:11.1%}  {won:5.1%}", flush=True)
            worst = max(worst, abs(chance - won))
    print(f"the largest error is {100 * worst:.1f} points")


def retraining(args):
    """Trains with another seed, and plays the result against the shipped weights."""
    weights = args.weights or args.folder / "expert.bin"
    if not args.weights:
        subprocess.run([sys.executable, TRAIN, "--seed", "2", "--out", weights], check=True)
    other, shipped = Network.load(weights), Network.load()
    rng, scores = Random(args.seed), []
    for pair in range(args.games // 2):
        deal, score = rng.getrandbits(64), 0
        for seat, networks in enumerate(([other, shipped], [shipped, other])):
            position = Position.new(2, C_BOARDS[pair % 2], deal)
            list(turns(position, networks, args.iterations, rng))
            score += shipped.evaluate(position, seat).win[seat] / 2
        scores.append(score)
    mean, error = statistics.mean(scores), margin(scores)
    print(
        f"the other weights score {mean:.1%} in {2 * len(scores)} games: {elo(mean):+.0f} Elo "
        f"({elo(mean - error):+.0f} to {elo(mean + error):+.0f})"
    )


def turns(position, networks, iterations, rng):
    """Plays a game on the C engine, and pauses after each turn."""
    while not position.is_over:
        action, *others = actions = position.sensible_actions()
        if others:
            seen = position.redealt(rng.getrandbits(64))
            search = Search(networks[position.to_move], seen, rng.getrandbits(48))
            action = search.choose(actions, iterations)
        if position.play(action):
            yield


def elo(score):
    score = min(max(score, 0.001), 0.999)
    return 400 * math.log10(score / (1 - score))


MEASURES = {"calibration": calibration, "retraining": retraining}


def add_arguments(parser):
    parser.add_argument("measure", choices=MEASURES)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--iterations", type=int, default=1, help="1 makes no rollouts")
    parser.add_argument("--seed", type=int, default=20_000)
    parser.add_argument(
        "--weights", type=Path, help="for `retraining`: use these, and do not train"
    )


def run(args):
    MEASURES[args.measure](args)
