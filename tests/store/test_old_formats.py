"""Stored results always open. The folders here were written by record_format.py."""

import json
import shutil
from pathlib import Path

import pytest
from league_project import arena

from arena.store import FORMAT_VERSION


@pytest.fixture(params=range(1, FORMAT_VERSION + 1))
def folder(request, tmp_path):
    return shutil.copytree(Path(__file__).with_name(f"format-{request.param}"), tmp_path / "old")


def test_its_games_read_as_they_did(folder):
    then = (folder / "games.jsonl").read_text().splitlines()
    now = arena("games", folder, "--format", "jsonl").stdout.splitlines()
    for old, new in zip(map(json.loads, then), map(json.loads, now), strict=True):
        faults = zip(new["faults"], old["faults"], strict=True)
        new["faults"] = [{key: now[key] for key in then} for now, then in faults]
        assert {key: new[key] for key in old} == old  # fields may be added


def test_its_standings_and_moves_can_be_shown(folder):
    board = json.loads(arena("leaderboard", folder, "--format", "json").stdout)
    assert sorted(row["name"] for row in board["bots"]) == ["b", "e", "f"]
    assert arena("replay", folder, 0).exit_code == 0


def test_its_games_and_its_schedules_still_verify(folder):
    """If this fails, the rules or a schedule changed without a new version number."""
    result = arena("verify", folder)
    assert result.exit_code == 0, result.stdout
    assert "The schedule and the deals came from the seed" in result.stdout
