"""How long `arena stats` takes on 10,000 games: a results folder's own, repeated to that number."""

import itertools
import statistics
from pathlib import Path

from arena.protocol.records import BlockRecord
from arena.store import Store, StoreWriter
from benchmarks.shared import options
from benchmarks.shared.commands import arena
from benchmarks.shared.figures import with_spread


def enlarge(source, target, games):
    """Returns the mean number of actions in a game."""
    with Store.open(source) as store, StoreWriter.open(target) as writer:
        writer.describe(store.league, store.entrants)
        blocks = [tuple(store.record(game.game) for game in block) for block in store.blocks()]
        for block in itertools.cycle(blocks):
            if writer.game_count >= games:
                break
            writer.add_block(BlockRecord(writer.block_count, "00", block))
    return statistics.mean(len(game.actions) for block in blocks for game in block)


def add_arguments(parser):
    parser.add_argument("results", type=Path, help="results of `arena match` or `arena run`")
    parser.add_argument("--games", type=int, default=10_000)
    options.add_rounds(parser)


def run(args):
    actions = enlarge(args.results, args.folder, args.games)
    runs = [arena("stats", args.folder) for _ in range(args.rounds)]
    print(f"{args.games:,} games of {actions:,.0f} actions; the median of {args.rounds} runs")
    print(f"wall, s: {with_spread([done.seconds for done in runs], '.1f')}")
    print(f"CPU, s: {with_spread([done.cpu_seconds for done in runs], '.1f')}")
