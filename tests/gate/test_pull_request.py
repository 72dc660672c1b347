"""The gate as a bot's author meets it: the Python starter, a git repository, and the defaults."""

import shutil

import pytest
from in_process import invoke
from scratch_git import commit_all

pytestmark = pytest.mark.usefixtures("warm_starts")


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
@pytest.mark.parametrize(
    ("before", "after", "exit_code", "words"),
    [
        ("HABITS", "PREFERENCES", 0, "is no worse"),
        ('"buy ruby", ', "", 3, "is worse"),
    ],
    ids=["harmless", "weakening"],
)
def test_a_commit_to_the_starter(tmp_path, monkeypatch, before, after, exit_code, words):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("GITHUB_STEP_SUMMARY", raising=False)
    invoke("new-bot", "mybot", "--lang", "python")
    commit_all(tmp_path)
    source = tmp_path / "mybot/bot.py"
    assert before in source.read_text()
    source.write_text(source.read_text().replace(before, after))
    commit_all(tmp_path)
    result = invoke("gate", "mybot", "mybot@HEAD~1", "--seed", 0, "--jobs", 1, exit_code=exit_code)
    assert f"mybot {words} than mybot@HEAD~1" in result.stdout
