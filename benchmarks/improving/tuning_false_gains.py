"""How often `arena tune` claims a gain for options that only reseed a bot's play."""

import json
from collections import Counter
from pathlib import Path

import numpy as np

from arena.tune.confirmation import measure_gain, outcome_of
from benchmarks.shared.commands import arena
from benchmarks.shared.leagues import write_toml

BOT = Path(__file__).with_name("reseeded_bot")
RANGES = ["--param", "salt=0..1000", "--param", "pepper=0.0..1.0"]
# A block's possible scores are evenly spaced. These are their odds between equal bots.
SCORE_ODDS = {
    "two seats": [1, 2, 1],
    "two seats, mostly level": [1, 38, 1],
    "four seats": np.convolve(np.convolve([1] * 4, [1] * 4), np.convolve([1] * 4, [1] * 4)),
}


def real_run(args, seed):
    config = write_toml(args.folder / "short.toml", game={"max_rounds": 4})
    out, file = args.folder / str(seed), args.folder / f"{seed}.json"
    flags = ["--games", args.games, "--seed", seed, "--config", config, "--jobs", 1]
    arena("tune", BOT, *RANGES, *flags, "--out", out, "--report", file)
    report = json.loads(file.read_text())
    assert not report["faults"], report["faults"][0]
    print(f"seed {seed}: {report['outcome']}, {report['gain']}", flush=True)
    return report["outcome"]


def simulated_test(odds, blocks, rng):
    """The search has no bearing on a claim: the final match is on other deals."""
    counts = rng.multinomial(blocks, np.divide(odds, sum(odds))).tolist()
    scores = +Counter(dict(zip(np.linspace(0, 1, len(odds)).tolist(), counts, strict=True)))
    return outcome_of(measure_gain(scores, pooled=False))


def add_arguments(parser):
    parser.add_argument("--runs", type=int, default=20)
    parser.add_argument("--games", type=int, default=200, help="in each real run")
    parser.add_argument("--simulated", type=int, default=1000)


def run(args):
    rng = np.random.default_rng(0)
    for name, odds in SCORE_ODDS.items():
        for blocks in (20, 400):
            claims = sum(
                simulated_test(odds, blocks, rng) == "better" for _ in range(args.simulated)
            )
            print(
                f"{name}, {blocks} blocks: {claims} of {args.simulated} simulated tests", flush=True
            )
    claims = sum(real_run(args, seed) == "better" for seed in range(args.runs))
    print(f"{claims} of {args.runs} real runs claimed a gain")
