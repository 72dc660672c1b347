"""Options that several benchmarks have."""

import os
import sys
from pathlib import Path

CORES = len(os.sched_getaffinity(0))


def add_jobs(parser, default=CORES):
    parser.add_argument("--jobs", type=int, default=default, help="games to play at once")


def add_max_rounds(parser, default=100):
    parser.add_argument("--max-rounds", type=int, default=default, help="of a game")


def add_keep(parser):
    parser.add_argument(
        "--keep", type=Path, metavar="DIR", help="keep the games here, or reuse them"
    )


def add_rounds(parser, default=5):
    parser.add_argument("--rounds", type=int, default=default, help="repeats; medians are printed")


def add_baseline(parser):
    parser.add_argument("--baseline", metavar="PYTHON", help="that of an install to compare with")


def pythons(args):
    """This install's, then the baseline's if there is one."""
    return [sys.executable, *filter(None, [args.baseline])]
