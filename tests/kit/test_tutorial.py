import json

import pytest
from in_process import invoke
from manual_commands import follow

from arena.engine import COMPILED


def share_of_wins(results, name="mybot"):
    board = json.loads(invoke("leaderboard", results, "--format", "json").stdout)
    assert not any(bot["faults"] for bot in board["bots"])
    (mine,) = (bot for bot in board["bots"] if bot["name"] == name)
    return mine["rank"], mine["wins"] / mine["games"]


@pytest.mark.skipif(not COMPILED, reason="its search takes minutes on the pure build")
@pytest.mark.timeout(900)
@pytest.mark.slow
def test_the_tutorial_goes_from_a_loss_to_a_clear_win(tmp_path):
    follow("tutorial.md", tmp_path)
    rank, share = share_of_wins(tmp_path / "results/first")
    assert rank == 2
    assert share <= 0.2
    mistakes = map(json.loads, (tmp_path / "mistakes.jsonl").read_text().splitlines())
    assert {line["bot"] for line in mistakes} == {"mybot"}
    rank, share = share_of_wins(tmp_path / "results/tuning", "tuned")
    assert rank == 1
    assert share >= 0.7
    rank, share = share_of_wins(tmp_path / "results/second")
    assert rank == 1
    assert share >= 0.6
