"""One bot's place on a scale: which anchors it meets next, and when its rating is precise enough.

Blocks are played in rounds. A round's tables follow from the rounds before it alone, so neither the
number of workers nor an interruption changes a rating.
"""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from arena.rate.slope import slope_of
from arena.rating import batch, comparisons
from arena.rating.elo import ELO_PER_LOGIT
from arena.rating.results import Results
from arena.rating.scales import Anchor, Scale

THE_BOT = 0  # beside the anchors, which go by their rungs
SHORTEST_ROUND = 2
SIDESTEP_ELO = 120  # opponents on both sides of a bot show its slope
OUT_OF_REACH_ELO = 200  # further beyond an end of the scale, games say too little
# A flat slope, or the anchors' own errors, can put the precision out of reach. So a bot plays at
# most this many times the two-seat games that it would need at best, after the first blocks.
PATIENCE = 1.58


class Estimate(NamedTuple):
    elo: float
    margin: float  # half of the 95% interval
    anchor_margin: float  # the part of it that comes from the anchors' own errors


class Placement:
    def __init__(self, scale: Scale, precision: float) -> None:
        self.blocks = self.faults = 0
        self.is_finished = False
        self.latest: Estimate | None = None  # at the end of the last round
        self.expected_blocks = (2 * batch.Z_95 * ELO_PER_LOGIT / precision) ** 2 / scale.players
        self._most_blocks = batch.PROVISIONAL_BLOCKS + int(PATIENCE * self.expected_blocks)
        self._scale, self._precision = scale, precision
        self._ratings = {rung: anchor.elo for rung, anchor in scale.anchors.items()}
        self._ends = min(self._ratings.values()), max(self._ratings.values())
        self._results = Results()
        self._round_end = SHORTEST_ROUND

    @property
    def games(self) -> int:
        return len(self._results)

    def opponents(self, block: int) -> list[int] | None:
        """Their rungs. None if the block is not in the current round."""
        if block >= self._round_end:
            return None
        aim = self.latest.elo if self.latest else sum(self._ends) / 2
        aim += SIDESTEP_ELO if block % 2 else -SIDESTEP_ELO
        by_distance = sorted(self._ratings, key=lambda rung: abs(self._ratings[rung] - aim))
        return sorted(by_distance[: self._scale.players - 1])

    def add(self, games: Iterable[tuple[Sequence[int], Sequence[int]]], faults: int = 0) -> None:
        """The next block. Each game has who sat where, and their ranks."""
        self.faults += faults
        for seated, ranks in games:
            self._results.add(self.blocks, seated, ranks)
        self.blocks += 1
        if self.blocks == self._round_end:
            self._plan_round()

    def estimate(self) -> Estimate:
        """A flatter slope is the Elo model on a shorter scale."""
        slope, anchors = self._slope(), self._scale.anchors.items()
        shorter = {rung: Anchor(round(slope * elo), margin) for rung, (elo, margin) in anchors}
        fit = batch.fit(self._results, 1 + len(shorter), anchors=shorter)
        error, of_anchors = float(fit.error[THE_BOT]), float(fit.anchor_error[THE_BOT])
        # Once for the shorter scale, and once because the slope was estimated on the steep side.
        of_games = math.sqrt(error**2 - of_anchors**2) / slope**2
        margin = batch.Z_95 * math.hypot(of_games, of_anchors)
        return Estimate(float(fit.elo[THE_BOT]) / slope, margin, batch.Z_95 * of_anchors)

    def is_out_of_reach(self, estimate: Estimate) -> bool:
        beyond = max(self._ends[0] - estimate.elo, estimate.elo - self._ends[1])
        return beyond - estimate.margin > OUT_OF_REACH_ELO

    def _slope(self) -> float:
        pairs = comparisons.meetings(self._results, 1 + len(self._ratings))
        opponents, wins, games = np.transpose(
            [
                (self._ratings[pair.opponent], pair.ahead + pair.level / 2, pair.games)
                for pair in pairs
                if pair.bot == THE_BOT
            ]
        )
        return slope_of(opponents, wins, games, self.faults / self.games)

    def _plan_round(self) -> None:
        _, margin, anchor_margin = self.latest = self.estimate()
        left_for_games = self._precision**2 - anchor_margin**2
        needed: float = self._most_blocks
        if left_for_games > 0:
            needed = min(needed, self.blocks * (margin**2 - anchor_margin**2) / left_for_games)
        if self.is_out_of_reach(self.latest):
            needed = 0
        self.expected_blocks = max(needed, batch.PROVISIONAL_BLOCKS)
        self.is_finished = self.blocks >= self.expected_blocks
        if not self.is_finished:
            # Half as many again at most, and short of the end, since both estimates still move.
            length = min(self.blocks / 2, 0.7 * (self.expected_blocks - self.blocks))
            self._round_end += SHORTEST_ROUND * math.ceil(length / SHORTEST_ROUND)
