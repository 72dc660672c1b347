import json
import shutil
from pathlib import Path

import pytest
from bot_folders import SHORT_GAMES, bot_folder
from in_process import invoke

from arena.store import Store

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("warm_starts")]
SHORT = ("--config", "short.toml", "--seed", 0, "--jobs", 1)


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("short.toml").write_text(SHORT_GAMES)
    bot_folder(tmp_path / "busy")
    bot_folder(tmp_path / "idle", idle=True)


def test_it_plays_whole_blocks_and_prints_the_standings():
    bots = ("busy", "busy:idle=true", "idle")
    flags = ("--games", 7, "--players", 2, "--bank", "1s", "--out", "out", *SHORT)
    assert "busy:idle=true" in invoke("match", *bots, *flags).stdout
    board = json.loads(invoke("leaderboard", "out", "--format", "json").stdout)
    assert (board["games"], board["clock"]["bank_ms"], board["bots"][0]["name"]) == (
        8,
        1000,
        "busy",
    )
    assert "raise --games" in invoke("match", *bots, *flags).stderr
    invoke("match", *bots, *flags, "--games", 10)
    assert "10 games" in invoke("verify", "out").stdout


def test_each_match_gets_a_folder_of_its_own_unless_it_never_began():
    failed = invoke("match", "busy", "idle:never_starts=true", *SHORT, exit_code=5)
    assert "idle" in failed.stderr
    for folder in ("results/busy-vs-idle", "results/busy-vs-idle-2"):
        assert f"in {folder}." in invoke("match", "busy", "idle", "--games", 1, *SHORT).stderr


def test_one_bot_is_no_match():
    assert "at least two" in invoke("match", "busy", exit_code=2).stderr


def test_an_sdk_bots_notes_counters_and_log_are_stored():
    Path("busy/bot.toml").write_text('command = ["{python}", "bot.py"]')
    Path("busy/bot.py").write_text(
        "from arena.sdk import Bot, serve\n"
        "class Talker(Bot):\n"
        "    def act(self, turn):\n"
        "        print('thinking')\n"
        "        turn.note('depth 9')\n"
        "        turn.note('x' * 2**21)\n"
        "        turn.count('nodes', 3)\n"
        "        return turn.legal[0]\n"
        "serve(Talker)"
    )
    invoke("match", "busy", "idle", "--games", 1, "--keep-logs", "--out", "out", *SHORT)
    with Store.open(Path("out")) as store:
        game = store.record(1)
    seat = [seat.bot for seat in game.seats].index("busy")
    decisions = game.seats[seat].decisions
    assert [note.text[:9] for note in game.notes] == ["depth 9\nx"] * decisions
    assert game.logs[seat] == "thinking\n" * decisions
    assert (game.seats[seat].counters, game.faults) == ({"nodes": 3 * decisions}, ())


def test_a_gates_games_answer_to_its_bots_own_names():
    flags = ("--max-blocks", 1, "--out", "out", *SHORT)
    invoke("gate", "./busy:salt=1", "idle", *flags, exit_code=4)
    for name, losses in {"busy": 0, "./busy:salt=1": 0, "idle": 2, "baseline": 2}.items():
        lines = invoke("games", "out", "--bot", name, "--lost", "--format", "jsonl").stdout
        assert len(lines.splitlines()) == losses


def test_python_means_the_arenas_where_there_is_none_as_in_a_league(monkeypatch):
    Path("bin").mkdir()
    Path("bin/env").symlink_to(shutil.which("env"))
    monkeypatch.setenv("PATH", str(Path("bin").resolve()))
    Path("busy/bot.toml").write_text('command = ["python", "-S", "bot.py"]')
    assert "2 games" in invoke("match", "busy", "idle", "--games", 2, *SHORT).stdout
