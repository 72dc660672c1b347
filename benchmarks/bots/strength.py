"""How often a bot comes first against another, on random layouts. A shared first place is split.

A bot is a plugin, or a searching starter: `cpp-starter`, `rust-starter` or `python-starter`.
"""

from itertools import pairwise
from statistics import mean

from benchmarks.bots.timed_leagues import add_league_arguments, count_faults, play_table
from benchmarks.shared.figures import margin

LADDER = ["random", "greedy", "planner", "mcts"]


def add_arguments(parser):
    parser.add_argument("bots", nargs="*", default=LADDER, metavar="BOT")
    parser.add_argument("--against", metavar="BOT", help="default: the bot before each in the list")
    parser.add_argument("--players", type=int, default=2, help="the opponent fills the other seats")
    add_league_arguments(parser, games=100)


def run(args):
    pairs = (
        [(args.against, bot) for bot in args.bots] if args.against else list(pairwise(args.bots))
    )
    if not pairs:
        raise SystemExit("Name two bots, or give --against.")
    faults = 0
    for board in args.boards:
        for opponent, bot in pairs:
            games = play_table(args, [bot] + [opponent] * (args.players - 1), board, "random")
            shares = [
                (game["ranks"][game["bots"].index(f"{bot}-0")] == 1) / game["ranks"].count(1)
                for game in games
            ]
            faults += count_faults(games)
            print(
                f"{board}, {args.players} seats: {bot} comes first in {mean(shares):.1%} ± "
                f"{margin(shares):.1%} of {len(games)} games against {opponent}, "
                f"{count_faults(games)} faults",
                flush=True,
            )
    return not faults
