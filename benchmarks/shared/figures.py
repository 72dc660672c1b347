"""Medians with their spread, and tables that compare two series."""

import math
import platform
from statistics import median, stdev

from arena.engine import COMPILED


def with_spread(values, form):
    return f"{median(values):{form}} ({min(values):{form}} to {max(values):{form}})"


def ratios(ours, theirs):
    """Round by round, since the machine's speed drifts."""
    return [one / other for one, other in zip(ours, theirs, strict=True)]


def margin(samples):
    """Half the width of their mean's 95% interval."""
    return 1.96 * stdev(samples) / math.sqrt(len(samples))


def build():
    return f"CPython {platform.python_version()}, {'compiled' if COMPILED else 'pure'} engine"


def begin_table():
    print(f"{build()}\n\n| Measure | Arena | Compared with | Ratio |\n|---|---|---|---|")


def row(measure, ours, theirs="", ratio=""):
    print(f"| {measure} | {ours} | {theirs} | {ratio} |", flush=True)


def compare(measure, form, ours, theirs=None, name="baseline"):
    """Each side has a figure for every round."""
    if theirs is None:
        row(measure, with_spread(ours, form))
        return
    shares = ratios(ours, theirs)
    ratio = with_spread(shares, ".2f" if median(shares) < 10 else ".0f")
    row(measure, with_spread(ours, form), f"{name} {with_spread(theirs, form)}", ratio)
