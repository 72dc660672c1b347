"""One bot's place on a scale: which anchors it meets next, and when its rating is precise enough.

Blocks are played in rounds. A round's tables follow from the rounds before it alone, so neither the
number of workers nor an interruption changes a rating.
"""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from arena.rating import batch
from arena.rating.elo import ELO_PER_LOGIT
from arena.rating.results import Results
from arena.rating.scales import Scale

THE_BOT = 0  # beside the anchors, which go by their rungs
SHORTEST_ROUND = 2
SIDESTEP_ELO = 40  # a bot that lies between two rungs meets both
OUT_OF_REACH_ELO = 200  # further beyond an end of the scale, games say too little
# Where the anchors' own errors take up most of the precision, more games would hardly narrow the
# interval. So the games never have to do better than this share of it.
LEAST_SHARE_FOR_GAMES = 0.75


class Estimate(NamedTuple):
    elo: float
    margin: float  # half of the 95% interval
    anchor_margin: float  # the part of it that comes from the anchors' own errors


def margin_with_faults(margin: float, share: float) -> float:
    """A fault loses to any opponent, so a faulty bot's score says less about its level.

    The score's slope falls by about twice the share. The square also covers the pull of the first
    rounds, whose opponents were far off. From a half on, the bot holds even with nobody.
    """
    return margin / max(1 - 2 * share, 0.1) ** 2


class Placement:
    def __init__(self, scale: Scale, precision: float) -> None:
        self.blocks = 0
        self.is_finished = False
        self.latest: Estimate | None = None  # at the end of the last round
        self.expected_blocks = (3 * batch.Z_95 * ELO_PER_LOGIT / precision / scale.players) ** 2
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

    def add(self, games: Iterable[tuple[Sequence[int], Sequence[int]]]) -> None:
        """The next block. Each game has who sat where, and their ranks."""
        for seated, ranks in games:
            self._results.add(self.blocks, seated, ranks)
        self.blocks += 1
        if self.blocks == self._round_end:
            self._plan_round()

    def estimate(self) -> Estimate:
        fit = batch.fit(self._results, 1 + len(self._ratings), anchors=self._scale.anchors)
        margins = (batch.Z_95 * float(error[THE_BOT]) for error in (fit.error, fit.anchor_error))
        return Estimate(float(fit.elo[THE_BOT]), *margins)

    def is_out_of_reach(self, estimate: Estimate) -> bool:
        beyond = max(self._ends[0] - estimate.elo, estimate.elo - self._ends[1])
        return beyond - estimate.margin > OUT_OF_REACH_ELO

    def _plan_round(self) -> None:
        _, margin, anchor_margin = self.latest = self.estimate()
        left_for_games = self._precision**2 - anchor_margin**2
        wanted = max(left_for_games, (LEAST_SHARE_FOR_GAMES * self._precision) ** 2)
        needed = self.blocks * (margin**2 - anchor_margin**2) / wanted
        if self.is_out_of_reach(self.latest):
            needed = 0
        self.expected_blocks = max(needed, batch.PROVISIONAL_BLOCKS)
        self.is_finished = self.blocks >= self.expected_blocks
        if not self.is_finished:
            # Half as many again at most, and short of the end, since both estimates still move.
            length = min(self.blocks / 2, 0.7 * (self.expected_blocks - self.blocks))
            self._round_end += SHORTEST_ROUND * math.ceil(length / SHORTEST_ROUND)
