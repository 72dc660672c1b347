from collections import Counter

import pytest

from arena.engine import Game

SHORT_PATHS = "15 5 2 14 / 4 12 7 3 / 8 6 11 9 / 13 10 1 16"
BAZAAR = "16 15 18 3 10 / 8 1 21 17 4 / 2 19 7 12 22 / 24 6 25 23 9 / 20 11 5 14 13"


@pytest.mark.parametrize(
    ("expansions", "name", "rows"),
    [
        ([], "short-paths", SHORT_PATHS),
        (["pegasus", "kebab"], "first-game", SHORT_PATHS),
        ([], "long-paths", "16 2 8 11 / 15 7 6 4 / 3 5 12 1 / 10 9 14 13"),
        ([], "in-order", "1 2 3 4 / 5 6 7 8 / 9 10 11 12 / 13 14 15 16"),
        (["mocha"], "first-game", "16 15 18 3 10 / 8 1 7 17 4 / 2 19 6 12 9 / 20 11 5 14 13"),
        (["letters"], "first-game", "9 1 4 21 3 / 15 6 7 11 22 / 13 24 12 14 8 / 10 2 23 5 16"),
        (["mocha", "letters"], "first-game", BAZAAR),
    ],
)
def test_the_fixed_layouts(expansions, name, rows):
    layout = Game(expansions=expansions, layout=name).new_state(1).view(0)["layout"]
    assert " / ".join(" ".join(map(str, row)) for row in layout) == rows


def grid(rows, columns):
    return {(row, column) for row in rows for column in columns}


@pytest.mark.parametrize(
    ("expansions", "places", "size", "fountain_cells"),
    [
        ([], range(1, 17), (4, 4), grid([1, 2], [1, 2])),
        (["kebab"], range(1, 17), (4, 4), grid([1, 2], [1, 2])),
        (["mocha"], range(1, 21), (4, 5), grid([1, 2], [1, 2, 3])),
        (["letters"], [*range(1, 17), *range(21, 25)], (4, 5), grid([1, 2], [1, 2, 3])),
        (["mocha", "letters"], range(1, 26), (5, 5), {(2, 2)}),
    ],
)
def test_random_layouts_keep_the_conditions_and_no_others(expansions, places, size, fountain_cells):
    game, fountains, gaps = Game(expansions=expansions), Counter(), set()
    for seed in range(600):
        layout = game.new_state(seed).view(0)["layout"]
        cells = {layout[row][column]: (row, column) for row, column in grid(*map(range, size))}
        assert sorted(cells) == list(places)
        fountains[cells[7]] += 1
        gaps.add((abs(cells[8][0] - cells[9][0]), abs(cells[8][1] - cells[9][1])))
    allowed = {gap for gap in grid(*map(range, size)) if sum(gap) >= 3}
    assert gaps == {gap for gap in allowed if size == (4, 4) or 0 not in gap}
    assert set(fountains) == fountain_cells
    assert max(fountains.values()) < 1.6 * min(fountains.values())


def test_a_layout_given_as_rows_need_not_keep_the_conditions():
    rows = [[7, 8, 9, 1], [2, 3, 4, 5], [6, 10, 11, 12], [13, 14, 15, 16]]
    assert Game(layout=rows).new_state(1).view(0)["layout"] == rows
