import subprocess
import sys

import pytest
from in_process import invoke
from league_project import bot

from benchmarks.shared.made_up_league import crash, made_up_game, write_league

pytestmark = pytest.mark.usefixtures("warm_starts")


def files(folder):
    return {path.name: path.read_text() for path in folder.iterdir()}


def test_each_bot_hears_of_its_own_troubles_alone(tmp_path):
    faults = [crash(0, "ada's secret ```"), crash(1, "bo's secret")]
    played = [[made_up_game(["ada", "bo", "cy"], [2, 2, 1], faults)] * 12]
    statuses = {"dud": ("excluded", "dud's secret"), "idle": ("absent",)}
    league = write_league(tmp_path / "out", ["ada", "bo", "cy", "dud", "idle"], played, statuses)
    invoke("feedback", league, "--out", tmp_path / "feedback")
    sent = {name: files(tmp_path / "feedback" / name) for name in ("ada", "bo", "cy", "dud")}
    for name, own in sent.items():
        for other in ("ada", "bo", "dud"):
            assert (f"{other}'s secret" in "".join(own.values())) == (other == name)
    assert "| Rank | 1 of 3, by TrueSkill |" in sent["cy"]["README.md"]
    assert "In all: 12 crash. The first of each kind follow." in sent["ada"]["README.md"]
    assert sent["ada"]["README.md"].count("````text") == 10
    assert sorted(sent["ada"]) == ["README.md", "game-0.txt", "game-1.txt", "game-2.txt"]
    assert "No hand-in had been matched" in files(tmp_path / "feedback/idle")["README.md"]


def test_any_names_get_folders_of_their_own(tmp_path):
    names = ["../up", "-up", "Ada", "ada", ".", "a@old", "a"]
    league = write_league(tmp_path / "out", names, [], {"a@old": ("replaced",)})
    invoke("feedback", league, "--out", tmp_path / "feedback")
    folders = {path.parent.name for path in tmp_path.glob("feedback/*/README.md")}
    assert folders == {"-up", "-up (2)", "Ada", "ada (2)", "unnamed", "a"}
    assert files(tmp_path / "feedback/-up")["README.md"].startswith("# -up in")


def test_only_earlier_feedback_is_replaced(tmp_path):
    league = write_league(tmp_path / "out", ["ada", "bo"], [[made_up_game(["ada", "bo"], [1, 2])]])
    invoke("feedback", league, "--out", tmp_path / "feedback")
    invoke("feedback", league, "--out", tmp_path / "feedback", "--replays", 0)
    assert list(files(tmp_path / "feedback/ada")) == ["README.md"]
    (tmp_path / "thesis").mkdir()
    (tmp_path / "thesis/draft.txt").write_text("mine")
    for out in ("thesis", "out", "."):
        invoke("feedback", league, "--out", tmp_path / out, exit_code=2)
    assert files(tmp_path / "thesis") == {"draft.txt": "mine"}


def test_a_grade_in_a_letter_and_another_leagues_letters_are_kept(tmp_path):
    played = [[made_up_game(["ada", "bo"], [1, 2])]]
    first, second = (write_league(tmp_path / name, ["ada", "bo"], played) for name in "12")
    out = tmp_path / "feedback"
    invoke("feedback", first, "--out", out)
    assert "another league" in invoke("feedback", second, "--out", out, exit_code=2).stderr
    (out / "ada/README.md").write_text("Grade: A")
    assert "ada/README.md" in invoke("feedback", first, "--out", out, exit_code=2).stderr
    assert files(out / "ada")["README.md"] == "Grade: A"


@pytest.mark.slow
def test_the_messages_reproduce_a_fault(project):
    project.write(["a", bot("b", options={"crash_at": 2})], schedule={"blocks": 1}).run()
    invoke("feedback", project.out, "--out", project.root / "feedback")
    with next((project.root / "feedback/b").glob("*.jsonl")).open() as messages:
        again = subprocess.run(
            [sys.executable, project.root / "bot.py"], stdin=messages, capture_output=True
        )
    assert (again.returncode, again.stderr.decode()) == (1, project.faults()[0].stderr)
