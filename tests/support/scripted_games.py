"""Short games between bots that misbehave to order; see scripted_bot.py."""

import json
import shutil
import time
from contextlib import suppress
from pathlib import Path

import psutil

from arena.protocol.jobs import BlockJob, BotSpec, Clock, Limits
from arena.referee.referee import Referee

SEED = "5eed0123456789abcdef0123456789ab"
PATIENT = Clock(move_ms=20_000, bank_ms=0, startup_ms=30_000)
FREE = Limits()
CONFINED = Limits(sandbox=True, memory_bytes=512 * 2**20)


def make_scripted_bot(folder, name="scripted", **script):
    """The folder is on its command line, so that `survivors` can find it, confined or not."""
    shutil.copy(Path(__file__).with_name("scripted_bot.py"), folder)
    command = ("{python}", "-S", "scripted_bot.py", json.dumps(script), f"tag={folder}")
    return BotSpec(name, "v1", command=command, dir=str(folder))


def block(*bots, games=1, rounds=2, clock=PATIENT, limits=FREE, seed=SEED, **game):
    """The same seating in every game."""
    settings = {"players": len(bots), "expansions": [], "layout": "random", "max_rounds": rounds}
    seatings = (tuple(range(len(bots))),) * games
    return BlockJob(0, seed, settings | game, bots, seatings, clock, limits)


def play_games(*bots, **terms):
    with Referee() as referee:
        return referee.play_block(block(*bots, **terms)).games


def play_game(*bots, **terms):
    (game,) = play_games(*bots, **terms)
    return game


def blamed(game):
    return [(fault.seat, fault.kind) for fault in game.faults]


def confession(game):
    """The values that the one faulting bot gave to `confess`."""
    (fault,) = game.faults
    assert fault.detail == "exited with status 9", fault
    return json.loads(fault.stderr)


def survivors(folder):
    """The processes of this folder's bots, with their supervisors and sandboxes."""
    found = []
    for process in psutil.process_iter():
        with suppress(psutil.Error):
            if f"tag={folder}" in process.cmdline():
                found.append(process)
    return found


def eventually(condition, seconds=20):
    deadline = time.monotonic() + seconds
    while not (result := condition()) and time.monotonic() < deadline:
        time.sleep(0.01)
    return result
