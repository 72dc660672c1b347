"""Decisions a second and peak memory of `arena export`, for a league and a tenth of it.

The games are four-seat Great Bazaar games of random play. The time is the whole command's CPU time.
At the full size, the `.npz` needs 4 GB of disk.
"""

import re
from itertools import cycle, islice

from arena.store import GameFacts
from benchmarks.shared import options
from benchmarks.shared.commands import arena
from benchmarks.shared.figures import build
from benchmarks.shared.made_up_league import write_league
from benchmarks.shared.played_games import played_game

BOTS, BAZAAR = ["a", "b", "c", "d"], ("mocha", "letters")
DISTINCT_GAMES = 20


def add_arguments(parser):
    parser.add_argument("--games", type=int, default=1000)
    options.add_max_rounds(parser, 20)


def run(args):
    print(build())
    distinct = [played_game(BOTS, BAZAAR, args.max_rounds, seed=n) for n in range(DISTINCT_GAMES)]
    for games in (args.games // 10, args.games):
        played = list(islice(cycle(distinct), games))
        blocks = [played[at : at + len(BOTS)] for at in range(0, games, len(BOTS))]
        league = write_league(args.folder / str(games), BOTS, blocks, game=GameFacts((4,), BAZAAR))
        for out in (args.folder / "out.jsonl", args.folder / "out.npz"):
            done = arena("export", league, "--out", out)
            decisions = int(re.search(r"Wrote ([\d,]+)", done.stderr)[1].replace(",", ""))
            print(
                f"{out.suffix}, {games:,} games: {decisions / done.cpu_seconds:,.0f} decisions a "
                f"second, {out.stat().st_size / decisions:,.0f} bytes each, "
                f"in {done.megabytes:.0f} MB of memory",
                flush=True,
            )
            out.unlink()
