"""What a sandboxed game of four `random` plugins costs on one core, as JSON.

It is a program, so that an install of another release can run it too.
"""

import json
import sys
import time

from arena.process import linux
from arena.protocol.jobs import BlockJob, BotSpec, Clock, Limits
from arena.referee.referee import Referee

GAMES = 4


class Stopwatch:
    """A tap that times one game's moves."""

    def __init__(self):
        self.times = []

    def sent(self, bot, seat, line):
        return line

    def received(self, bot, seat, line, seconds):
        self.times.append(time.perf_counter())


def time_game(referee, stopwatch, seed):
    """The seconds outside its moves, which start and end the bots; and the seconds of a move."""
    settings = {"players": 4, "expansions": [], "layout": "random", "max_rounds": 100}
    bot, limits = BotSpec("random", "1", plugin="random"), Limits(True, 512 * 2**20)
    job = BlockJob(0, str(seed), settings, (bot,), ((0, 0, 0, 0),), Clock(), limits)
    stopwatch.times.clear()
    began = time.perf_counter()
    (game,) = referee.play_block(job).games
    whole = time.perf_counter() - began
    if game.faults:
        sys.exit(f"A bot faulted: {game.faults[0]}")
    moving = stopwatch.times[-1] - stopwatch.times[0]
    return whole - moving, moving / (len(stopwatch.times) - 1)


def main():
    linux.pin_to_core(linux.usable_cores()[-1])
    stopwatch = Stopwatch()
    with Referee(stopwatch) as referee:
        # The first game also starts what a worker keeps for all of them.
        _, *games = [time_game(referee, stopwatch, seed) for seed in range(1 + GAMES)]
    start, move = (sum(column) / GAMES for column in zip(*games, strict=True))
    print(json.dumps({"start_ms": start * 1e3, "move_us": move * 1e6}))


if __name__ == "__main__":
    main()
