"""Leagues of one table under a real clock."""

import tempfile
from pathlib import Path

from benchmarks.shared import options
from benchmarks.shared.commands import arena, games_in
from benchmarks.shared.leagues import BOARDS, play_league

STARTER = "-starter"


def add_league_arguments(parser, games):
    parser.add_argument("--games", type=int, default=games, help="in each league")
    parser.add_argument("--boards", nargs="+", choices=BOARDS, default=list(BOARDS))
    parser.add_argument("--move", default="100ms")
    parser.add_argument("--clock", choices=["wall", "cpu"], default="wall")
    parser.add_argument("--seed", type=int, default=20_000, help="no training or tuning used it")
    options.add_max_rounds(parser)
    options.add_jobs(parser)


def source_of(bot, folder):
    """A plugin, or a searching starter such as `cpp-starter`."""
    if not bot.endswith(STARTER):
        return {"plugin": bot}
    if not (folder / bot).exists():
        arena("new-bot", folder / bot, "--lang", bot.removesuffix(STARTER), "--search")
    return {"path": folder / bot}


def play_table(args, bots, board, layout):
    """The rows of `arena games`. A bot is called by its name and its position, as in `mcts-0`."""
    game = {"players": len(bots), "expansions": BOARDS[board], "layout": layout}
    results = play_league(
        Path(tempfile.mkdtemp(dir=args.folder)),
        [{"name": f"{bot}-{n}"} | source_of(bot, args.folder) for n, bot in enumerate(bots)],
        args.jobs,
        seed=args.seed,
        game=game | {"max_rounds": args.max_rounds},
        schedule={"blocks": -(-args.games // len(bots))},
        clock={"move": args.move, "kind": args.clock},
    )
    return games_in(results)


def count_faults(games):
    return sum(len(game["faults"]) for game in games)
