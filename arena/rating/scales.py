"""The published ratings of the anchors, which define each scale.

Stored results name their scale, so a published one never changes: add a version instead.
`python -m benchmarks calibration` measures one.
"""

from typing import NamedTuple


class Anchor(NamedTuple):
    elo: int
    margin: int  # half of the 95% interval, for its distance from the rungs around it


class Scale(NamedTuple):
    name: str
    players: int
    expansions: tuple[str, ...]
    rules: str  # the version that it was measured under
    anchors: dict[int, Anchor]  # by rung, from 1


_VARIANTS = (
    ("base", 2, ()),
    ("base", 4, ()),
    ("bazaar", 2, ("mocha", "letters")),
    ("bazaar", 4, ("mocha", "letters")),
)
# A row for each rung, and a column for each variant
_VERSION_1 = (
    ((0, 15), (0, 24), (0, 23), (0, 30)),
    ((93, 19), (104, 23), (142, 26), (139, 25)),
    ((240, 18), (255, 20), (312, 24), (328, 23)),
    ((439, 21), (413, 19), (450, 28), (509, 24)),
    ((593, 20), (555, 23), (606, 27), (681, 24)),
    ((747, 20), (722, 20), (793, 28), (832, 26)),
    ((901, 20), (835, 22), (917, 27), (973, 24)),
    ((1074, 22), (987, 19), (1061, 27), (1095, 27)),
    ((1233, 21), (1127, 22), (1224, 27), (1247, 22)),
    ((1420, 21), (1260, 19), (1381, 28), (1381, 25)),
    ((1569, 20), (1363, 21), (1504, 27), (1462, 23)),
    ((1725, 20), (1457, 19), (1666, 26), (1584, 25)),
    ((1882, 19), (1550, 20), (1794, 27), (1730, 22)),
    ((2027, 20), (1683, 19), (1950, 27), (1845, 25)),
    ((2176, 19), (1793, 21), (2120, 29), (2010, 24)),
    ((2322, 19), (1882, 21), (2303, 29), (2142, 23)),
    ((2461, 20), (1981, 19), (2456, 29), (2253, 22)),
    ((2593, 20), (2100, 19), (2634, 28), (2399, 20)),
    ((2814, 20), (2174, 21), (2812, 28), (2409, 24)),
    ((2929, 19), (2237, 18), (2955, 25), (2486, 27)),
    ((3032, 21), (2304, 19), (3033, 30), (2557, 30)),
    ((3205, 27), (2356, 20), (3159, 36), (2611, 39)),
    ((3269, 52), (2372, 35), (3268, 77), (2689, 79)),
)

SCALES = {
    (name := f"{board}-{players}p-v1"): Scale(
        name,
        players,
        expansions,
        "2-67ee63",
        {rung: Anchor(*row[column]) for rung, row in enumerate(_VERSION_1, 1)},
    )
    for column, (board, players, expansions) in enumerate(_VARIANTS)
}
RUNGS = len(_VERSION_1)
