"""A cluster's games a minute against the local pool's, on the same cores and the same blocks.

The scheduler, the workers and the coordinator all run on this machine. The rate is the one that
`arena run` prints. It leaves out loading Dask, but not sending the bots and starting them.
"""

import re
from typing import NamedTuple

from benchmarks.shared import options
from benchmarks.shared.commands import arena, games_in
from benchmarks.shared.leagues import NO_HURRY, league_file, trivial
from benchmarks.shared.loopback_cluster import LoopbackCluster


class Run(NamedTuple):
    rate: float  # games a minute, as the run reports it
    seconds: float  # of the whole command
    games: list


def timed_run(league, name, *flags):
    out = league.with_name(name)
    done = arena("run", league, "--out", out, *flags)
    seconds, games = done.seconds, [(game["bots"], game["digest"]) for game in games_in(out)]
    rate = float(re.search(r"([\d,]+) a minute", done.stderr)[1].replace(",", ""))
    print(f"{name:>7}: {rate:.0f} games a minute; the whole command took {seconds:.1f} s")
    return Run(rate, seconds, games)


def add_arguments(parser):
    parser.add_argument("--blocks", type=int, default=56)
    parser.add_argument("--workers", type=int, default=options.CORES)
    parser.add_argument("--think", type=float, default=13, help="ms of CPU for each decision")
    options.add_max_rounds(parser, 8)


def run(args):
    bots = [trivial(name, salt=salt, think_ms=args.think) for salt, name in enumerate("ab")]
    keys = {"game": {"max_rounds": args.max_rounds}, "schedule": {"blocks": args.blocks}}
    league = league_file(args.folder / "league", bots, clock=NO_HURRY, **keys)
    local = timed_run(league, "local", "--jobs", args.workers)
    with LoopbackCluster(args.folder / "cluster") as cluster:
        for worker in [cluster.add_worker(f"w{n}") for n in range(args.workers)]:
            worker.joined()
        remote = timed_run(league, "cluster", "--cluster", cluster.address)

    block = len(local.games) / args.blocks * args.workers * 60 / local.rate
    share, agree = remote.rate / local.rate, local.games == remote.games
    print(f"a block takes {block:.2f} s; the digests {'agree' if agree else 'DIFFER'}")
    print(f"the cluster reaches {share:.0%} of the local pool")
    print(f"with start-up counted, {local.seconds / remote.seconds:.0%}")
    return agree
