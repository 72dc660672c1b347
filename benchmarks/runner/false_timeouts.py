"""Instant bots under tight clocks, with a game on every core, must never time out.

Half of the requests are played in the sandbox. With --stall, the runner is stopped for a second
now and then.
"""

import random
import shutil
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil

from benchmarks.shared import options
from benchmarks.shared.commands import arena, arena_command, games_in
from benchmarks.shared.leagues import TRIVIAL_BOT, league_file


def stall(runner):
    """Stops the runner and its workers, and every other time the bots too (a frozen host)."""
    stalled = [psutil.Process(runner.pid), *psutil.Process(runner.pid).children(recursive=True)]
    with_bots = random.random() < 0.5
    for number in (signal.SIGSTOP, signal.SIGCONT):
        for process in stalled:
            with suppress(psutil.Error):
                if with_bots or Path(process.cwd()).name != "bot":
                    process.send_signal(number)
        time.sleep(1 if number == signal.SIGSTOP else 0)


def run_with_stalls(league):
    """Returns the number of stalls."""
    stalls = 0
    with subprocess.Popen(arena_command("run", league), stdout=subprocess.DEVNULL) as runner:
        while runner.poll() is None:
            try:
                runner.wait(random.uniform(0.2, 1.5))
            except subprocess.TimeoutExpired:
                stall(runner)
                stalls += 1
    if runner.returncode:
        sys.exit(f"arena run exited with {runner.returncode}")
    return stalls


def holds(args, sandbox):
    folder = args.folder / ("sandbox" if sandbox else "unconfined")
    shutil.copytree(TRIVIAL_BOT, folder / "bot")
    entry = {"command": ["{python}", "bot.py"], "dir": "bot"}
    bots = [entry | {"name": name, "options": {"salt": n}} for n, name in enumerate("abcd")]
    keys = {
        "game": {"max_rounds": args.max_rounds},
        "limits": {"sandbox": sandbox},
        "clock": {"move": args.move, "bank": "200ms", "kind": "wall"},
    }
    began, wanted, blocks, requests, stalls = time.monotonic(), args.requests / 2, 2, 0, 0
    while requests < wanted:
        league = league_file(folder, bots, schedule={"blocks": blocks}, **keys)
        if args.stall:
            stalls += run_with_stalls(league)
        else:
            arena("run", league)
        games = games_in(folder / "out")
        requests = sum(game["decisions"] for game in games)
        # In steps, since the first few games say little of how long the rest will be.
        blocks = int(blocks * min(10, 1.02 * wanted / requests)) + 1
    faults = [fault for game in games for fault in game["faults"]]
    print(
        f"{'In the sandbox' if sandbox else 'Unconfined'}: {requests:,} requests in "
        f"{len(games):,} games on {options.CORES} cores, "
        f"{time.monotonic() - began:.0f} s, {stalls} stalls of a second: {len(faults)} faults",
        flush=True,
    )
    for fault in faults[:10]:
        print(f"  {fault['kind']}: {fault['detail']}")
    return not faults and (stalls > 0 or not args.stall)


def add_arguments(parser):
    parser.add_argument("--requests", type=int, default=2_000_000, help="in all")
    parser.add_argument("--stall", action="store_true")
    parser.add_argument("--move", default="10ms")
    options.add_max_rounds(parser, 1000)


def run(args):
    held = [holds(args, sandbox) for sandbox in (False, True)]
    return all(held)
