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
    ((0, 11), (0, 24), (0, 16), (0, 30)),
    ((93, 13), (104, 23), (146, 17), (139, 25)),
    ((248, 13), (255, 20), (318, 16), (328, 23)),
    ((431, 15), (413, 19), (473, 19), (509, 24)),
    ((598, 15), (555, 23), (623, 18), (681, 24)),
    ((753, 15), (722, 20), (817, 19), (832, 26)),
    ((910, 14), (835, 22), (962, 19), (973, 24)),
    ((1081, 15), (987, 19), (1109, 18), (1095, 27)),
    ((1247, 15), (1127, 22), (1284, 18), (1247, 22)),
    ((1442, 15), (1260, 19), (1430, 18), (1381, 25)),
    ((1592, 14), (1363, 21), (1563, 18), (1462, 23)),
    ((1737, 14), (1457, 19), (1723, 17), (1584, 25)),
    ((1893, 14), (1550, 20), (1861, 17), (1730, 22)),
    ((2035, 14), (1683, 19), (2019, 18), (1845, 25)),
    ((2182, 14), (1793, 21), (2178, 19), (2010, 24)),
    ((2339, 14), (1882, 21), (2352, 19), (2142, 23)),
    ((2472, 14), (1981, 19), (2509, 20), (2253, 22)),
    ((2611, 14), (2100, 19), (2671, 19), (2399, 20)),
    ((2831, 15), (2174, 21), (2845, 18), (2409, 24)),
    ((2944, 13), (2237, 18), (2967, 16), (2486, 27)),
    ((3058, 14), (2304, 19), (3064, 20), (2557, 30)),
    ((3231, 18), (2356, 20), (3177, 25), (2611, 39)),
    ((3324, 31), (2372, 35), (3311, 53), (2689, 79)),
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
