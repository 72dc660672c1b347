import json

import pytest
from bot_folders import bot_folder
from in_process import invoke
from msgspec import to_builtins

from arena.engine import Game
from arena.protocol.messages import Act, Start
from arena.run.positions import Answer
from arena.solve import suite
from arena.solve.scoring import score
from arena.solve.suite import read_suite

pytestmark = pytest.mark.usefixtures("warm_starts")

GAME = Game(2, layout="in-order")


def last_turn(merchant):
    """Seat 1 has the Lira for its last Ruby, and seat 0 wins in the next round otherwise."""
    view = GAME.new_state(1).view(1) | {"to_move": 1}
    view["turn"]["seat"] = 1
    view["players"][0] |= {"rubies": 5, "lira": 90, "merchant": 15}
    view["players"][1] |= {"rubies": 5, "lira": 40, "merchant": merchant}
    legal = list(map(GAME.action_name, GAME.sample_state(view, 0).legal_actions()))
    start, request = Start(1, 0, "cpu", GAME.settings, GAME.rules), Act(9, view, [], legal, 1, 1)
    facts = {"game": 7, "seat": 1, "bot": "a", "start": start, "request": request}
    return to_builtins(facts | {"action": legal[0], "rank": 2})


def write(path, *lines):
    path.write_text("".join(f"{json.dumps(line)}\n" for line in lines))
    return path


@pytest.fixture
def file(tmp_path):
    return write(tmp_path / "suite.jsonl", last_turn(8), last_turn(11))


def test_every_answer_is_scored_against_the_best_and_a_fault_loses_all(file):
    class Judge:
        def action_chances(self, view, actions, careful=False):
            values = {"move 16": 0.6, "move 12": 0.57, "move 7": 0.3, "move 4": 0.5}
            values["move 4"] += 0.1 * careful
            return [values.get(action, 0.1) for action in actions]

    actions = ["move 16", "move 12", "move 7", "move 4", None]
    scored = score(Judge(), read_suite(file)[0], list(map(Answer, actions)))
    assert scored.best == "move 16"
    assert [attempt.loss for attempt in scored.attempts] == pytest.approx([0, 0.03, 0.3, 0, 0.6])
    assert [attempt.is_solved for attempt in scored.attempts] == [True, True, False, True, False]


@pytest.mark.slow
def test_two_bots_are_compared_position_by_position(file, tmp_path):
    wanderer = bot_folder(tmp_path / "wanderer")
    found = json.loads(invoke("solve", file, "expert", wanderer, "--format", "json").stdout)
    assert (found["positions"], found["fixed"], found["broken"]) == (2, [1, 2], [])
    expert, other = found["bots"]
    assert (expert["name"], expert["solved"], other["solved"]) == ("expert", 2, 0)
    assert expert["loss"] < 0.01 < 0.5 < other["loss"] <= 1
    table = invoke("solve", file, wanderer, "expert").stdout
    assert "Fixed (only wanderer solves): 0" in table
    assert "Broken (only expert solves): 2" in table


@pytest.mark.slow
def test_a_bot_gets_its_own_options_and_its_faults_are_told(file, tmp_path):
    result = invoke("solve", file, f"{bot_folder(tmp_path / 'frail')}:crash_at=9")
    assert '"frail" faulted in 2 positions. At line 1 it exited with status 1.' in result.stderr
    assert "Not solved: 2" in result.stdout


def test_a_file_that_an_editor_saved_is_read_alike(file, tmp_path):
    first, second = file.read_bytes().splitlines()
    (saved := tmp_path / "saved").write_bytes(b"\xef\xbb\xbf%b\r\n%b\r\n\r\n" % (first, second))
    assert [p[:2] for p in read_suite(saved)] == [p[:2] for p in read_suite(file)]


@pytest.mark.parametrize(
    ("part", "changes", "message"),
    [
        ("request", {"legal": ["buy ruby"]}, '"legal" does not fit the view'),
        ("request", {"view": {}}, "missing required field"),
        ("start", {"seat": 0}, "it is not that seat's move"),
        ("start", {"rules": "0-old"}, "0-old"),
        ("start", {"game": GAME.settings | {"players": 3}}, "this is not a view of"),
    ],
)
def test_a_bad_line_is_named(tmp_path, part, changes, message):
    line = last_turn(8)
    file = write(tmp_path / "bad.jsonl", line, line | {part: line[part] | changes})
    said = invoke("solve", file, "random", exit_code=2).stderr
    assert "bad.jsonl, line 2: " in said
    assert message in said


def test_a_file_that_is_no_suite_is_refused(file, tmp_path, monkeypatch):
    def refusal(path):
        return invoke("solve", path, "random", exit_code=2).stderr

    (arrays := tmp_path / "a.npz").write_bytes(b"PK\x03\x04\xff")
    assert "must be a .jsonl" in refusal(arrays)
    assert "has no positions" in refusal(write(tmp_path / "empty.jsonl"))
    assert "No such file" in refusal(tmp_path / "missing.jsonl")
    monkeypatch.setattr(suite, "MOST_POSITIONS", 1)
    assert "has more than 1 positions" in refusal(file)
