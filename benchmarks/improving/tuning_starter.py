"""Detunes four options of the C++ searching starter, and measures what `arena tune` wins back."""

import json
from collections import Counter

from arena.schedule.duel import gain_of, mean_score
from arena.store import Store
from benchmarks.shared import options
from benchmarks.shared.commands import arena
from benchmarks.shared.leagues import faultless_results, write_toml

EFFORT = {"width": 4, "depth": 3}  # small, so that games are quick and the clock never matters
DETUNED = {"lira": 320, "good": 220, "tile": 1200, "assistant": 650}
RANGES = ["lira=0..600", "good=0..1200", "tile=0..5000", "assistant=0..1000"]


def bot(args, values):
    listed = ",".join(f"{name}={value}" for name, value in (EFFORT | values).items())
    return f"{args.folder / 'starter'}:{listed}"


def shared_flags(args):
    config = write_toml(args.folder / "game.toml", game={"max_rounds": args.max_rounds})
    return ["--move", "5s", "--config", config, "--jobs", args.jobs]


def lead_over_the_original(args, name, values, games, seed):
    flags = ["--games", games, "--seed", seed, "--out", args.folder / name, *shared_flags(args)]
    arena("match", bot(args, values), bot(args, {}), *flags)
    faultless_results(args.folder / name)
    with Store.open(args.folder / name) as store:
        changed = store.entrants[0].name
        scores = [mean_score(block.games, changed) for block in store.block_records()]
    return gain_of(Counter(map(float, scores)), pooled=False)


def add_arguments(parser):
    parser.add_argument("--games", type=int, default=3000, help="for the tuning")
    parser.add_argument("--before", type=int, default=500, help="games of the detuned bot")
    parser.add_argument("--after", type=int, default=2000, help="games of the tuned bot")
    options.add_max_rounds(parser)
    options.add_jobs(parser)
    options.add_keep(parser)


def run(args):
    if not (args.folder / "starter").exists():
        arena("new-bot", args.folder / "starter", "--lang", "cpp", "--search")
    before = lead_over_the_original(args, "before", DETUNED, args.before, seed=101)
    report = args.folder / "best.json"
    flags = [f"--param={text}" for text in RANGES] + shared_flags(args)
    flags += [
        "--games",
        args.games,
        "--seed",
        0,
        "--out",
        args.folder / "tuning",
        "--report",
        report,
    ]
    arena("tune", bot(args, DETUNED), *flags)
    tuned = json.loads(report.read_text())["options"]
    after = lead_over_the_original(args, "after", tuned, args.after, seed=102)
    print(f"Tuned options: {tuned}")
    print(f"Against the original. Detuned: {before}. Tuned: {after}.")
    if before.elo >= 0:
        print("The detuned bot lost nothing.")
        return
    middle, low, high = (1 - lead / before.elo for lead in (after.elo, after.low, after.high))
    print(f"Won back {middle:.0%} ({low:.0%} to {high:.0%}, by the second match's interval).")
