import pytest

from arena.standings.counted import counted
from arena.store import Store
from benchmarks.shared.made_up_league import crash, made_up_game, write_league

BOTS = ["cheat", "ada", "bea"]


@pytest.mark.parametrize(
    ("bots", "ranks", "faulted", "expected", "winners"),
    [
        (["ada", "bea"], [1, 1], [], [1, 1], [0, 1]),
        (["cheat", "ada", "bea"], [1, 2, 3], [], [0, 1, 2], [1]),
        (["cheat", "ada", "ada"], [3, 1, 2], [], [0, 0, 0], []),
        (["cheat", "ada", "bea"], [1, 2, 2], [1, 2], [0, 2, 2], []),
    ],
)
def test_a_game_counts_without_the_disqualified(tmp_path, bots, ranks, faulted, expected, winners):
    game = made_up_game(bots, ranks, map(crash, faulted))
    with Store.open(write_league(tmp_path, BOTS, [[game]])) as store:
        how = counted(store.game(0).result, frozenset([0]))
    assert how.ranks == expected
    assert [seat for seat in range(len(bots)) if how.has_won(seat)] == winners
