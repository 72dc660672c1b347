"""The README and the guides for bot authors, followed as they are printed."""

import json
import re
import runpy
import shutil
import sys

import numpy as np
import pytest
from manual_commands import DOCS, Shell, blocks_of, follow

from arena import rl
from arena.engine import COMPILED
from arena.store import Store
from benchmarks.shared.mock_endpoint import completion, legal_in, serving


def printed(finished, start):
    """The output of the one command that begins so."""
    (done,) = (done for command, done in finished.items() if command.startswith(start))
    return done.stdout


@pytest.mark.skipif(not COMPILED, reason="it takes minutes on the pure build")
@pytest.mark.slow
def test_the_readmes_first_command_plays_200_games(tmp_path):
    """These tests run on the result of its install."""
    command = next(text for language, text in blocks_of("../README.md") if language == "sh")
    standings = Shell(tmp_path).run(command.strip().partition("pip install . && ")[2]).stdout
    assert "greedy" in standings
    with Store.open(tmp_path / "results/demo") as store:
        assert store.game_count == 200


@pytest.mark.slow
def test_writing_a_bot(tmp_path, monkeypatch):
    finished = follow("writing-bots.md", tmp_path)
    assert "{a guess}" in printed(finished, "arena replay results/trial 0 --round")
    assert "choices" in printed(finished, "arena replay results/trial 0 --log")
    sent = list(map(json.loads, (tmp_path / "game.jsonl").read_text().splitlines()))
    assert sent[1]["seat"] == 1
    answers = list(map(json.loads, printed(finished, "python").splitlines()))[1:]
    assert [answer["id"] for answer in answers] == [m["id"] for m in sent if m["type"] == "act"]

    monkeypatch.syspath_prepend(tmp_path)
    tests = runpy.run_path(tmp_path / "test_mybot.py")
    del sys.modules["mybot"], sys.modules["mybot.bot"]
    tests["test_it_plays_the_great_bazaar"]()


@pytest.mark.skipif(not COMPILED, reason="its reviews need expert")
@pytest.mark.slow
def test_improving_a_bot(tmp_path, monkeypatch):
    (tmp_path / "gitconfig").write_text("[user]\nname = Test\nemail = test@example.invalid\n")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "gitconfig"))
    monkeypatch.delenv("GITHUB_STEP_SUMMARY", raising=False)
    finished = follow("improving.md", tmp_path)
    assert "Adjusted" in finished["arena review results/duel"].stdout
    mistakes = map(json.loads, (tmp_path / "mistakes.jsonl").read_text().splitlines())
    assert {line["bot"] for line in mistakes} == {"mybot"}
    assert "mybot@HEAD" in printed(finished, "arena solve")
    judged = printed(finished, "arena review results/duel 0 --judge")
    assert "judged by counter" in judged
    assert re.search(r"loses \d+\.\d points", judged)
    assert re.search(r"options = \{ lira = \d+, card = \d+ \}", printed(finished, "arena tune"))
    assert printed(finished, "arena gate").startswith("PASSED")


@pytest.mark.slow
def test_language_models(tmp_path):
    pytest.importorskip("httpx2")
    league, keys = tmp_path / "league.toml", set()

    def respond(request):
        keys.add(request["headers"]["authorization"])
        return completion(f"ACTION: {legal_in(request)[0]}")

    def use_the_mock(_command):
        league.write_text(re.sub(r'http://[^"]+', url, league.read_text()))

    with serving(respond) as url:
        finished = follow("llm.md", tmp_path, before=use_the_mock)
    assert keys == {"Bearer your-api-key"}
    assert "Tokens" in printed(finished, "arena plan")
    assert "Tokens" in printed(finished, "arena run")


@pytest.mark.slow
def test_the_commands_of_reinforcement_learning(tmp_path):
    shutil.copytree(DOCS / "examples/rl", tmp_path / "docs/examples/rl")
    finished = follow("rl.md", tmp_path)
    with np.load(tmp_path / "decisions.npz") as arrays:
        assert set(arrays) == {"observation", "action_mask", "action", "reward"}
        assert arrays["observation"].shape == (len(arrays["action"]), rl.OBSERVATION_SIZE)
        assert round(sum(array[0].nbytes for array in arrays.values()) / 1000, 1) == 8.3
    assert "2 games" in printed(finished, "arena match policy")


def test_the_environment_loop_rewards_every_agent(capsys):
    pytest.importorskip("pettingzoo")
    exec(dict(blocks_of("rl.md"))["python"], {})
    rewards = dict(map(str.split, capsys.readouterr().out.splitlines()))
    assert len(rewards) == 4
    assert sum(map(float, rewards.values())) == pytest.approx(0)
