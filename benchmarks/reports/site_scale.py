"""How long the site of a large, rated league takes to build, and how large its first page is.

The league is filled with copies of a few games that the engine played. Each copy is seated by
drawn strengths, so that the bots differ and every replay is still a real game.
"""

import random

from msgspec.structs import replace

from arena.store import GameFacts
from benchmarks.shared import options
from benchmarks.shared.commands import arena
from benchmarks.shared.figures import build
from benchmarks.shared.made_up_league import write_league
from benchmarks.shared.played_games import played_game

PLAYERS = 4
ORIGINALS = 16


def copied_blocks(originals, elos, count):
    rng = random.Random(0)
    for _ in range(count):
        table = rng.sample(list(elos), PLAYERS)
        yield [_reseated(rng.choice(originals), table, elos, rng) for _ in range(PLAYERS)]


def _reseated(game, table, elos, rng):
    finishers = sorted(table, key=lambda bot: rng.expovariate(10 ** (elos[bot] / 400)))
    seats = sorted(range(PLAYERS), key=lambda seat: game.seats[seat].rank)
    bots = dict(zip(seats, finishers, strict=True))
    return replace(game, seats=tuple(replace(s, bot=bots[n]) for n, s in enumerate(game.seats)))


def fill(folder, games, bots, expansions, max_rounds):
    rng = random.Random(1)
    elos = {f"entrant-{number:02}": rng.gauss(0, 150) for number in range(bots)}
    table = list(elos)[:PLAYERS]
    originals = [played_game(table, expansions, max_rounds, seed=seed) for seed in range(ORIGINALS)]
    blocks = copied_blocks(originals, elos, games // PLAYERS)
    write_league(folder, elos, blocks, game=GameFacts((PLAYERS,), tuple(expansions)))


def add_arguments(parser):
    parser.add_argument("--games", type=int, default=100_000)
    parser.add_argument("--bots", type=int, default=60)
    parser.add_argument("--expansions", nargs="*", default=[])
    options.add_max_rounds(parser)
    options.add_keep(parser)


def run(args):
    results, site = args.folder / "results", args.folder / "site"
    if not results.exists():
        fill(results, args.games, args.bots, args.expansions, args.max_rounds)
    print(f"Rating, which is not counted: {arena('leaderboard', results).seconds:.1f} s")
    built = arena("site", results, "--out", site)
    page = (site / "index.html").read_text("utf-8")
    assets = [file for file in (site / "static").iterdir() if f"static/{file.name}" in page]
    first_page = sum(file.stat().st_size for file in [site / "index.html", *assets])
    whole = sum(file.stat().st_size for file in site.rglob("*") if file.is_file())
    print(f"{args.games:,} games, {args.bots} bots; {build()}")
    print(f"Build: {built.seconds:.1f} s, with {built.cpu_seconds:.1f} s of CPU time")
    print(f"First page with its files: {first_page / 1e3:.0f} KB")
    print(f"Whole site: {whole / 1e6:.1f} MB")
