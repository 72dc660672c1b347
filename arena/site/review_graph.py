"""A game's win chances as a graph. Its x axis is the slider's: the actions played, in percent."""

from itertools import accumulate
from typing import NamedTuple

from arena.review.types import Review, TurnReview


class Point(NamedTuple):
    number: int  # of the turn
    x: float
    turn: TurnReview


class Graph(NamedTuple):
    judge: str
    start: list[float]
    points: list[Point]  # one for the end of each turn
    curves: list[str]  # by seat: the points of a polyline in a box of 100 by 100

    @property
    def marks(self) -> list[Point]:
        """The mistakes and blunders, the largest first."""
        return sorted((p for p in self.points if p.turn.mark), key=lambda p: -p.turn.loss)


def graph_of(review: Review, lengths: list[int]) -> Graph:
    """`lengths` has the number of actions in each turn."""
    ends = list(accumulate(lengths))
    points = [
        Point(number, round(100 * end / ends[-1], 2), turn)
        for number, (end, turn) in enumerate(zip(ends, review.turns, strict=True), 1)
    ]
    chances = [(0.0, review.start), *((point.x, point.turn.win) for point in points)]
    curves = [
        " ".join(f"{x:g},{100 * (1 - win[seat]):.1f}" for x, win in chances)
        for seat in range(len(review.start))
    ]
    return Graph(review.judge, review.start, points, curves)
