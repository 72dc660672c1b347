"""Round-robins that are played in this process, and kept as results folders."""

import itertools
import random

from arena.engine import Game
from arena.protocol.records import BlockRecord
from arena.schedule.seating import rotations
from arena.sdk.local import play
from arena.store import Entrant, GameFacts, League, StoreWriter
from benchmarks.shared.played_games import record_of


def round_robin(folder, bots, facts: GameFacts, games, seated=()):
    """Its blocks, up to that many games. Those that the folder already has are not played again.

    `bots` has a maker for each name. Only the tables with all of `seated` are played.
    """
    (players,) = facts.players
    tables = [t for t in itertools.combinations(bots, players) if set(seated) <= set(t)]
    random.Random(0).shuffle(tables)
    game, instances = Game(**facts.settings(players)), {name: make() for name, make in bots.items()}
    wanted = -(-games // players)
    with StoreWriter.open(folder) as writer:
        if writer.is_new:
            entrants = [Entrant(number, name, "v1") for number, name in enumerate(bots)]
            writer.describe(League(folder.name, facts), entrants)
        for block in range(writer.block_count, wanted):
            records = tuple(
                record_of(play([instances[name] for name in names], game, seed=block), names)
                for names in rotations(str(block), tables[block % len(tables)])
            )
            writer.add_block(BlockRecord(block, str(block), records))
        return list(itertools.islice(writer.blocks(), wanted))
