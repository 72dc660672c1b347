"""A cluster's games a minute against the local pool's, on the same cores and the same blocks.

The scheduler, the workers and the coordinator all run on this machine. The rate is the one that
`arena run` prints. It leaves out loading Dask, but not sending the bots and starting them.
"""

import argparse
import re
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

sys.path.insert(0, str(Path(__file__).parents[1] / "tests/support"))

from cluster_project import ClusterProject
from loopback_cluster import LoopbackCluster

from arena.process.cores import core_count

AIM = 0.90
SHORTEST_BLOCK = 1.0


class Run(NamedTuple):
    rate: float  # games a minute, as the run reports it
    seconds: float  # of the whole command
    games: list


def timed_run(project, name, *flags):
    out = project.root / name
    began = time.monotonic()
    with project.started("run", project.file, "--out", out, *flags) as command:
        if command.process.wait() != 0:
            sys.exit(command.stderr)
    seconds = time.monotonic() - began
    games = project.outcome(out)["games"]
    rate = float(re.search(r"([\d,]+) a minute", command.stderr)[1].replace(",", ""))
    print(f"{name:>7}: {rate:.0f} games a minute; the whole command took {seconds:.1f} s")
    return Run(rate, seconds, games)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--blocks", type=int, default=56)
    parser.add_argument("--workers", type=int, default=core_count())
    parser.add_argument("--think", type=float, default=13, help="ms of CPU for each decision")
    args = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder:
        project = ClusterProject(Path(folder, "league"))
        bots = [project.entry(name, think_ms=args.think) for name in "ab"]
        project.write(bots, game={"max_rounds": 8}, schedule={"blocks": args.blocks})
        local = timed_run(project, "local", "--jobs", args.workers)
        with LoopbackCluster(Path(folder, "cluster")) as cluster:
            for worker in [cluster.add_worker(f"w{n}") for n in range(args.workers)]:
                worker.joined()
            remote = timed_run(project, "cluster", "--cluster", cluster.address)

    block = len(local.games) / args.blocks * args.workers * 60 / local.rate
    share, agree = remote.rate / local.rate, local.games == remote.games
    print(f"a block takes {block:.2f} s; the digests {'agree' if agree else 'DIFFER'}")
    print(f"the cluster reaches {share:.0%} of the local pool; the aim is {AIM:.0%}")
    print(f"with start-up counted, {local.seconds / remote.seconds:.0%}")
    if block < SHORTEST_BLOCK:
        print(f"the aim is for blocks of {SHORTEST_BLOCK:g} s or more: raise --think")
    return 0 if agree and share >= AIM else 1


if __name__ == "__main__":
    sys.exit(main())
