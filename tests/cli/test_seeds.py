"""Which deals `match`, `tune` and `gate` play."""

import json
from pathlib import Path

import pytest
from bot_folders import bot_folder
from in_process import invoke

from arena.protocol.seeds import block_seed
from arena.store import Store

COMMANDS = {
    "match": ["match", "mybot", "random", "--games", 4],
    "tune": ["tune", "mybot", "--param", "width=1..9", "--games", 4],
    "gate": ["gate", "mybot", "random", "--max-blocks", 2],
}
each_command = pytest.mark.parametrize("command", COMMANDS)


@pytest.fixture(autouse=True)
def mybot(tmp_path, monkeypatch, fake_executor):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("GITHUB_STEP_SUMMARY", raising=False)
    return bot_folder(tmp_path / "mybot")


def seed_of(command, out, *flags):
    """The one that is printed, which must be in the JSON, and must have dealt every block."""
    report = [] if command == "match" else ["--report", "report.json"]
    words = [*COMMANDS[command], "--out", out, "--jobs", 1, *report, *flags]
    shown = invoke(*words, exit_code=4 * (command == "gate")).stdout
    seed = json.loads(invoke("leaderboard", out, "--format", "json").stdout)["seed"]
    assert f"seed {seed}" in shown
    if report:
        written = json.loads(Path("report.json").read_text())
        assert written.get("terms", written)["seed"] == seed
    with Store.open(Path(out)) as store:
        dealt = [block.seed for block in store.block_records()]
    assert dealt == [block_seed(str(seed), block) for block in range(len(dealt))]
    return seed


@pytest.mark.parametrize("command", ["match", "tune"])
def test_each_run_has_new_deals(command):
    assert seed_of(command, "first") != seed_of(command, "second")


def test_a_gate_has_the_deals_of_its_two_versions(mybot):
    seed = seed_of("gate", "first")
    assert seed_of("gate", "second") == seed
    bot_folder(mybot, salt=1)
    assert seed_of("gate", "third") != seed


@each_command
@pytest.mark.parametrize("seed", [0, 7])
def test_the_flag_decides_and_the_folder_keeps_it(command, seed):
    assert seed_of(command, "out", "--seed", seed) == seed_of(command, "out") == seed
    refusal = invoke(*COMMANDS[command], "--out", "out", "--seed", 8, exit_code=2).stderr
    assert "the seed is another one" in refusal


def test_a_match_is_extended_with_the_seed_that_it_drew():
    assert seed_of("match", "out") == seed_of("match", "out", "--games", 10)


def test_the_standings_of_a_league_show_no_seed(project):
    project.write(["a", "b"], seed=5).run()
    assert json.loads(invoke("leaderboard", project.out, "--format", "json").stdout)["seed"] is None
