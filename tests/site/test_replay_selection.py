import pytest

from arena.site.replay_selection import Wanted, select
from arena.store import Store
from benchmarks.shared.made_up_league import crash, made_up_game, write_league


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    """Bea wins only game 0 and faults in game 1. Cem leaves after game 2. Ada wins the rest."""
    games = [
        made_up_game(["ada", "bea"], [2, 1]),
        made_up_game(["ada", "bea"], [1, 2], faults=[crash(1)]),
        made_up_game(["ada", "cem"], [1, 2]),
        *(made_up_game(["ada", "bea"], [1, 2]) for _ in range(47)),
    ]
    folder = write_league(tmp_path_factory.mktemp("league"), ["ada", "bea", "cem"], [games])
    with Store.open(folder) as store:
        yield store


@pytest.mark.parametrize(
    ("replays", "games"),
    [(0, []), (1, [49]), (3, [49, 2, 0]), (4, [49, 2, 1, 0]), (6, [49, 48, 47, 2, 1, 0])],
)
def test_each_bot_in_turn_adds_a_win_a_fault_and_then_its_latest(store, replays, games):
    assert select(store, Wanted(replays), [0, 1, 2]).replayed == games


def test_picked_games_come_on_top_and_are_stated(store):
    selection = select(store, Wanted(1, games=[7, 7, 49]), [0, 1, 2])
    assert selection.replayed == [49, 7]
    assert selection.statement.startswith("Replays cover 2 of 50 games.")
    assert selection.statement.endswith("The organiser picked 1 of them.")


def test_a_large_number_means_all(store):
    selection = select(store, Wanted(10**30), [0, 1, 2])
    assert (len(selection.replayed), selection.statement) == (50, "Every game has a replay.")
