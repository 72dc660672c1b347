import json

import pytest
from in_process import invoke
from manual_commands import blocks_of, follow

from arena.engine import COMPILED


def record(results):
    """The tutorial's bot's rank, wins and games."""
    board = json.loads(invoke("leaderboard", results, "--format", "json").stdout)
    assert not any(bot["faults"] for bot in board["bots"])
    (mine,) = (bot for bot in board["bots"] if bot["name"] == "mybot")
    return mine["rank"], mine["wins"], mine["games"]


@pytest.mark.skipif(not COMPILED, reason="its search takes minutes on the pure build")
@pytest.mark.slow
def test_the_tutorial_goes_from_a_loss_to_a_win_and_prints_what_it_shows(tmp_path):
    finished = follow("tutorial.md", tmp_path)
    assert "passed, with warnings: game end" in finished["arena check mybot"].stdout
    assert record(tmp_path / "results/first") == (2, 0, 24)
    assert record(tmp_path / "results/second") == (1, 12, 20)
    printed = [line.split() for done in finished.values() for line in done.stdout.splitlines()]
    shown = "".join(text for language, text in blocks_of("tutorial.md") if language == "text")
    assert [line for line in shown.splitlines() if line.split() not in printed] == []
