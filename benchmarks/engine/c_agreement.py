"""Compares the C engine with the Python one at length."""

import os
import re
from collections import Counter
from itertools import count

from arena.kit.vectors import STYLES, variants, vectors
from arena.protocol.game_session import GameSession
from arena.protocol.jobs import Clock
from arena.protocol.messages import encode
from arena.sdk.bot import Turn, seat_bot
from arena_bots.greedy import GreedyBot
from benchmarks.shared.c_programs import Build, feed
from benchmarks.shared.variants import ACTION_NAMES, action_kind

ACTION = re.compile(rb'"action":"([^"]+)"')
CLOCK = Clock(100, 5000)


def steps(compare, args):
    games, taken = variants()[: args.variants], Counter()

    def lines():
        """Whole rounds of all variants, until there are enough steps."""
        for seed in count(args.seed):
            if taken.total() >= args.steps:
                return
            for line in vectors(games, len(games) * len(STYLES), seed):
                taken[ACTION.search(line)[1]] += 1
                yield line

    code, output = feed(compare, lines())
    kinds = Counter(dict.fromkeys(map(action_kind, ACTION_NAMES), 0))
    for name, times in taken.items():
        kinds[action_kind(name.decode())] += times
    rarest, times = kinds.most_common()[-1]
    print(f"{output}{len(games)} variants; {len(taken)} of {len(ACTION_NAMES)} actions were taken")
    print(f'the rarest of {len(kinds)} kinds of action is "{rarest}", taken {times} times')
    return code == 0 and (times > 0 or args.variants is not None)


def greedy_game(game, seed):
    """The referee's messages in a game of `greedy` bots that blunder now and then."""
    session = GameSession(game, str(seed), CLOCK)
    bots = [GreedyBot(blunder=0.05) for _ in range(game.players)]
    starts = [session.start(seat) for seat in range(game.players)]
    for bot, start in zip(bots, starts, strict=True):
        seat_bot(bot, game, start.seat, start.seed, start.clock)
    while (seat := session.advance()) is not None:
        act = session.act(seat, CLOCK.bank_ms)
        yield from (encode(starts[seat]), encode(act))
        turn = Turn(act.view, act.events, act.legal, act.move_ms, act.bank_ms)
        session.play(act.legal.index(bots[seat].act(turn)))


def requests(compare, args):
    games = variants()[: args.variants]
    played = (greedy_game(games[n % len(games)], args.seed + n) for n in range(args.games))
    code, output = feed(compare, (line for game in played for line in game))
    print(f"{args.games} games: {output}", end="")
    return code == 0


def add_arguments(parser):
    parser.add_argument("check", choices=["steps", "requests"])
    parser.add_argument("--steps", type=int, default=20_000_000)
    parser.add_argument("--games", type=int, default=1_000)
    parser.add_argument("--seed", type=int, default=1_000)
    parser.add_argument("--variants", type=int, help="only the first N, which lack some actions")
    parser.add_argument("--optimise", default="2", metavar="LEVEL", help="for `cc -O`")


def run(args):
    compare = [Build(args.folder, [f"-O{args.optimise}"]).test_program("compare")]
    agree = {"steps": steps, "requests": requests}[args.check](compare, args)
    times = os.times()
    print(
        f"CPU time: {sum(times[:2]):.0f} s in Python, {sum(times[2:4]):.0f} s in C, with its build"
    )
    return agree
