"""How many of `greedy`'s exported mistakes `greedy` and `expert` solve, and what a run costs.

The cost is the whole command's with `random` as the bot, which hardly thinks.
"""

import json
from itertools import islice

from benchmarks.improving.review import BAZAAR, QUICK, match
from benchmarks.shared import options
from benchmarks.shared.commands import arena

VARIANTS = {"two seats, base game": (), "four seats, Great Bazaar": ("--players", 4, *BAZAAR)}


def add_arguments(parser):
    parser.add_argument("--games", type=int, default=48, help="against `expert`, of each variant")
    parser.add_argument("--positions", type=int, default=100, help="at most")
    parser.add_argument("--seed", type=int, default=1)
    options.add_max_rounds(parser)
    options.add_jobs(parser, 1)
    options.add_keep(parser)


def run(args):
    every, suite = args.folder / "every.jsonl", args.folder / "suite.jsonl"
    jobs = ("--jobs", args.jobs)
    for number, (name, flags) in enumerate(VARIANTS.items()):
        rivals = [QUICK] * (3 if flags else 1)
        folder = match(args, f"solve-{number}", ["greedy", *rivals], args.games, *flags)
        arena("export", folder, "--bot", "greedy", "--mistakes", "--out", every, *jobs)
        with every.open("rb") as lines:
            suite.write_bytes(b"".join(islice(lines, args.positions)))
        found = json.loads(arena("solve", suite, "greedy", "expert", "--format=json", *jobs).stdout)
        shares = ", ".join(f"{bot['name']} {bot['solved']}" for bot in found["bots"])
        cost = arena("solve", suite, "random", *jobs)
        print(
            f"{name}: of {found['positions']} positions, {shares}. A run takes "
            f"{cost.seconds:.1f} s, and {cost.cpu_seconds:.1f} s of CPU time",
            flush=True,
        )
