"""How many rounds four copies of a bot need: on short-paths, and in The Great Bazaar."""

from statistics import quantiles

from benchmarks.bots.timed_leagues import add_league_arguments, count_faults, play_table

LAYOUTS = {"base": "short-paths", "bazaar": "random"}


def add_arguments(parser):
    parser.add_argument("bots", nargs="*", default=["greedy", "planner", "mcts"], metavar="BOT")
    add_league_arguments(parser, games=40)


def run(args):
    faults = 0
    for board in args.boards:
        for bot in args.bots:
            games = play_table(args, [bot] * 4, board, LAYOUTS[board])
            low, median, high = quantiles(game["rounds"] for game in games)
            faults += count_faults(games)
            print(
                f"{board}, {LAYOUTS[board]}: four {bot} need a median of {median:g} rounds "
                f"(quartiles {low:g} and {high:g}) in {len(games)} games, "
                f"{count_faults(games)} faults",
                flush=True,
            )
    return not faults
