"""The most blocks a second that one coordinator can take, and the cores that this would keep busy.

Each worker plays one real four-seat block between greedy bots, and then answers every job with a
copy of it. The coordinator is the real one: it schedules, submits, decodes, stores and rates.
The scheduler and the workers share this machine with it, so the figure errs on the low side.
"""

import sys

from benchmarks.shared import options
from benchmarks.shared.commands import finish
from benchmarks.shared.leagues import NO_HURRY, league_file, requests_in
from benchmarks.shared.loopback_cluster import LoopbackCluster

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
# A coordinator counts this machine's cores only once, and would keep few blocks under way.
COORDINATOR = """
from unittest import mock
from arena.cli import main
from arena.run.cluster.coordinator import ClusterExecutor

with mock.patch.object(ClusterExecutor, "slots", {slots}):
    main()
"""


def play(args, name, blocks, address):
    bots = [{"name": f"greedy-{n}", "plugin": "greedy"} for n in range(SEATS)]
    keys = {"game": {"max_rounds": args.max_rounds}, "schedule": {"blocks": blocks}}
    league = league_file(args.folder / name, bots, seed=7, clock=NO_HURRY, **keys)
    coordinator = COORDINATOR.format(slots=args.slots)
    return finish(sys.executable, "-P", "-c", coordinator, "run", league, "--cluster", address)


def add_arguments(parser):
    parser.add_argument("--blocks", type=int, default=5000)
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--slots", type=int, default=1000, help="cores that the cluster claims")
    options.add_max_rounds(parser)


def run(args):
    few = 20 * args.workers
    with LoopbackCluster(args.folder / "cluster") as cluster:
        for number in range(args.workers):
            cluster.add_worker(f"w{number}", "--preload", READY_MADE).joined()
        play(args, "warm-up", few, cluster.address)
        short = play(args, "short", few, cluster.address)  # it is subtracted, as the start-up
        long = play(args, "long", few + args.blocks, cluster.address)

    rate = args.blocks / (long.seconds - short.seconds)
    cpu = (long.cpu_seconds - short.cpu_seconds) / args.blocks
    decisions = requests_in(args.folder / "long/out") / (few + args.blocks)
    print(f"{rate:.0f} blocks a second; {cpu * 1000:.1f} ms of coordinator CPU each")
    print(f"a block has {decisions:.0f} decisions: {decisions * MOVE_SECONDS:.0f} s at 100 ms each")
    print(f"that keeps {rate * decisions * MOVE_SECONDS:,.0f} cores busy")
