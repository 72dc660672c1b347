import itertools
import json
import os
import runpy
import shutil
import subprocess
import sys
from importlib.metadata import distributions

import pytest
from in_process import invoke
from packaging.version import Version

from arena.engine import EXPANSIONS, Game
from arena.sdk import Bot, play

pytestmark = pytest.mark.usefixtures("warm_starts", "quick_compilers")

NEEDS = {
    "python": sys.executable,
    "javascript": "node",
    "cpp": "g++",
    "rust": "rustc",
    "java": "javac",
}
PATIENT = '[clock]\nmove = "30s"\nstartup = "60s"\n'


class Aimless(Bot):
    def act(self, turn):
        return self.rng.choice(turn.legal)


@pytest.fixture(autouse=True)
def _java_for_short_runs(monkeypatch):
    monkeypatch.setenv("JAVA_TOOL_OPTIONS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC")


def starter(root, language):
    if not shutil.which(NEEDS[language]):
        pytest.skip(f"needs {NEEDS[language]}")
    invoke("new-bot", root / language, "--lang", language)
    return root / language


def games_of(results):
    return list(map(json.loads, invoke("games", results, "--format", "jsonl").stdout.splitlines()))


@pytest.mark.slow
@pytest.mark.parametrize("language", NEEDS)
def test_each_passes_the_check(tmp_path, language):
    report = invoke("check", starter(tmp_path, language), "--move", "30s").stdout
    for check in ("legality", "timing", "unknown fields", "clean exit", "reuse"):
        assert f"ok       {check}" in report


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("bwrap"), reason="needs bubblewrap")
def test_the_python_one_passes_the_check_in_the_sandbox(tmp_path):
    report = invoke("check", starter(tmp_path, "python"), "--sandbox", "--move", "30s").stdout
    assert "in the sandbox every game gets a fresh process" in report


@pytest.mark.slow
def test_the_five_play_one_league_and_the_same_strategy(tmp_path):
    for language in NEEDS:
        starter(tmp_path / "entries", language)
    league = tmp_path / "league.toml"
    league.write_text(
        f"seed = 1\n{PATIENT}[schedule]\nblocks = 2\n"
        f"[game]\nplayers = 5\nexpansions = {list(EXPANSIONS)}\nmax_rounds = 50\n"
        '[[bots]]\npath = "entries/*"'
    )
    invoke("run", league, "--out", tmp_path / "out", "--jobs", 1)
    games = games_of(tmp_path / "out")
    assert [sorted(game["bots"]) for game in games] == [sorted(NEEDS)] * 10
    assert not any(game["faults"] for game in games)
    # With one strategy in every seat, the five rotations of a deal are one game.
    assert len({(game["block"], game["digest"]) for game in games}) == 2


def test_the_strategy_beats_random_in_every_combination_of_expansions(tmp_path):
    merchant = runpy.run_path(starter(tmp_path, "python") / "bot.py")["Merchant"]
    wins = 0
    for seed, wanted in enumerate(itertools.product([False, True], repeat=len(EXPANSIONS))):
        game = Game(2 + seed % 4, list(itertools.compress(EXPANSIONS, wanted)), max_rounds=40)
        bots = [*(Aimless() for _ in range(game.players - 1)), merchant()]
        wins += play(bots, game, seed=seed).ranks()[-1] == 1
    assert wins >= 14  # of 16; chance would give 5


@pytest.mark.slow
def test_a_compiler_error_is_shown_as_the_compiler_gave_it(tmp_path):
    folder = starter(tmp_path, "cpp")
    (folder / "bot.cpp").write_text("int main() { return rubies; }\n")
    compiler = subprocess.run(["g++", "bot.cpp"], cwd=folder, capture_output=True, text=True)
    assert "rubies" in compiler.stderr
    assert compiler.stderr in invoke("check", folder, exit_code=5).stdout


@pytest.mark.slow
def test_the_python_one_installs_as_a_plugin_and_plays_in_a_league(tmp_path):
    # Not imported: that fails in a process that has looked for pip.
    if not any(Version(d.version) >= Version("70.1") for d in distributions(name="setuptools")):
        pytest.skip("needs setuptools 70.1")
    invoke("new-bot", tmp_path / "My Bot")
    offline = ["--no-index", "--no-build-isolation", "--disable-pip-version-check", "--no-compile"]
    pip = [sys.executable, "-P", "-m", "pip", "install", "--quiet", *offline]
    subprocess.run([*pip, "--target", tmp_path / "site", tmp_path / "My Bot"], check=True)
    shutil.rmtree(tmp_path / "My Bot")
    (tmp_path / "league.toml").write_text(
        f'seed = 1\nout = "out"\n{PATIENT}[schedule]\nblocks = 1\n'
        '[[bots]]\nplugin = "my-bot"\n[[bots]]\nplugin = "random"'
    )
    subprocess.run(
        [sys.executable, "-P", "-m", "arena", "run", tmp_path / "league.toml", "--jobs", "1"],
        env=os.environ | {"PYTHONPATH": str(tmp_path / "site")},
        check=True,
    )
    winners = [game["bots"][game["ranks"].index(1)] for game in games_of(tmp_path / "out")]
    assert winners == ["my-bot", "my-bot"]
