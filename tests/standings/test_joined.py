import json

import pytest
from league_project import arena

pytestmark = pytest.mark.usefixtures("fake_executor")

STRONG, MIDDLE, WEAK = (f"random:elo={elo}" for elo in (600, 300, 0))


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def match(out, *words, seed=1):
    assert arena("match", *words, "--games", 60, "--seed", seed, "--out", out).exit_code == 0


def board(*folders):
    return json.loads(arena("leaderboard", *folders, "--format", "json").stdout)


def test_bots_that_never_met_are_ranked_through_a_version_that_met_both():
    match("one", WEAK, MIDDLE)
    match("two", MIDDLE, STRONG, seed=2)
    joined = board("one", "two")
    rows = [(bot["name"], bot["games"]) for bot in joined["bots"]]
    assert rows == [(STRONG, 60), (MIDDLE, 120), (WEAK, 60)]
    assert [bot["name"] for bot in board("two", "one")["bots"]] == [STRONG, MIDDLE, WEAK]


def test_a_gates_bots_join_under_their_own_names():
    match("one", "random:elo=600", "greedy")
    arena("gate", "planner", "greedy", "--max-blocks", 5, "--out", "gate")
    names = {bot["name"] for bot in board("one", "gate")["bots"]}
    assert names == {"random", "greedy", "planner"}


def test_two_versions_of_one_name_are_two_rows():
    match("one", STRONG, "greedy")
    match("two", WEAK, "greedy", seed=2)
    names = [bot["name"].partition("@") for bot in board("one", "two")["bots"]]
    assert sorted(name[:2] for name in names) == [("greedy", ""), ("random", "@"), ("random", "@")]


def test_the_same_games_count_once():
    match("one", WEAK, MIDDLE)
    match("again", WEAK, MIDDLE)
    assert board("one", "again")["games"] == 60


@pytest.mark.parametrize(
    ("flags", "cause"),
    [(["--move", "2s"], "move_ms: 100 and 2000"), (["--expansions", "mocha"], "expansions")],
)
def test_folders_with_other_conditions_are_refused(flags, cause):
    match("one", WEAK, MIDDLE)
    match("two", WEAK, MIDDLE, *flags)
    result = arena("leaderboard", "one", "two")
    assert (result.exit_code, cause in result.stderr) == (2, True)
