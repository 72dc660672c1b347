"""A league of 100,000 short games against one of a tenth the size."""

import contextlib
import subprocess
import sys
import time
from pathlib import Path

import psutil

from benchmarks.shared import options
from benchmarks.shared.commands import arena, arena_command
from benchmarks.shared.figures import begin_table, compare, row
from benchmarks.speed.four_bots import SEATS, TRIVIAL, write_league

POLL_SECONDS = 0.25


def peak_bytes(process):
    with contextlib.suppress(OSError):
        status = Path(f"/proc/{process.pid}/status").read_text().splitlines()
        return sum(1024 * int(line.split()[1]) for line in status if line.startswith("VmHWM"))
    return 0


def watched_run(league):
    """Seconds, and the peak memory of the command and its direct children, the workers."""
    peaks, start = {}, time.perf_counter()
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(arena_command("run", league), **quiet) as run:
        runner = psutil.Process(run.pid)
        while run.poll() is None:
            for process in [runner, *runner.children()]:
                peaks[process.pid] = max(peaks.get(process.pid, 0), peak_bytes(process))
            with contextlib.suppress(subprocess.TimeoutExpired):
                run.wait(POLL_SECONDS)
    if run.returncode:
        sys.exit(f"arena run {league} exited with {run.returncode}")
    return time.perf_counter() - start, sum(peaks.values())


def measure(args, games, start_up):
    """The results, the milliseconds a game less start-up, and the peak megabytes."""
    league = write_league(args.folder, TRIVIAL, games, max_rounds=2)
    seconds, peak = watched_run(league)
    return league.with_name("out"), 1000 * (seconds - start_up) / games, peak / 1e6


def add_arguments(parser):
    parser.add_argument("--games", type=int, default=100_000)
    options.add_rounds(parser)


def run(args):
    start_up, _ = watched_run(write_league(args.folder, TRIVIAL, SEATS, max_rounds=2))
    few = max(SEATS, args.games // 10)
    _, few_ms, few_mb = measure(args, few, start_up)
    results, ms, mb = measure(args, args.games, start_up)
    size = f"at {args.games:,} games"
    begin_table()
    row(f"Peak memory {size}", f"{mb:.0f} MB", f"{few_mb:.0f} MB at {few:,}", f"{mb / few_mb:.2f}")
    row(f"Time a game {size}", f"{ms:.2f} ms", f"{few_ms:.2f} ms at {few:,}", f"{ms / few_ms:.2f}")
    seconds = [arena("leaderboard", results).seconds for _ in range(args.rounds)]
    compare(f"`arena leaderboard` {size}, s", ".2f", seconds)
