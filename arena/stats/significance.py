"""Which of many differences between two sets of games are too large to be chance.

The games of a block share a deal, so the block is the unit. Each measure gets a score test with a
cluster-robust variance, and Holm's method holds the chance of any false finding to ALPHA.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

ALPHA = 0.05
Z_95 = 1.96

Floats = NDArray[np.float64]


class Sample(NamedTuple):
    values: Floats  # a row for each game and a column for each measure; NaN where there is none
    blocks: NDArray[np.int32]  # by row


def findings(one: Sample, other: Sample) -> list[tuple[int, float]]:
    """The columns that differ, the clearest first, each with its adjusted p-value."""
    scores = _z_scores(one, other)
    tested = [int(column) for column in np.argsort(-scores) if not np.isnan(scores[column])]
    found, p_value = [], 0.0
    for done, column in enumerate(tested):
        p_value = max(p_value, (len(tested) - done) * math.erfc(scores[column] / math.sqrt(2)))
        if p_value > ALPHA:
            break
        found.append((column, p_value))
    return found


def by_size(one: Sample, other: Sample) -> list[int]:
    """The columns whose means differ, the largest first: in standard deviations of all games."""
    both = np.ma.masked_invalid(np.concatenate([one.values, other.values]))
    gap = both[: len(one.values)].mean(axis=0) - both[len(one.values) :].mean(axis=0)
    sizes = np.ma.filled(abs(gap) / both.std(axis=0), 0.0)
    return [int(column) for column in np.argsort(-sizes, kind="stable") if sizes[column]]


def _z_scores(one: Sample, other: Sample) -> Floats:
    """NaN for a measure that never varies, or that one side lacks."""
    values = np.concatenate([one.values, other.values])
    blocks, block_of = np.unique(np.concatenate([one.blocks, other.blocks]), return_inverse=True)
    sizes = [np.sum(~np.isnan(sample.values), axis=0) for sample in (one, other)]
    with np.errstate(divide="ignore", invalid="ignore"):
        residuals = np.nan_to_num(values - np.nansum(values, axis=0) / sum(sizes))
        weights = np.repeat([1 / sizes[0], -1 / sizes[1]], [len(one.values), len(other.values)], 0)
        by_block = np.zeros((len(blocks), values.shape[1]))
        np.add.at(by_block, block_of, residuals * weights)
        # A small side may by luck show none of a measure's spread, so it borrows that of both.
        least = (residuals**2).sum(axis=0) / sum(sizes) * abs(1 / sizes[0] - 1 / sizes[1])
        variance = np.maximum((by_block**2).sum(axis=0), least)
        scores: Floats = abs(by_block.sum(axis=0)) / np.sqrt(variance)
    return scores


def share_interval(share: float, blocks: int) -> tuple[float, float]:
    """Wilson's 95% interval. Each block counts once, which can only widen it."""
    spread = Z_95**2 / blocks
    half = math.sqrt(spread * share * (1 - share) + spread**2 / 4)
    low, high = ((share + spread / 2 + sign * half) / (1 + spread) for sign in (-1, 1))
    return max(low, 0.0), min(high, 1.0)
