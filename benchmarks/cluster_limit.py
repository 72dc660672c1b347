"""The most blocks a second that one coordinator can take, and the cores that this would keep busy.

Each worker plays one real four-seat block between greedy bots, and then answers every job with a
copy of it. The coordinator is the real one: it schedules, submits, decodes, stores and rates.
The scheduler and the workers share this machine with it, so the figure errs on the low side.
"""

import argparse
import contextlib
import sys
import tempfile
import time
from pathlib import Path
from unittest import mock

sys.path.insert(0, str(Path(__file__).parents[1] / "tests/support"))

from arena.league.progress import LeagueProgress
from league_project import Project
from loopback_cluster import LoopbackCluster

from arena.league.runner import run_league
from arena.league.setup import load_league
from arena.run.cluster.coordinator import ClusterExecutor
from arena.run.pipeline import RunOptions
from arena.standings.updater import read_standings

AIM = 1000
MOVE_SECONDS = 0.1
SEATS = 4

READY_MADE = """
from msgspec.structs import replace
from arena.run.cluster.worker_slots import Slots

really_play, records = Slots.play, []

def play(slots, job, require_wanted):
    if not records:
        records.append(really_play(slots, job, require_wanted))
    return replace(records[0], block=job.block, seed=job.seed)

def dask_setup(worker):
    Slots.play = play
"""


def play(project, blocks, address):
    """The seconds, and the coordinator's CPU seconds, until every block is stored and rated."""
    bots = [{"name": f"greedy-{n}", "plugin": "greedy"} for n in range(SEATS)]
    project.write(bots, game={"max_rounds": 100}, schedule={"blocks": blocks})
    began = []

    def progress(store, total):
        began.extend([time.monotonic(), time.process_time()])
        return LeagueProgress(store, total)

    run_league(load_league(project.file), RunOptions(print, cluster=address), progress)
    with project.store() as store:
        read_standings(store)
    return time.monotonic() - began[0], time.process_time() - began[1]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--blocks", type=int, default=5000)
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--slots", type=int, default=AIM, help="cores that the cluster claims")
    args = parser.parse_args()

    with contextlib.ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        cluster = stack.enter_context(LoopbackCluster(folder / "cluster"))
        for number in range(args.workers):
            cluster.add_worker(f"w{number}", "--preload", READY_MADE).joined()
        stack.enter_context(mock.patch.object(ClusterExecutor, "slots", args.slots))
        play(Project(folder / "warm-up"), 20 * args.workers, cluster.address)
        project = Project(folder / "league")
        seconds, cpu = play(project, args.blocks, cluster.address)
        with project.store() as store:
            decisions = sum(seat.decisions for game in store.results() for seat in game.seats)
            decisions /= store.block_count

    rate = args.blocks / seconds
    cores = rate * decisions * MOVE_SECONDS
    print(f"{rate:.0f} blocks a second; {cpu / args.blocks * 1000:.1f} ms of coordinator CPU each")
    print(f"a block has {decisions:.0f} decisions: {decisions * MOVE_SECONDS:.0f} s at 100 ms each")
    print(f"that keeps {cores:,.0f} cores busy; the aim is over {AIM:,}")
    return 0 if cores > AIM else 1


if __name__ == "__main__":
    sys.exit(main())
