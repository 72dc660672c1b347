"""Measures `expert`: its strength, its win chances, and whether its training repeats."""

import argparse
import math
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random

sys.path.insert(0, str(Path(__file__).parents[1] / "tests/support"))

from reference_leagues import BOARDS, add_league_flags, count_faults, play_league

from arena_bots.expert.network import Network
from arena_bots.expert.position import Position
from arena_bots.expert.search import Search

TRAIN = Path(__file__).parents[1] / "bots/training/train_expert.py"
C_BOARDS = (0, 3)  # the base game and The Great Bazaar, as the C engine numbers them
MATCHES = {  # the board, the seats, and the share of first places to reach
    "base": ("base game", 2, 0.7),
    "bazaar": ("Great Bazaar", 2, 0.7),
    "four": ("base game", 4, 0.4),
}
MOST_ROUNDS = 18
MOST_CALIBRATION_ERROR = 0.05
MOST_ELO = 40


def strength(args):
    """A timed league against `mcts`."""
    board, seats, aim = MATCHES[args.match]
    games = play_league(["expert"] + ["mcts"] * (seats - 1), BOARDS[board], "random", args)
    shares = [
        (game["ranks"][game["bots"].index("expert-0")] == 1) / game["ranks"].count(1)
        for game in games
    ]
    mean, faults = statistics.mean(shares), count_faults(games)
    print(
        f"{board}, {seats} seats: expert comes first in {mean:.1%} ± {margin(shares):.1%} of "
        f"{len(games)} games against mcts (the aim is {aim:.0%}), {faults} faults"
    )
    return mean >= aim and not faults


def length(args):
    """The rounds of a timed game among four copies."""
    games = play_league(["expert"] * 4, [], "short-paths", args)
    low, median, high = statistics.quantiles(game["rounds"] for game in games)
    print(
        f"short-paths: four copies need a median of {median:g} rounds (quartiles {low:g} and "
        f"{high:g}) in {len(games)} games (the aim is {MOST_ROUNDS}), {count_faults(games)} faults"
    )
    return median <= MOST_ROUNDS and not count_faults(games)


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
    print(f"the largest error is {100 * worst:.1f} points (the aim is 5)")
    return worst <= MOST_CALIBRATION_ERROR


def retraining(args):
    """Trains with another seed, and plays the result against the shipped weights."""
    with tempfile.TemporaryDirectory() as folder:
        weights = args.weights or Path(folder, "expert.bin")
        if not args.weights:
            command = [TRAIN, "--seed", "2", "--out", weights]
            subprocess.run([sys.executable, *command], check=True)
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
        f"({elo(mean - error):+.0f} to {elo(mean + error):+.0f}; the aim is within {MOST_ELO})"
    )
    return abs(elo(mean)) <= MOST_ELO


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


def margin(samples):
    """Half the width of their mean's 95% interval."""
    return 1.96 * statistics.stdev(samples) / math.sqrt(len(samples))


def elo(score):
    score = min(max(score, 0.001), 0.999)
    return 400 * math.log10(score / (1 - score))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True)
    for measure in (strength, length, calibration, retraining):
        command = commands.add_parser(measure.__name__, help=measure.__doc__)
        command.set_defaults(measure=measure)
        if measure is strength:
            command.add_argument("match", choices=MATCHES)
        if measure in (strength, length):
            add_league_flags(command, games=400)
            continue
        command.add_argument("--games", type=int, default=1000)
        command.add_argument("--iterations", type=int, default=1, help="1 makes no rollouts")
        command.add_argument("--seed", type=int, default=20_000)
        if measure is retraining:
            command.add_argument("--weights", type=Path, help="use these, and do not train")
    args = parser.parse_args()
    return 0 if args.measure(args) else 1


if __name__ == "__main__":
    sys.exit(main())
