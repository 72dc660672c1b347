"""What the organiser can add to the sandbox, and the arena's Python wherever it lies."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from bot_folders import SHORT_GAMES, bot_folder
from msgspec.structs import replace
from scripted_games import PATIENT, confession, play_game

from arena.entrants.build.command import build
from arena.errors import BadInputError
from arena.protocol.jobs import BotSpec, Packages
from arena.referee.preflight import handshake
from arena.store import Store

pytestmark = pytest.mark.slow

ARENA = [sys.executable, "-P", "-m", "arena"]


def test_a_toolchain_is_shown_read_only_and_without_its_tokens(
    scripted, confined, tmp_path_factory, monkeypatch
):
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("HOME", str(home))
    (home / ".cargo/bin").mkdir(parents=True)
    (home / ".cargo/bin/tool").touch()
    (home / ".cargo/credentials.toml").write_text("token")
    (home / "diary").touch()
    bot = scripted(
        act=f"os.chdir('{home}'); confess(os.listdir(), os.listdir('.cargo/bin'), "
        "os.access('.cargo/bin', os.W_OK), os.path.getsize('.cargo/credentials.toml'), "
        f"'{home}/.cargo/bin' in os.environ['PATH'].split(':'))"
    )
    game = play_game(bot, scripted(), limits=replace(confined, toolchains=("~/.cargo",)))
    assert confession(game) == [[".cargo"], ["tool"], False, 0, True]


@pytest.mark.parametrize(
    ("folder", "words"),
    [("~", "would show every bot"), ("/", "would show"), ("/no/such", "no such")],
)
def test_a_toolchain_that_cannot_be_shown_is_the_organisers_mistake(
    scripted, confined, folder, words
):
    with pytest.raises(BadInputError, match=words):
        handshake(scripted(), PATIENT, replace(confined, toolchains=(folder,)))


@pytest.mark.skipif(not Path("~/.rustup/toolchains").expanduser().is_dir(), reason="needs rustup")
def test_rustups_compiler_builds_inside(confined, tmp_path):
    (tmp_path / "bot.rs").write_text('fn main() { println!(r#"{{"type":"ready"}}"#); }')
    limits = replace(confined, toolchains=("~/.cargo", "~/.rustup"))
    build("mine", ["rustc", "bot.rs"], tmp_path, limits)
    handshake(BotSpec("mine", "v1", command=("./bot",), dir=str(tmp_path)), PATIENT, limits)


def test_the_events_packages_are_importable(scripted, limits, tmp_path_factory):
    folder = tmp_path_factory.mktemp("packages")
    folder.chmod(0o755)
    (folder / "listed.py").write_text("ANSWER = 42")
    bot = scripted(act="import listed; confess(listed.ANSWER)")
    game = play_game(bot, scripted(), limits=replace(limits, packages=Packages(str(folder))))
    assert confession(game) == [42]


def environment_through_a_link(root):
    """A virtual environment as uv makes them, with this one's packages."""
    for folder in ("local/bin", "venv/bin"):
        (root / folder).mkdir(parents=True)
    (root / "local/bin/python3").symlink_to(Path(sys.executable).resolve())
    (root / "venv/bin/python").symlink_to(root / "local/bin/python3")
    (root / "venv/pyvenv.cfg").write_text(f"home = {root}/local/bin\n")
    (root / "venv/lib").symlink_to(Path(sys.prefix, "lib"))
    return root / "venv/bin/python"


def run_sandboxed(project, python, **environment):
    project.folder("a"), project.folder("b")
    project.write([{"path": "a"}, {"path": "b"}], limits={"sandbox": True}, schedule={"blocks": 1})
    command = [python, *ARENA[1:], "run", project.file, "--exclude-broken", "--jobs", "1"]
    return subprocess.run(command, capture_output=True, text=True, env=os.environ | environment)


@pytest.mark.skipif(sys.prefix == sys.base_prefix, reason="needs a virtual environment to copy")
@pytest.mark.usefixtures("confined")
def test_a_python_behind_a_link_in_another_folder_plays(project, tmp_path_factory):
    done = run_sandboxed(project, environment_through_a_link(tmp_path_factory.mktemp("uv")))
    assert done.returncode == 0, done.stderr
    assert (len(project.games()), project.faults()) == (2, [])


@pytest.mark.usefixtures("confined")
def test_a_python_that_is_started_through_a_parent_folder_plays(project, tmp_path):
    done = run_sandboxed(project, tmp_path / os.path.relpath(sys.executable, tmp_path.resolve()))
    assert done.returncode == 0, done.stderr
    assert (len(project.games()), project.faults()) == (2, [])


@pytest.mark.usefixtures("confined")
def test_a_sandbox_that_cannot_run_python_is_the_hosts_fault(project, tmp_path):
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/bwrap").write_text(
        f'#!/bin/sh\nexec {shutil.which("bwrap")} --setenv PYTHONHOME /nowhere "$@"'
    )
    (tmp_path / "bin/bwrap").chmod(0o755)
    done = run_sandboxed(project, sys.executable, PATH=f"{tmp_path}/bin:{os.environ['PATH']}")
    assert done.returncode == 1
    assert "no bot is to blame: the sandbox cannot run the arena's own Python" in done.stderr


LOOKS_AROUND = """
import os
os.chdir("/usr/local/share")
assert os.path.isfile("public")
seen = [*os.listdir("rival"), *os.listdir("out"), *filter(os.path.isfile, ["short.toml"])]
assert not seen, seen
"""


@pytest.mark.parametrize(
    "command",
    [
        "gate mybot rival --max-blocks 1 --jobs 1",
        "tune mybot --param salt=0..9 --against rival --games 4 --jobs 1",
        "play mybot --hint rival",
    ],
    ids=["gate", "tune", "play"],
)
@pytest.mark.usefixtures("confined")
def test_every_command_masks_its_files_in_a_folder_under_usr(tmp_path, command):
    script = bot_folder(tmp_path / "mybot", salt=0) / "bot.py"
    script.write_text(LOOKS_AROUND + script.read_text())
    bot_folder(tmp_path / "rival")
    (tmp_path / "short.toml").write_text(SHORT_GAMES)
    (tmp_path / "public").touch()
    moved = ["bwrap", "--dev-bind", "/", "/", "--bind", tmp_path, "/usr/local/share"]
    flags = ["--sandbox", "--config", "short.toml", "--out", "out"]
    done = subprocess.run(
        [*moved, "--chdir", "/usr/local/share", *ARENA, *command.split(), *flags],
        input="a\n" * 50,
        capture_output=True,
        text=True,
    )
    assert "Traceback" not in done.stdout + done.stderr
    with Store.open(tmp_path / "out") as store:
        assert [game.faults for game in store.results()][:1] == [()], done.stderr
