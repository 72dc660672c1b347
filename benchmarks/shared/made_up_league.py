"""Results folders with games that were never played, for tests of what is derived from them."""

import itertools
import random

from arena.protocol.records import BlockRecord, Fault, GameRecord, SeatResult
from arena.store import Entrant, GameFacts, League, StoreWriter

_clock = itertools.count(1)


def made_up_game(bots, ranks, faults=(), capped=False, rules="made-up"):
    """A bot is `name`, or `name@version`."""
    seats = tuple(
        SeatResult(*_name_and_version(bot), rank, 6 - rank, 9, 2, 1, {"dealer": 6 - rank}, 50,
                   100_000, 5_000 + next(_clock))
        for bot, rank in zip(bots, ranks, strict=True)
    )  # fmt: skip
    settings = {"players": len(bots), "expansions": [], "layout": [[1, 2]], "max_rounds": 100}
    actions = ((1, 0, "move 2"), (1, 0, "end turn"), (1, 1, "juggle [/x]\x1b[2J"))
    return GameRecord(seats, settings, rules, 20, capped, actions, tuple(faults), "digest")


def crash(seat, stderr="boom"):
    return Fault(seat, "crash", "exited with status 1", stderr)


def _name_and_version(bot):
    name, _, version = bot.rpartition("@") if "@" in bot[1:] else (bot, "", "v1")
    return name, version


def write_league(folder, bots, played, statuses=None, **facts):
    """Start or go on with a league. `statuses` maps a bot to its status and the reason."""
    entrants = [
        Entrant(index, *_name_and_version(bot), None, *(statuses or {}).get(bot, ()))
        for index, bot in enumerate(bots)
    ]
    with StoreWriter.open(folder) as writer:
        if not writer.is_new:
            facts = {"id": writer.league.id} | facts
        league = League(**{"name": "spring", "game": GameFacts((4,))} | facts)
        writer.describe(league, entrants)
        for games in played:
            writer.add_block(BlockRecord(writer.block_count, "00", tuple(games)))
    return folder


def drawn_blocks(elos, count, players=4, seed=0):
    """Blocks at random tables, won as the Plackett-Luce model has it. `elos` is by bot."""
    rng = random.Random(seed)
    for _ in range(count):
        table = rng.sample(list(elos), players)
        games = []
        for turn in range(players):
            bots = table[turn:] + table[:turn]
            times = [rng.expovariate(10 ** (elos[bot] / 400)) for bot in bots]
            games.append(made_up_game(bots, [1 + sum(t < own for t in times) for own in times]))
        yield games
