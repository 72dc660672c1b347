"""A small neural network that tells how many more rounds a player needs to reach the target.

It has one hidden layer, and works in whole numbers so that every machine agrees. The weights from
one input to all the hidden units lie side by side in a single Python int, so one `+` adds them all.
"""

from typing import Final, final

from mypy_extensions import i64

from arena.engine import State
from arena.engine.reading import BoardReader, PlayerReader
from arena_bots.search.features import SCALES, FeatureExtractor
from arena_bots.search.turn_tree import ROUND, Evaluator

UNIT: Final = 256  # the weight that stands for 1
LANE_BITS: Final = 16
LANE_ZERO: Final = 1 << (LANE_BITS - 1)  # added to each hidden unit, to keep its lane positive
TIE_BREAK: Final = 15  # for each Lira of a player who has reached the target


def _side_by_side(weights: list[int]) -> int:
    return sum([weight << (LANE_BITS * lane) for lane, weight in enumerate(weights)])


@final
class HiddenLayer(FeatureExtractor):
    def __init__(self, rows: list[int]) -> None:
        super().__init__()
        self.rows = rows
        self.total = 0

    def activate(self, index: i64) -> None:
        self.total += self.rows[index]


@final
class Network(Evaluator):
    def __init__(self, weights: dict[str, list[int]]) -> None:
        """A row of weights for "bias", for "output", and for each level, such as "lira = 7"."""
        self.bias = _side_by_side([LANE_ZERO + weight for weight in weights["bias"]])
        self.output = weights["output"]
        unknown = [0]  # a card that was added after the training counts for nothing
        self.hidden = HiddenLayer([_side_by_side(weights.get(name, unknown)) for name in inputs()])

    def worth(self, state: State, seat: i64) -> i64:
        board = BoardReader(state)
        me = PlayerReader(state, seat)
        if me.rubies >= board.ruby_target:
            return ROUND * (me.rubies - board.ruby_target) + TIE_BREAK * me.lira
        self.hidden.total = self.bias
        self.hidden.read(board, me)
        units: i64 = len(self.output)
        lanes = self.hidden.total.to_bytes(2 * units, "little")
        rounds: i64 = 0
        for unit in range(units):
            level: i64 = i64(lanes[2 * unit]) + 256 * i64(lanes[2 * unit + 1]) - LANE_ZERO
            rounds += max(level, 0) * i64(self.output[unit])
        return -max(rounds * ROUND // (UNIT * UNIT), ROUND)


def inputs() -> list[str]:
    return [f"{scale.name} = {level + 1}" for scale in SCALES for level in range(scale.top)]
