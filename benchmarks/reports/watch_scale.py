"""How long `arena watch` takes to show a game, and a new block, of a large league, in Chromium.

The league is that of `site-scale`. The judge reviews each game meanwhile, as it would for a reader.
"""

import random
import time
from contextlib import ExitStack, contextmanager

from arena.protocol.records import BlockRecord
from arena.store import StoreWriter
from benchmarks.reports import site_scale
from benchmarks.shared.browser import chromium
from benchmarks.shared.commands import arena, watching
from benchmarks.shared.figures import build, with_spread


def add_arguments(parser):
    site_scale.add_arguments(parser)
    parser.add_argument("--rounds", type=int, default=5)


@contextmanager
def timed(times):
    began = time.perf_counter()
    yield
    times.append(time.perf_counter() - began)


def run(args):
    results = args.folder / "results"
    if not results.exists():
        site_scale.fill(results, args.games, args.bots, args.expansions, args.max_rounds)
    print(f"Rating, which is not counted: {arena('leaderboard', results).seconds:.1f} s")
    rng, first, games, standings, blocks = random.Random(0), [], [], [], []
    with chromium() as browser, StoreWriter.open(results) as writer, ExitStack() as cleanup:
        page = browser.new_page()
        print(f"{writer.game_count:,} games, {args.bots} bots; {build()}")
        with timed(first):
            game = rng.randrange(writer.game_count)
            address = cleanup.enter_context(watching(results, game))
            page.goto(address)
            page.wait_for_selector("#board .merchant")
        root = address.partition("games/")[0]
        for _ in range(args.rounds):
            with timed(games):
                page.goto(f"{root}games/{rng.randrange(writer.game_count)}.html")
                page.wait_for_selector("#board .merchant")
        with timed(standings):
            page.goto(root)
        block = next(writer.block_records())
        for _ in range(args.rounds):
            time.sleep(rng.random())  # to fall anywhere between two of the page's polls
            writer.add_block(BlockRecord(writer.block_count, block.seed, block.games))
            with timed(blocks):
                page.wait_for_selector(f".facts :text('in {writer.block_count:,} blocks')")
    print(f"From the command to its game: {first[0]:.1f} s")
    print(f"Another game: {with_spread(games, '.1f')} s")
    print(f"The standings, at first: {standings[0]:.1f} s")
    print(f"A new block: {with_spread(blocks, '.1f')} s")
