"""The guards that every command gets from `open_run`."""

import shutil

import pytest
from bot_folders import SHORT_GAMES, bot_folder
from league_project import arena, bot
from public_surface import RELEASE

from arena.errors import ArenaError
from arena.run import pipeline

pytestmark = pytest.mark.usefixtures("warm_starts")

COMMANDS = {
    "match": ["match", "mybot", "random"],
    "gate": ["gate", "mybot", "random"],
    "tune": ["tune", "mybot", "--param", "width=1..9"],
    "check": ["check", "mybot"],
    "play": ["play", "mybot"],
}
each_command = pytest.mark.parametrize("command", COMMANDS.values(), ids=COMMANDS)


@pytest.fixture
def spec_of(project, monkeypatch):
    """What a command was about to run."""
    monkeypatch.chdir(project.root)
    bot_folder(project.root / "mybot")
    specs = []

    def stop(spec):
        specs.append(spec)
        raise ArenaError("seen")

    def run(*words):
        assert "seen" in arena(*words).stderr
        return specs.pop()

    monkeypatch.setattr(pipeline, "_require_host", stop)
    return run


@each_command
def test_every_command_takes_the_sandbox_flag(spec_of, command):
    assert not spec_of(*command).limits.sandbox
    assert spec_of(*command, "--sandbox").limits.sandbox


@each_command
def test_a_whole_league_file_serves_as_a_config(project, spec_of, command):
    model = bot("model", options={"api_key_env": "MODEL_KEY"}, trusted=True)
    project.write(["a", model], game={"expansions": ["mocha"]}, limits={"sandbox": True})
    spec = spec_of(*command, "--config", project.file)
    assert (spec.game.expansions, spec.limits.sandbox) == (("mocha",), True)
    assert {str(project.file), str(project.out)} <= set(spec.limits.hidden)
    assert all("MODEL_KEY" in entry.rights.withheld for entry in spec.entries)
    assert not spec_of(*command, "--config", project.file, "--no-sandbox").limits.sandbox


def test_one_entry_of_a_league_is_checked_without_the_others_keys(project, spec_of):
    project.write(["a", bot("model", options={"api_key_env": "MODEL_KEY"})])
    (entry,) = spec_of("check", "--league", project.file, "a").entries
    assert (entry.rights.secret, entry.rights.withheld) == (None, ("MODEL_KEY",))


@pytest.mark.slow
@each_command
def test_every_command_hints_at_a_missing_slash(project, monkeypatch, command):
    monkeypatch.chdir(project.root)
    program = project.folder("mybot", command=["mybot"], options={"width": 2}) / "mybot"
    program.write_text("#!/bin/sh\n")
    program.chmod(0o755)
    assert 'Write "./mybot".' in arena(*command).output


@pytest.mark.slow
@pytest.mark.usefixtures("confined")
def test_a_sandboxed_match_has_no_written_seed_to_warn_of(project):
    project.file.write_text(f"{SHORT_GAMES}[limits]\nsandbox = true")
    flags = ["--games", 2, "--jobs", 1, "--config", project.file, "--out", project.out]
    result = arena("match", "random", project.folder("mybot"), *flags)
    assert result.exit_code == 0
    assert "guess" not in result.stderr


def test_no_folder_stands_in_for_a_default_judge_or_adviser(project, spec_of):
    for name in ("expert", "planner"):
        bot_folder(project.root / name)
    assert spec_of("play", "random").entries[-1].plugin == "planner"
    folder = RELEASE / "stored/unfinished"
    (judge,) = spec_of("review", shutil.copytree(folder, "stored"), 0).entries
    assert judge.plugin == "expert"
