"""Trains `mcts`'s network by self-play. Run it with a compiled install, and install again after."""

import argparse
from pathlib import Path
from random import Random

from mcts_learning import train

WEIGHTS = Path(__file__).parents[1] / "arena_bots" / "weights"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=40, help="rounds of play and adjustment")
    parser.add_argument("--games", type=int, default=300, help="games in each step")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--afresh", action="store_true", help="train the network from nothing")
    parser.add_argument("--out", type=Path, default=WEIGHTS, help="the folder to write to")
    arguments = parser.parse_args()
    rng = Random(arguments.seed)
    arguments.out.mkdir(parents=True, exist_ok=True)
    path = arguments.out / "network.json"
    train(path, arguments.steps, arguments.games, rng, arguments.afresh)


if __name__ == "__main__":
    main()
