import json

import pytest
from bot_folders import bot_folder
from typer.testing import CliRunner

from arena.cli.app import build_app
from arena.engine import Game
from arena.engine.words.vocabulary import vocabulary
from arena.protocol.seeds import block_seed, deal_seed
from arena.store import Store
from benchmarks.shared.made_up_league import made_up_game, write_league

pytestmark = pytest.mark.usefixtures("warm_starts")

slow = pytest.mark.slow
FIRST_CHOICES = "a\n" * 200


@pytest.fixture
def play(tmp_path):
    """Three rounds on the board in order, where seat 0's first choice is `move 2`."""
    config = tmp_path / "short.toml"
    config.write_text('[game]\nmax_rounds = 3\nlayout = "in-order"\n[clock]\nbank = "100s"')

    def run(typed, *arguments, exit_code=0):
        command = ["play", "--config", config, "--hint", "random", "--seed", 1, *arguments]
        result = CliRunner().invoke(
            build_app(), list(map(str, command)), input=typed, catch_exceptions=False
        )
        assert result.exit_code == exit_code, result.output
        return result.output

    return run


def stored(folder, game=0):
    with Store.open(folder) as store:
        return store.record(game)


@slow
def test_a_wrong_entry_asks_again_and_the_end_of_input_leaves_quietly(play, tmp_path):
    typed = b"0\nmove 16\n\x1b[2J [/x] \xff\nundo\n  MOVE   2 \n"
    text = play(typed, "random", "--out", tmp_path / "out")
    assert text.count("is not a choice now") == 3
    assert "\x1b" not in text
    assert "nothing to take back" in text
    assert "At the Fabric Warehouse (2)." in text
    assert "Result" not in text


@slow
def test_a_number_moves_to_that_place(play):
    assert "At the Police Station (12)." in play("12\n", "random")


@slow
def test_help_explains_places_cards_and_the_rules(play):
    text = play("help\nhelp 16\nhelp FAR\nhelp governor\nhelp sultn\nrules\nhint\nquit\n", "random")
    assert "take back your last choice" in text
    assert "Now: a Ruby for 15 Lira (9 left)." in text
    assert "Bonus card  Move 3 or 4 steps." in text
    assert "Figure  Governor. Draw a Bonus card" in text
    assert 'nothing called "sultn". Did you mean' in text
    assert "Each turn has four phases." in text
    assert "Hint: " in text


@slow
def test_the_other_hand_stays_hidden(play):
    state = Game(2, layout="in-order").new_state(deal_seed(block_seed("1", 0)))
    mine, theirs = (vocabulary(()).term("card", *state.view(n)["hand"]).title for n in (0, 1))
    text = play("board\n", "random")
    assert mine in text
    assert theirs not in text


@slow
def test_what_is_undone_leaves_no_trace_but_its_count(play, tmp_path):
    out = tmp_path / "out"
    play(FIRST_CHOICES, "greedy", "--out", out)
    text = play("move 3\nend turn\na\n" + "undo\n" * 3 + FIRST_CHOICES, "greedy", "--out", out)
    assert f"arena replay {out} 1" in text
    straight, undone = stored(out, 0), stored(out, 1)
    assert undone.digest == straight.digest
    assert [seat.decisions for seat in undone.seats] == [s.decisions for s in straight.seats]
    assert undone.seats[0].counters == {"undos": 3}
    board = CliRunner().invoke(build_app(), ["leaderboard", str(out), "--format", "json"]).stdout
    assert {bot["name"]: bot["games"] for bot in json.loads(board)["bots"]} == {
        "you": 2,
        "greedy": 2,
    }
    assert "players was 2, and is now 3" in play(
        "", "greedy", "--players", 3, "--out", out, exit_code=2
    )


@slow
def test_a_bot_that_crashes_ranks_last_and_gives_no_hint(play, tmp_path):
    frail = tmp_path / "frail"
    bot_folder(frail, crash_at=1)
    text = play("hint\n" + FIRST_CHOICES, frail, "--hint", frail, "--out", tmp_path / "out")
    assert "frail has no hint (crash)" in text
    assert "faults (crash), and a substitute plays on" in text
    assert [seat.rank for seat in stored(tmp_path / "out").seats] == [1, 2]


@slow
def test_a_leagues_folder_is_refused_before_the_game(play, tmp_path):
    league = write_league(tmp_path / "league", ["a", "b"], [[made_up_game(["a", "b"], [1, 2])]])
    assert "holds the games of a league" in play("", "random", "--out", league, exit_code=2)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["random"] * 5, "room for you and 4 bots"),
        (["random", "greedy", "--players", 2], "need 3 seats, and the game has 2"),
        (["random", "--seat", 2], "seats 0 to 1"),
        (["gredy"], "greedy"),
    ],
)
def test_a_table_that_cannot_be_set_is_bad_input(play, arguments, message):
    assert message in play("", *arguments, exit_code=2)


def test_a_bot_cannot_have_the_persons_name(play, tmp_path):
    text = play("", bot_folder(tmp_path / "you"), "--out", tmp_path / "out", exit_code=2)
    assert '"you" is the name of your own seat' in text
