"""The work that a bot does on a scaled clock, on this machine and on a slower one.

The slower one is this one under `valgrind --tool=none`. The bot is a searching starter whose
search only the clock ends.
"""

import re
import shlex

from arena.store import Store
from benchmarks.shared import options
from benchmarks.shared.commands import arena, arena_command, finish
from benchmarks.shared.figures import with_spread

SLOWED = "valgrind -q --tool=none --trace-children=yes"
CONFIG = """
game = {{ max_rounds = {rounds} }}
clock = {{ speed = 1.0, move = "40ms", startup = "120s" }}
"""


def add_arguments(parser):
    parser.add_argument("--lang", choices=["python", "cpp", "rust"], default="python")
    parser.add_argument("--games", type=int, default=4)
    parser.add_argument("--slowed", default=SLOWED, help="the command that slows the arena")
    options.add_max_rounds(parser, 6)
    options.add_rounds(parser, 9)


def work_for_each_move(prefix, out, args):
    bot, config = f"{args.folder}/bot:width=1000,depth=100", args.folder / "config.toml"
    flags = ("--games", args.games, "--seed", 1, "--jobs", 1, "--config", config, "--out", out)
    finish(*prefix, *arena_command("match", bot, "random", *flags))
    with Store.open(out) as store:
        seats = [seat for game in store.results() for seat in game.seats if seat.entrant == 0]
        nodes = sum(seat.counters.get("nodes", 0) for seat in seats)
        return nodes / sum(seat.decisions for seat in seats), store.clock_factors()[0]


def run(args):
    speeds = [re.search(r"speed is (\S+)\.", arena("--version").stdout) for _ in range(args.rounds)]
    print(f"This machine's speed: {with_spread([float(s[1]) for s in speeds], '.2f')}")
    arena("new-bot", args.folder / "bot", "--lang", args.lang, "--search")
    (args.folder / "config.toml").write_text(CONFIG.format(rounds=args.max_rounds))
    usual, usual_factor = work_for_each_move([], args.folder / "usual", args)
    slowed, factor = work_for_each_move(shlex.split(args.slowed), args.folder / "slowed", args)
    print(f"As it is: {usual:,.0f} nodes a decision, with the clock times {usual_factor}")
    print(f"Slowed: {slowed:,.0f} nodes a decision, with the clock times {factor}")
    print(f"The slower machine does {slowed / usual:.0%} of the work")
