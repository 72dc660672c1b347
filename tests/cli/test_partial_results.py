"""What `match`, `gate` and `tune` print when they are interrupted, or when one bot sweeps."""

import re
import tomllib
from pathlib import Path

import pytest
from fake_executor import use_fake_executor
from in_process import invoke

from arena.terminal import wording

STRONG, WEAK = "random:elo=9000", "random"


@pytest.fixture(autouse=True)
def _folder(tmp_path, monkeypatch, fake_executor):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("GITHUB_STEP_SUMMARY", raising=False)


def printed(*words, exit_code=0):
    return invoke(*words, "--seed", 0, "--jobs", 1, exit_code=exit_code).stdout


@pytest.fixture
def interrupted(monkeypatch):
    def run(*words, blocks=3):
        use_fake_executor(monkeypatch, interrupt_after=blocks)
        return printed(*words, exit_code=130)

    return run


def test_an_interrupted_match_prints_its_standings(interrupted):
    shown = interrupted("match", STRONG, WEAK)
    assert "6 games in 3 blocks" in shown
    assert re.search(rf"1 +{STRONG} .* 6 +100%", shown)


def test_an_interrupted_gate_prints_its_counts_and_gives_no_verdict(interrupted):
    shown = interrupted("gate", STRONG, WEAK, "--report", "verdict.json")
    assert shown.startswith("UNFINISHED  There is no verdict yet")
    assert "6 games in 3 blocks (3 ahead, 0 level, 0 behind)" in shown
    assert not Path("verdict.json").exists()


def test_an_interrupted_tuning_run_prints_its_best_options_as_unconfirmed(interrupted):
    shown = interrupted("tune", "random:elo=0", "--param", "elo=0..900", "--games", 90, blocks=30)
    assert shown.startswith("UNFINISHED  No final match")
    assert tomllib.loads(shown.splitlines()[-1])["options"]["elo"] > 0


@pytest.mark.parametrize("command", ["match", "gate"])
def test_before_the_first_block_there_is_nothing_to_print(interrupted, command):
    assert interrupted(command, STRONG, WEAK, blocks=0) == ""


@pytest.mark.parametrize(
    ("bots", "exit_code", "words"),
    [
        ((STRONG, WEAK), 0, "too far ahead to measure (95%: at least +478 Elo)"),
        ((WEAK, STRONG), 3, "too far behind to measure (95%: at most -494 Elo)"),
    ],
)
def test_a_sweep_of_the_gate_gives_a_bound(bots, exit_code, words):
    """n blocks of n put the mean at exp(-1.92 / n) or more. It takes 31 to pass and 34 to fail."""
    shown = printed("gate", *bots, exit_code=exit_code)
    assert words in shown
    assert "1200" not in shown


def test_a_sweep_of_a_match_is_called_unmeasured():
    shown = printed("match", STRONG, WEAK)
    assert f"won or lost every game: {STRONG}, {WEAK}." in shown
    assert "a sweep, which measures no Elo difference" in shown
    assert "every game" not in printed("match", WEAK, WEAK)


@pytest.mark.parametrize(
    ("gain", "words"),
    [
        ((12, -22, 47), "+12 Elo (95%: -22 to +47)"),
        ((600, 300, 1200), "+600 Elo (95%: at least +300)"),
        ((0, -1200, 1200), "0 Elo (95%: no bound)"),
        ((1200, 1200, 1200), "too far ahead to measure"),
    ],
)
def test_no_end_of_the_scale_is_printed_as_a_figure(gain, words):
    assert wording.gain(*gain) == words
