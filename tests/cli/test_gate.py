import json
import shlex
import shutil
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest
from bot_folders import SHORT_GAMES, bot_folder
from in_process import invoke
from manual_commands import blocks_of

from arena.config.flags import Flags
from arena.gate.setup import Request, load_gate

pytestmark = pytest.mark.usefixtures("warm_starts")

DOCS = Path(__file__).parents[2] / "docs"


@pytest.fixture(autouse=True)
def bots(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("GITHUB_STEP_SUMMARY", raising=False)
    bot_folder(tmp_path / "busy")
    bot_folder(tmp_path / "idle", idle=True)
    configure()


def configure(more=""):
    Path("gate.toml").write_text(SHORT_GAMES + more)


def gate(*arguments, exit_code=0):
    """What was printed, and the JSON report."""
    usual = ["--config", "gate.toml", "--seed", 0, "--report", "verdict.json", "--jobs", 1]
    result = invoke("gate", *usual, *arguments, exit_code=exit_code)
    return result.stdout, json.loads(Path("verdict.json").read_text())


@pytest.mark.slow
def test_a_bot_is_exactly_level_with_itself(tmp_path, monkeypatch):
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", "summary.md")
    Path("summary.md").write_text("Earlier steps\n")
    text, verdict = gate("random", "random", "--players", 3, "--report", "a/b.md")
    assert text.startswith("PASSED  random is no worse than random, to within 35 Elo.")
    assert "35 Elo worse passes at most 5% of the time" in text
    assert (verdict["level"], verdict["games"], verdict["gain"]["elo"]) == (31, 93, 0)
    assert Path("summary.md").read_text() == "Earlier steps\n\n" + Path("a/b.md").read_text()
    assert not list(tmp_path.rglob("*.db"))


@pytest.mark.slow
def test_a_worse_bot_fails_and_the_printed_command_repeats_the_run():
    text, verdict = gate(
        "idle", "busy", "--seed", 7, "--margin", 90, "--report", "j.xml", exit_code=3
    )
    assert "idle is worse than busy" in text
    assert verdict["gain"]["high"] < 0
    assert ElementTree.parse("j.xml").find("testsuite/testcase/failure").get("type") == "failed"
    _, _, *arguments = shlex.split(text.partition("To repeat: ")[2])
    invoke("gate", *arguments, "--jobs", 2, "--report", "again.json", exit_code=3)
    assert json.loads(Path("again.json").read_text()) | {"seconds": 0} == verdict | {"seconds": 0}


@pytest.mark.slow
def test_options_and_a_pool_come_from_the_config():
    configure('[baseline]\noptions = { idle = true }\n[[bots]]\npath = "idle"')
    text, verdict = gate("busy", "busy", "--expect", "better", "--margin", 200)
    assert "busy is better than busy" in text
    assert "against idle" in text
    assert verdict["games"] == 4 * verdict["blocks"]


@pytest.mark.slow
def test_an_undecided_gate_goes_on_from_its_folder():
    text, _ = gate("idle", "busy", "--max-blocks", 3, "--out", "out", exit_code=4)
    assert "3 blocks did not settle" in text
    _, continued = gate("idle", "busy", "--out", "out", exit_code=3)
    _, unbroken = gate("idle", "busy", exit_code=3)
    assert (continued["blocks"], continued["llr"]) == (unbroken["blocks"], unbroken["llr"])
    assert gate("idle", "busy", "--out", "out", exit_code=3)[1]["llr"] == unbroken["llr"]
    assert len(invoke("games", "out").stdout.splitlines()) == 1 + unbroken["games"]
    invoke("verify", "out")
    other = ["busy", "busy", "--config", "gate.toml", "--seed", 1, "--out", "out"]
    refusal = invoke("gate", *other, exit_code=2).stderr
    assert "the seed is another one" in refusal
    assert '"candidate" has changed' in refusal


@pytest.mark.slow
def test_a_fault_of_the_candidate_shows_the_game():
    bot_folder(Path("frail"), crash_at=2)
    text, verdict = gate("frail", "busy", "--report", "j.xml", exit_code=5)
    assert "The candidate, frail, faulted (crash) in game 0." in text
    assert "moves to the Post Office" in text
    assert verdict["blocks"] == 1
    for shown in (text, ElementTree.parse("j.xml").find(".//error").text):
        assert r"marker [/x] \x1b[2J" in shown


@pytest.mark.slow
def test_the_change_that_fixes_a_crash_passes():
    bot_folder(Path("frail"), crash_at=2, one_game_in=8)
    text, verdict = gate("busy", "frail", "--margin", 100, "--max-timeouts", "2 %")
    assert "0 by the candidate; up to 2% of its games are tolerated" in text
    assert verdict["void"] > 0
    assert f"baseline in {verdict['void']}" in text


@pytest.mark.slow
def test_a_baseline_that_cannot_start_is_named():
    bot_folder(Path("dud"), never_starts=True)
    text, _ = gate("busy", "dud", exit_code=5)
    assert "The baseline, dud, cannot start" in text
    assert "no such model file" in text


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--margin", "0"], "--margin"),
        (["--margin", "nan"], "--margin"),
        (["--move", "100"], "--move"),
        (["--max-timeouts", "2"], "2% or 0.02"),
        (["--report", "verdict.txt"], ".xml"),
        (["--report", "gate.toml/verdict.md"], "no file can be written"),
        (["--config", "nowhere.toml"], "nowhere.toml"),
        (["--config", "gate.toml"], 'Did you mean "options"?'),
    ],
)
def test_bad_input_is_refused_before_any_game(arguments, words):
    configure("[candidate]\noption = {}")
    assert words in invoke("gate", "busy", "idle", *arguments, exit_code=2).stderr


@pytest.mark.skipif(not shutil.which("actionlint"), reason="needs actionlint")
@pytest.mark.slow
def test_the_workflow_in_the_docs_passes_actionlint():
    workflow = (DOCS / "examples/gate.yml").read_text()
    assert "arena gate" in workflow
    done = subprocess.run(["actionlint", "-"], input=workflow, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


def test_the_workflow_checks_the_baseline_out_first_for_its_lfs_files():
    workflow = (DOCS / "examples/gate.yml").read_text()
    _, baseline, candidate = workflow.split("uses: actions/checkout")
    assert "ref: ${{ github.base_ref }}" in baseline
    assert "lfs: true" in baseline
    assert "ref: " not in candidate


def test_the_config_in_the_docs_is_read():
    (config,) = (text for _, text in blocks_of("improving.md") if text.startswith("# gate.toml"))
    Path("gate.toml").write_text(config)
    request = Request(candidate="busy", baseline="idle")
    terms = load_gate(request, Flags(move="1s", config=Path("gate.toml"))).terms
    assert (terms.players, terms.pool, terms.clock.move_ms) == ((3,), ("greedy",), 1000)
