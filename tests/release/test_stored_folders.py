"""Results folders that the first release wrote open, verify and continue: see record_folders.py."""

import json
import shutil

import pytest
from in_process import invoke
from public_surface import RELEASE
from release_runs import (
    UNDECIDED,
    assert_holds,
    games,
    recorded_standings,
    standings,
    with_todays_bundled_bots,
)

from arena.engine import RULES_VERSION

pytestmark = pytest.mark.usefixtures("warm_starts")

STORED = RELEASE / "stored"


@pytest.fixture(params=["finished", "unfinished", "ladder", "gate"])
def folder(request, tmp_path, monkeypatch):
    monkeypatch.delenv("ARENA_SEED", raising=False)
    return shutil.copytree(STORED / request.param, tmp_path / request.param)


def recorded_games(folder, when):
    return list(map(json.loads, (STORED / f"{folder.name}.{when}.jsonl").read_text().splitlines()))


def test_its_games_read_as_they_did(folder):
    assert_holds(games(folder), recorded_games(folder, "games"))


def test_its_standings_are_as_they_were(folder):
    recorded = recorded_standings(STORED / f"{folder.name}.leaderboard.json")
    assert_holds(standings(folder), recorded)


def test_its_games_verify_and_replay(folder):
    count = len(recorded_games(folder, "games"))
    assert f"{count} games" in invoke("verify", folder).stdout
    assert "Round 1" in invoke("replay", folder, count - 1).stdout


@pytest.mark.slow
def test_it_continues_as_the_release_would_have(folder):
    with_todays_bundled_bots(folder)
    file, flags = STORED / f"{folder.name}.toml", ["--out", folder, "--jobs", 1]
    if folder.name == "gate":
        flags += ["--config", file, "--max-blocks", 4]
        invoke("gate", "greedy", "random", *flags, exit_code=UNDECIDED)
    else:
        invoke("run", file, *flags)
    expected = recorded_games(folder, "continued")
    if folder.name == "ladder":  # it moves on; the others keep their rules
        for game in expected[len(recorded_games(folder, "games")) :]:
            game["rules"] = RULES_VERSION
    assert_holds(games(folder), expected)
    assert standings(folder)["rating"]["order"] == "score"
    invoke("verify", folder)
