import re

import pytest
from league_project import arena

from arena.league.setup import load_league

pytestmark = pytest.mark.usefixtures("warm_starts")


@pytest.mark.slow
def test_the_file_sets_out_and_no_seed_and_runs(tmp_path):
    file = tmp_path / "new league/league.toml"
    assert arena("init", file.parent).exit_code == 0
    setup = load_league(file)
    assert (setup.out, setup.seed) == (file.parent / "results/league", None)
    file.write_text(file.read_text().replace("blocks = 20", "blocks = 1"))
    result = arena("run", file, "--jobs", 1)
    assert result.exit_code == 0
    assert re.search(r"^ *1 +greedy", result.stdout, re.MULTILINE)


def test_every_key_that_is_commented_out_is_right(tmp_path):
    arena("init", tmp_path)
    file = tmp_path / "league.toml"
    file.write_text(re.sub(r"(?m)^# (?=\w+ = |\[\[)", "", file.read_text()))
    for name in ("mine", "mybot"):
        (tmp_path / name).mkdir()
    (tmp_path / "mybot/bot.toml").write_text('command = ["./bot"]')
    assert [entry.name for entry in load_league(file).entries] == [
        "greedy",
        "random",
        "anchor:12",
        "mybot",
        "mine",
    ]


def test_nothing_is_overwritten(tmp_path):
    (tmp_path / "league.toml").write_text("mine")
    assert "already exists" in arena("init", tmp_path).stderr
    assert arena("init", tmp_path / "league.toml").exit_code == 2
    assert (tmp_path / "league.toml").read_text() == "mine"
