"""Trains `expert`'s network from nothing, by self-play. It needs the `train` extra."""

import argparse
import copy
import statistics
import sys
import time
from collections import defaultdict
from pathlib import Path
from random import Random

try:
    import torch
except ImportError:
    sys.exit('Training needs PyTorch: pip install ".[train]"')

import expert_games as games
from arena_bots.expert.network import Network
from arena_bots.expert.weights_file import with_header
from expert_model import PaceNetwork, RaceNetwork

SHIPPED = Path(__file__).parents[1] / "arena_bots/weights/expert.bin"

GAMES_PER_STEP = 25
PACE_BATCHES, RACE_BATCHES, BATCH_SIZE = 40, 4, 512  # in each step
REPLAYED_SHARE = 0.35
LEARNING_RATE = 2e-3
TD_LAMBDA = 0.6
AVERAGED_BATCHES = 400
GIFT_STEPS = 30  # in the first steps, nearly all players get a head start
# As shares of the steps
COOLING_FROM = 0.6  # the learning rate falls from here
RACING_FROM = 0.9  # until here, each seat plays only to finish soon
REPORT_STEPS = 40


class Learner:
    """Games are played with a moving average of the weights, which is far less noisy."""

    def __init__(self, model: PaceNetwork | RaceNetwork, buffer: games.ReplayBuffer) -> None:
        self.model, self.buffer = model, buffer
        self.average, self.batches = copy.deepcopy(model), 0
        self.optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.02, fused=True)

    def learn(self, batches: int, rate: float) -> float:
        """Returns the mean loss."""
        self.optimiser.param_groups[0]["lr"] = rate
        total = 0.0
        for _ in range(batches):
            loss = self.model.loss(*self.buffer.batch(BATCH_SIZE, REPLAYED_SHARE))
            self.optimiser.zero_grad()
            loss.backward()
            self.optimiser.step()
            total += loss.item()
            self._update_average()
        return total / batches

    @torch.no_grad()
    def _update_average(self) -> None:
        self.batches += 1
        share = 1 / min(1 + self.batches / 25, AVERAGED_BATCHES)
        for mean, latest in zip(self.average.parameters(), self.model.parameters(), strict=True):
            mean.lerp_(latest, share)


def next_lesson(rng: Random, step: int, progress: float) -> games.Lesson:
    has_gifts = rng.random() < max(1.5 - step / GIFT_STEPS, 0.3)
    head_start = (24 if step < GIFT_STEPS else 8) * has_gifts
    return games.Lesson(*games.random_variant(rng), head_start, progress >= RACING_FROM, TD_LAMBDA)


def train(steps: int, seed: int, out: Path) -> None:
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(seed)
    rng = Random(seed)
    pace = Learner(PaceNetwork(), games.ReplayBuffer(games.PACE_SAMPLE, 1_000_000))
    race = Learner(RaceNetwork(), games.ReplayBuffer(games.RACE_SAMPLE, 500_000))
    weights = pace.average.to_bytes() + race.average.to_bytes()
    rounds = defaultdict(list)
    for step in range(1, steps + 1):
        progress = step / steps
        network = Network(weights)
        for _ in range(GAMES_PER_STEP):
            lesson = next_lesson(rng, step, progress)
            games.play(network, lesson, rng.getrandbits(64), pace.buffer, race.buffer)
            if not lesson.head_start:
                rounds[lesson.players, lesson.expansions].append(lesson.rounds)
        if step == 1:
            inputs, _ = pace.buffer.batch(BATCH_SIZE, 1)
            pace.model.mean = pace.average.mean = inputs.float().mean(0)
        rate = LEARNING_RATE * min(1, max((1 - progress) / (1 - COOLING_FROM), 0.05))
        losses = pace.learn(PACE_BATCHES, rate), race.learn(RACE_BATCHES, 2 * rate)
        weights = pace.average.to_bytes() + race.average.to_bytes()
        if step % REPORT_STEPS == 0 or step == steps:
            out.write_bytes(with_header(weights))
            report(step * GAMES_PER_STEP, losses, rounds)
            rounds.clear()


def report(
    played: int, losses: tuple[float, float], rounds: dict[tuple[int, int], list[int]]
) -> None:
    lengths = [
        f"{statistics.mean(rounds[players, boxes]):.1f}" if rounds[players, boxes] else "-"
        for boxes in (0, games.MOCHA | games.LETTERS)
        for players in (2, 4)
    ]
    print(
        f"{played} games, {time.process_time():.0f} s: pace loss {losses[0]:.3f}, race loss "
        f"{losses[1]:.3f}; rounds at 2 and 4 seats: base game {lengths[0]} and {lengths[1]}, "
        f"Great Bazaar {lengths[2]} and {lengths[3]}",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200_000, help="default: %(default)s")
    parser.add_argument("--seed", type=int, default=1, help="default: %(default)s")
    parser.add_argument("--out", type=Path, default=SHIPPED, help="default: the shipped weights")
    args = parser.parse_args()
    if args.games < GAMES_PER_STEP:
        parser.error(f"--games must be at least {GAMES_PER_STEP}")
    if args.out.is_dir() or not args.out.parent.is_dir():
        parser.error(f"--out must name a file in a folder that exists, not {args.out}")
    train(args.games // GAMES_PER_STEP, args.seed, args.out)


if __name__ == "__main__":
    main()
