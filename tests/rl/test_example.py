import json
import shutil
import subprocess
import sys
from importlib.util import find_spec

import pytest
from in_process import invoke
from manual_commands import DOCS, blocks_of

EXAMPLE = DOCS / "examples/rl"


def record_against_greedy(folder, out, games):
    flags = ["--config", folder / "game.toml", "--games", games, "--out", out, "--jobs", 1]
    invoke("match", folder / "policy", "greedy", "--seed", 0, *flags)
    board = json.loads(invoke("leaderboard", out, "--format", "json").stdout)
    (policy,) = (bot for bot in board["bots"] if bot["name"] == "policy")
    assert (policy["games"], policy["faults"]) == (games, 0)
    return policy


def test_the_manuals_vector_loop_prints_the_results_of_games(capsys):
    pytest.importorskip("gymnasium")
    exec(next(text for language, text in blocks_of("rl.md") if language == "python"), {})
    results = capsys.readouterr().out.splitlines()
    assert len(results) >= 64
    assert set(results) <= {"1.0 -1.0", "-1.0 1.0", "0.0 0.0"}


@pytest.mark.slow
def test_the_shipped_policy_takes_games_from_greedy(tmp_path):
    """Ten of 40 is within two standard errors of its measured share, and `random` wins none."""
    assert record_against_greedy(EXAMPLE, tmp_path / "out", 40)["wins"] >= 10


@pytest.mark.slow
@pytest.mark.skipif(not find_spec("sb3_contrib"), reason="sb3-contrib is not installed")
def test_a_short_training_run_gives_weights_that_play(tmp_path):
    folder = shutil.copytree(EXAMPLE, tmp_path / "rl", ignore=shutil.ignore_patterns("*.npz"))
    subprocess.run([sys.executable, folder / "train.py", "0.002"], check=True)
    record_against_greedy(folder, tmp_path / "out", 2)
