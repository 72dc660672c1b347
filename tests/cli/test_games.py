import json

import pytest
from in_process import invoke
from public_surface import RELEASE

from benchmarks.shared.made_up_league import crash, made_up_game, write_league


@pytest.fixture(scope="module")
def league(tmp_path_factory):
    played = [
        [made_up_game(["ada", "bo"], [1, 2], [crash(1)]), made_up_game(["bo", "ada"], [1, 2])],
        [made_up_game(["cy", "bo", "bo"], [3, 1, 2], [crash(0)], capped=True)],
    ]
    return write_league(tmp_path_factory.mktemp("league"), ["ada", "bo", "cy"], played)


def games(league, *options):
    lines = invoke("games", league, "--format", "jsonl", *options).stdout.splitlines()
    return list(map(json.loads, lines))


def test_each_line_is_a_game_with_lists_by_seat(league):
    first, second, third = games(league)
    promised = {"game": 0, "block": 0, "bots": ["ada", "bo"], "ranks": [1, 2], "rounds": 20}
    promised |= {"capped": False, "decisions": 100, "digest": "digest"}
    assert promised.items() <= first.items()
    assert {"seat": 1, "kind": "crash", "stderr": "boom"}.items() <= first["faults"][0].items()
    assert second["faults"] == []
    assert (third["game"], third["block"], third["capped"]) == (2, 1, True)


@pytest.mark.parametrize(
    ("options", "numbers"),
    [(["--bot", "ada"], [0, 1]), (["--faults"], [0, 2]), (["--bot", "bo", "--faults"], [0])],
)
def test_games_can_be_picked_out(league, options, numbers):
    assert [game["game"] for game in games(league, *options)] == numbers


def test_a_misspelt_bot_gets_a_suggestion(league):
    assert 'Did you mean "ada"?' in invoke("games", league, "--bot", "adda", exit_code=2).stderr


def test_the_table_has_a_row_for_each_game(league):
    _, *rows = invoke("games", league).stdout.splitlines()
    assert len(rows) == 3
    assert " ".join(rows[2].split()) == "2 1 20 3 cy 1 bo 2 bo seat 0: crash, capped"


@pytest.mark.parametrize(
    ("options", "numbers"),
    [
        (["--bot", "bo", "--vs", "cy"], [2]),
        (["--bot", "bo", "--vs", "bo"], [2]),
        (["--bot", "ada", "--vs", "cy"], []),
        (["--bot", "bo", "--lost"], [0]),
        (["--bot", "ada", "--vs", "bo", "--lost"], [1]),
    ],
)
def test_games_are_picked_by_opponent_and_by_losses(league, options, numbers):
    assert [game["game"] for game in games(league, *options)] == numbers


@pytest.mark.parametrize("options", [["--lost"], ["--vs", "bo"]])
def test_those_filters_need_a_bot(league, options):
    assert "needs --bot" in invoke("games", league, *options, exit_code=2).stderr


def test_a_released_gates_games_answer_to_its_bots_own_names():
    gate = RELEASE / "stored/gate"
    lost = games(gate, "--bot", "random", "--lost")
    assert lost == games(gate, "--bot", "baseline", "--lost") != []
