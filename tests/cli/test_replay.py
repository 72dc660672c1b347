import json
import re
import subprocess
import sys

import pytest
from bot_folders import SHORT_GAMES, bot_folder
from in_process import invoke
from msgspec.structs import replace
from positions import TEA_HOUSE, position

from arena.engine import RULES_VERSION
from arena.protocol.records import Note
from arena.replay.narration import Narrator, narrate
from arena.store import Store
from benchmarks.shared.made_up_league import made_up_game, write_league
from benchmarks.shared.played_games import played_game

pytestmark = pytest.mark.usefixtures("warm_starts")


@pytest.fixture(scope="module")
def league(tmp_path_factory):
    folder = tmp_path_factory.mktemp("league")
    bot_folder(folder / "bots/busy")
    bot_folder(folder / "bots/frail", crash_at=2)
    bots = '[schedule]\nblocks = 1\n[[bots]]\npath = "bots/*"'
    (folder / "league.toml").write_text(f"seed = 1\n{SHORT_GAMES}{bots}")
    invoke("run", folder / "league.toml", "--out", folder / "out", "--jobs", 1)
    return folder


def game_with_first_seat(league, bot):
    with Store.open(league / "out") as store:
        return [store.record(game).seats[0].bot for game in (0, 1)].index(bot)


@pytest.mark.slow
def test_a_game_is_told_turn_by_turn(league):
    text = invoke("replay", league / "out", game_with_first_seat(league, "busy")).stdout
    text = " ".join(text.split())
    assert "1 Wainwright 2 Fabric Warehouse 3 Spice Warehouse 4 Fruit Warehouse" in text
    assert (
        "Round 1 0 busy moves to the Post Office (5), leaves an assistant, collects the mail"
        in text
    )
    assert "0 Rubies, 4 Lira, 1 green, 1 yellow, 1 card" in text  # it began with 2 Lira and a card
    assert "Result after 2 rounds, as it stood at the round limit" in text


@pytest.mark.slow
def test_a_fault_is_shown_where_it_came_and_with_its_stderr(league):
    text = invoke("replay", league / "out", game_with_first_seat(league, "frail")).stdout
    assert "(5), faults (crash), and a substitute plays on" in " ".join(text.split())
    assert "frail in seat 0, crash" in text
    assert r"marker [/x] \x1b[2J" in text


@pytest.mark.slow
def test_a_seats_messages_bring_its_fault_about_again(league):
    game = game_with_first_seat(league, "frail")
    messages = invoke("replay", league / "out", game, "--messages", 0).stdout
    bot = [sys.executable, league / "bots/frail/bot.py"]
    done = subprocess.run(bot, input=messages, capture_output=True, text=True)
    assert json.loads(done.stdout.splitlines()[-1]) == {"id": 1, "action": "move 5"}
    assert "marker" in done.stderr


@pytest.mark.slow
def test_dice_are_not_made_up_for_a_game_that_differs(league):
    with Store.open(league / "out") as store:
        game = store.game(0)
    assert narrate(game).board
    assert not narrate(replace(game, result=replace(game.result, digest="other"))).board


@pytest.mark.slow
@pytest.mark.parametrize("arguments", [[2], [0, "--messages", 2]])
def test_a_game_or_seat_that_does_not_exist_is_bad_input(league, arguments):
    assert "0 to 1" in invoke("replay", league / "out", *arguments, exit_code=2).stderr


@pytest.mark.parametrize(
    ("rules", "why"), [("0.0", "under rules version 0.0"), (RULES_VERSION, "arena verify")]
)
def test_a_game_that_the_engine_cannot_follow_is_told_in_words(tmp_path, rules, why):
    write_league(tmp_path, ["ada", "bo"], [[made_up_game(["ada", "bo"], [2, 1], rules=rules)]])
    text = " ".join(invoke("replay", tmp_path, 0).stdout.split())
    assert "no board" in text
    assert why in text
    assert r"0 ada moves to the Fabric Warehouse (2), ends the turn 1 bo juggle [/x]\x1b[2J" in text
    assert "Result after 20 rounds" in text


@pytest.fixture
def annotated(tmp_path):
    game = played_game(["ada", "bo"], ["mocha", "letters"], max_rounds=3)
    game = replace(game, notes=(Note(0, 0, "depth 9\n\x1b[2J"),), logs=("one\ntwo\x07\n", ""))
    return write_league(tmp_path, ["ada", "bo"], [[game, replace(game, logs=())]])


def test_a_note_stands_beside_its_move(annotated):
    text = " ".join(invoke("replay", annotated, 0).stdout.split())
    assert re.search(r"Round 1 0 ada [^,]+ \{depth 9 / \\x1b\[2J\}", text)


def test_a_kept_log_is_printed_and_a_missing_one_explained(annotated):
    assert invoke("replay", annotated, 0, "--log", 0).stdout == "one\ntwo\\x07\n"
    assert invoke("replay", annotated, 0, "--log", 1).stdout == ""
    assert "Seat 1 wrote nothing" in invoke("replay", annotated, 0, "--log", 1).stderr
    assert "no seat 2" in invoke("replay", annotated, 0, "--log", 2, exit_code=2).stderr
    assert "--keep-logs" in invoke("replay", annotated, 1, "--log", 0, exit_code=2).stderr


def test_one_round_comes_with_the_board_as_it_began(annotated):
    first, second = (invoke("replay", annotated, 0, "--round", n).stdout for n in (1, 2))
    assert re.findall(r"Round \d", second) == ["Round 2"]
    assert "M0 M1" in first  # both start on the Fountain
    assert "M0 M1" not in second
    assert "R red, G green, Y yellow, B blue" in first
    assert "1 bo   Rubies 0, Lira 3, capacity 2, stack 4, cards 1, coffee 0" in first
    assert "rounds 1 to 3" in invoke("replay", annotated, 0, "--round", 4, exit_code=2).stderr


def test_a_step_shows_its_gain_and_a_turn_its_sum():
    game = position("mocha", at=TEA_HOUSE, lira=1, dice=[(3, 4)])
    narrator = Narrator(game.game, game.view)
    for number, action in enumerate(["call 7", "keep roll", "end turn"]):
        seen = game.state.event_count
        narrator.add(number, game.play(action).state.events(None, seen), game.view)
    (turn,) = narrator.turns
    assert [step.words for step in turn.steps] == [
        "calls 7 at the Tea House [dice 3 and 4]",
        "keeps the roll [gains 7 Lira]",
        "ends the turn",
    ]
    assert (str(turn.ledger), turn.holdings) == ("gains 7 Lira", "0 Rubies, 8 Lira")
