"""Results folders that release 6259abd wrote open, verify and continue: see record_6259abd.py."""

import json
import shutil
from pathlib import Path

import pytest
from in_process import invoke
from public_surface import RELEASE
from release_runs import (
    RUNS,
    assert_holds,
    games,
    lengthen_the_event,
    recorded_standings,
    standings,
)

pytestmark = pytest.mark.usefixtures("warm_starts")

STORED = RELEASE / "6259abd"


@pytest.fixture(params=RUNS)
def folder(request, tmp_path, monkeypatch):
    monkeypatch.delenv("ARENA_SEED", raising=False)
    monkeypatch.chdir(shutil.copytree(STORED / "project", tmp_path / "project"))
    return shutil.copytree(STORED / request.param, Path(request.param))


def recorded_games(folder, when):
    return list(map(json.loads, (STORED / f"{folder}.{when}.jsonl").read_text().splitlines()))


def test_its_games_and_standings_are_as_they_were(folder):
    assert_holds(games(folder), recorded_games(folder, "games"))
    assert_holds(standings(folder), recorded_standings(STORED / f"{folder}.leaderboard.json"))


def test_its_games_verify_and_keep_their_notes(folder):
    count = len(recorded_games(folder, "games"))
    assert f"{count} of {count} games agree" in invoke("verify", folder).stdout
    assert "an opening" in invoke("replay", folder, 0).stdout


@pytest.mark.parametrize("folder", ["tune-unset"], indirect=True)
def test_a_tuning_run_reports_the_final_match_that_it_played(folder):
    shown = invoke(*RUNS[folder.name][1], "--out", folder, "--report", "again.json").stdout
    report = json.loads(Path("again.json").read_text())
    assert (report["baseline"], report["seed"], report["games"]) == ({"salt": 4}, 0, 10)
    assert "the starting ones" in shown


@pytest.mark.slow
def test_it_continues_as_the_release_would_have(folder):
    if folder.name == "event" and not shutil.which("bwrap"):
        pytest.skip("needs bubblewrap")
    lengthen_the_event(Path())
    _, again, exit_code = RUNS[folder.name]
    invoke(*again, "--out", folder, "--jobs", 1, exit_code=exit_code)
    assert_holds(games(folder), recorded_games(folder, "continued"))
    assert standings(folder)["rating"]["order"] == "score"
    invoke("verify", folder)
