"""Trusted entries, their secrets, and bots that wait on the network."""

import json
import os

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace
from scripted_games import FREE, PATIENT, blamed, confession, play_game

from arena.entrants.build.command import build
from arena.errors import ArenaError, BrokenBotError
from arena.league.setup import load_league
from arena.process.redaction import Redactor
from arena.protocol.jobs import Rights
from arena.referee.preflight import handshake

KEY = "sk-canary-0123456789"
OWNER = Rights(trusted=True, secret="MY_KEY", withheld=("MY_KEY",))
OTHER = Rights(withheld=("MY_KEY",))
STOP = """write(b'{"type":"stop","cause":"the endpoint is down"}\\n')"""


@pytest.fixture(autouse=True)
def key(monkeypatch):
    monkeypatch.setenv("MY_KEY", KEY)
    monkeypatch.setenv("COPY", f"Bearer {KEY}")


@pytest.mark.slow
def test_a_trusted_bot_is_unconfined_beside_a_confined_one(scripted, confined, tmp_path):
    trusted = replace(scripted(start="note('trusted')"), rights=OWNER)
    game = play_game(trusted, scripted(start="note('stranger')"), limits=confined)
    assert blamed(game) == [(1, "crash")]
    assert "Read-only file system" in game.faults[0].stderr
    assert (tmp_path / "trusted").exists()


@pytest.mark.slow
@pytest.mark.parametrize("cue", ["hello", "act"])
def test_only_a_trusted_bot_stops_the_run(scripted, limits, cue):
    bot = scripted("model", **{cue: STOP})
    with pytest.raises(ArenaError, match='"model" stopped the run: the endpoint is down') as caught:
        play_game(replace(bot, rights=OWNER), scripted(), limits=limits)
    assert caught.value.exit_code == 1
    game = play_game(bot, scripted(), limits=limits)
    assert blamed(game) == [(0, "startup" if cue == "hello" else "protocol")]
    assert "trusted = true" in game.faults[0].detail


@pytest.mark.slow
def test_a_stop_before_the_first_game_is_not_a_broken_bot(scripted):
    with pytest.raises(ArenaError, match="stopped the run") as caught:
        handshake(replace(scripted(hello=STOP), rights=OWNER), PATIENT, FREE)
    assert not isinstance(caught.value, BrokenBotError)


@pytest.mark.slow
def test_a_secret_reaches_no_other_bot_and_no_build(scripted, limits, tmp_path):
    look = "[name for name, value in os.environ.items() if 'canary' in value]"
    other = replace(scripted(act=f"confess({look})"), rights=OTHER)
    assert confession(play_game(other, scripted(), limits=limits)) == [[]]
    for rights in (OWNER, OTHER):
        command = ["{python}", "-Sc", f"import os; print({look})"]
        assert build("mine", command, tmp_path, limits, rights=rights) == "[]\n"


@pytest.mark.slow
def test_a_secret_that_its_owner_prints_is_not_kept(scripted):
    leak = (
        "key = os.environ['MY_KEY']; print('key:', key, file=sys.stderr, flush=True)\n"
        "answer(note=key) if nth(1) else answer(action=key)"
    )
    bot = replace(scripted(act=leak), rights=OWNER)
    game = play_game(bot, scripted(), limits=replace(FREE, keep_logs=True))
    assert game.faults[0].stderr == "key: [secret]\n" * 2
    assert "canary" not in repr(game)
    assert repr(game).count("[secret]") == 6  # the fault's three, the log's two, and the note


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([KEY, "sk-", "s", "\n"]), max_size=6), st.integers(1, 30))
def test_a_secret_is_found_however_the_stream_is_cut(pieces, size):
    text, redactor = "".join(pieces).encode(), Redactor([KEY.encode()])
    passed = b"".join(redactor.stream(text[at : at + size]) for at in range(0, len(text), size))
    assert passed + redactor.held == text.replace(KEY.encode(), b"[secret]")


@pytest.mark.slow
def test_a_waiting_bot_starts_on_the_cpu_clock(scripted):
    """Many of them start at once on one core."""
    slow, clock = scripted(load="time.sleep(0.7)"), replace(PATIENT, startup_ms=500)
    handshake(replace(slow, rights=Rights(waits=True)), clock, FREE)
    with pytest.raises(BrokenBotError, match="500 ms"):
        handshake(slow, clock, FREE)


SDK_BOT = """
import os
from arena.sdk import Bot, StopRun, hookimpl

ARENA_BOT_WAITS = True

class Model(Bot):
    def __init__(self, api_key_env):
        self.key = os.environ.get(api_key_env)

    def act(self, turn):
        if os.path.exists({down!r}):
            raise StopRun(f"{{self.key}} was refused")
        with open({cores!r}, "w") as file:
            print(len(os.sched_getaffinity(0)), file=file)
        return turn.legal[0]

@hookimpl
def arena_bot():
    return Model
"""


@pytest.fixture
def model(tmp_path, monkeypatch):
    """The table of a plugin that waits on the network, and stops while the file `down` exists."""
    info = tmp_path / "site/model-1.dist-info"
    info.mkdir(parents=True)
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: model\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[arena.bots]\nmodel = model_bot\n")
    paths = {name: str(tmp_path / name) for name in ("down", "cores")}
    (info.parent / "model_bot.py").write_text(SDK_BOT.format(**paths))
    monkeypatch.syspath_prepend(info.parent)
    monkeypatch.setenv("PYTHONPATH", str(info.parent))
    return {"plugin": "model", "options": {"api_key_env": "MY_KEY"}}


@pytest.mark.slow
@pytest.mark.skipif(not hasattr(os, "sched_getaffinity"), reason="only Linux pins to cores")
def test_a_league_stops_for_a_plugin_and_continues_with_no_loss(project, model, tmp_path):
    claimant = {"api_key_env": "MY_KEY", "log": str(tmp_path / "log")}
    project.folder("stranger", options=claimant)
    project.write([model, {"path": "stranger"}], schedule={"blocks": 1})
    (tmp_path / "down").touch()
    assert '"model" stopped the run: [secret] was refused.' in project.run(expect=1).stderr
    (tmp_path / "down").unlink()
    said = project.run("--jobs", 999).stderr.splitlines()
    assert [line for line in said if "Warning" in line and "round limit" not in line] == []
    assert (len(project.games()), project.faults()) == (2, [])
    assert json.loads((tmp_path / "cores").read_text()) == len(os.sched_getaffinity(0))
    seen = (tmp_path / "log").read_text()
    assert "PYTHONHASHSEED" in seen
    assert KEY not in seen


@pytest.mark.slow
def test_under_the_sandbox_a_plugin_needs_the_organisers_trust(project, model, confined, tmp_path):
    project.folder("stranger")
    (tmp_path / "down").touch()
    bots = [model | {"trusted": True}, {"path": "stranger"}]
    project.write(bots, limits={"sandbox": True}, schedule={"blocks": 1}, clock={"kind": "wall"})
    stderr = project.run("--jobs", 999, expect=1).stderr
    assert "stopped the run" in stderr
    assert "more than this machine's cores" in stderr


def test_trust_comes_only_from_a_bots_own_table(project):
    project.folder("entries/a", trusted=True)
    project.write(["b", {"path": "entries/*", "trusted": True}])
    assert "not a pattern" in project.run(expect=2).stderr
    project.write([{"plugin": "random"}, {"path": "entries/a"}], ladder=True)
    (refused,) = load_league(project.file).refused
    assert "Only the league file can say that" in refused.reason


def test_a_finalist_gains_no_secret_by_its_own_bot_toml(project, fake_executor):
    project.folder("claimant", options={"api_key_env": "MY_KEY"})
    project.folder("owner")
    owner = {"path": "owner", "options": {"api_key_env": "MY_KEY"}}
    project.write([{"path": "claimant"}, owner], schedule={"blocks": 1}).run()
    project.write([{"from": "out", "top": 2}], out="final")
    secrets = {entry.name: entry.rights.secret for entry in load_league(project.file).entries}
    assert secrets == {"claimant": None, "owner": "MY_KEY"}
