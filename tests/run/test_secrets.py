"""Whole commands, with a bot that prints whatever it can find of another entry's key."""

import pytest
from league_project import arena, bot

pytestmark = pytest.mark.usefixtures("warm_starts")

KEY = "sk-canary-0123456789"
NOSY = """
import os, sys
print("given:", os.environ.get("MODEL_KEY"), os.environ.get("A_COPY"), file=sys.stderr)
sys.exit("found: " + open({file!r}).read())
"""
CONFIG = ["--config", "league.toml"]
COMMANDS = {
    "run": ["run", "league.toml"],
    "plan": ["plan", "league.toml", "--yes"],
    "check --league": ["check", "--league", "league.toml", "nosy"],
    "check": ["check", "nosy", *CONFIG],
    "match": ["match", "nosy", "random", *CONFIG],
    "gate": ["gate", "nosy", "random", *CONFIG],
    "tune": ["tune", "nosy", "--param", "width=1..9", *CONFIG],
    "play": ["play", "nosy", *CONFIG],
    "review": ["review", "earlier", "0", "--judge", "nosy"],
    "final": ["run", "final.toml"],
}


@pytest.mark.slow
@pytest.mark.parametrize("command", COMMANDS.values(), ids=COMMANDS)
def test_another_entrys_key_is_withheld_and_masked(project, monkeypatch, command):
    monkeypatch.chdir(project.root)
    monkeypatch.setenv("MODEL_KEY", KEY)
    monkeypatch.setenv("A_COPY", f"Bearer {KEY}")
    (file := project.root / "key.txt").write_text(KEY)
    (project.folder("nosy") / "bot.py").write_text(NOSY.format(file=str(file)))
    model = bot("model", options={"api_key_env": "MODEL_KEY"})
    if "earlier" in command or "final.toml" in command:
        project.write(["a", model], out="earlier", schedule={"blocks": 1}).run()
        project.write([{"path": "nosy"}, {"from": "earlier"}]).file.rename("final.toml")
    project.write([{"path": "nosy"}, model])
    shown = arena(*command).output
    assert "given: None None" in shown
    assert "found: [secret]" in shown
    assert KEY not in shown
