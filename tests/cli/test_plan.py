import re

import pytest
from bot_folders import SHORT_GAMES, bot_folder
from fake_executor import use_fake_executor
from in_process import invoke

from arena.config.flags import Flags
from arena.league import forecast
from arena.league.setup import load_league

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("warm_starts")]


@pytest.fixture
def league(tmp_path, monkeypatch):
    monkeypatch.setattr(forecast, "TRIAL_SECONDS", 0)
    monkeypatch.chdir(tmp_path)
    games = SHORT_GAMES.replace("[game]", "[game]\nplayers = 2")
    file = tmp_path / "league.toml"
    file.write_text(f'{games}[schedule]\nblocks = 299\n[[bots]]\npath = "bots/*"')
    for name in "abc":
        bot_folder(tmp_path / "bots" / name)
    return file


def test_games_time_and_precision_are_told_and_nothing_is_stored(league):
    text = invoke("plan", league, "--jobs", 1).stdout
    assert "600 games in 300 blocks, about 400 for each bot" in text  # 100 passes over 3 pairs
    assert re.search(r"about \d.* with 1 job, from a trial of [24] games", text)
    # 200 games a pair hold as much about a gap as 300 direct ones: 1.96 * 347 / sqrt(300) Elo.
    assert int(re.search(r"gaps under (\d+)", text)[1]) == pytest.approx(39, abs=3)
    assert {path.name for path in league.parent.iterdir()} == {"bots", "league.toml"}


def test_a_bot_that_cannot_start_is_named(league):
    bot_folder(league.parent / "bots/dud", never_starts=True)
    assert "dud" in invoke("plan", league, exit_code=5).stderr


@pytest.mark.parametrize("format_", ["sampled", "gauntlet"])
def test_a_sample_of_a_large_field_tells_what_the_whole_would(project, monkeypatch, format_):
    use_fake_executor(monkeypatch)
    monkeypatch.setattr(forecast, "TRIAL_SECONDS", 0)
    schedule = {"format": format_, "blocks": 1170}
    project.write([f"bot{number}" for number in range(40)], game={"players": 2}, schedule=schedule)
    whole = forecast.forecast(load_league(project.file, Flags(jobs=1)))
    monkeypatch.setattr(forecast, "DRY_BOTS", 25)
    sample = forecast.forecast(load_league(project.file, Flags(jobs=1)))
    assert (sample.bots, sample.games) == (whole.bots, whole.games) == (40, 2340)
    assert sample.games_per_bot == pytest.approx(whole.games_per_bot, rel=0.05)
    assert sample.gap == pytest.approx(whole.gap, rel=0.12)
