"""Building and starting, before the first game."""

import pytest
from msgspec.structs import replace
from scripted_games import FREE, PATIENT, survivors

from arena.entrants.build.command import build
from arena.errors import BrokenBotError
from arena.process.sandbox import bubblewrap
from arena.referee.preflight import handshake

pytestmark = pytest.mark.slow


def test_handshake_says_hello_and_lets_the_bot_go(scripted, tmp_path):
    handshake(
        scripted(hello="note('log', 'hello'); ready()", eof="note('log', 'bye')"), PATIENT, FREE
    )
    assert (tmp_path / "log").read_text() == "hello\nbye\n"


@pytest.mark.parametrize(
    ("load", "cause"),
    [
        ("sys.exit()", "exited with status 0"),
        ("import tensorflowers", "(?s)status 1.*No module named 'tensorflowers'"),
        ("write(b'Loading...\\n')", "answered 'Loading...' instead of"),
    ],
)
def test_a_bot_that_does_not_get_ready_is_named_with_the_cause(scripted, limits, load, cause):
    with pytest.raises(BrokenBotError, match=cause) as caught:
        handshake(scripted("mine", load=load), PATIENT, limits)
    assert '"mine"' in str(caught.value)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"command": ("no-such-program",)}, "no-such-program.*(No such file|not found)"),
        ({"command": ("./scripted_bot.py",)}, "Permission denied"),
        ({"command": ()}, "empty"),
        ({"command": ("a\0b",)}, "NUL"),
        ({"command": ("echo", "x" * 2**21)}, "too long"),
        ({"dir": "/no/such/folder"}, "no folder at /no/such/folder"),
    ],
)
def test_a_command_that_cannot_run_is_the_bots_fault(scripted, limits, change, cause):
    with pytest.raises(BrokenBotError, match=cause):
        handshake(replace(scripted(), **change), PATIENT, limits)


def test_a_build_writes_to_its_folder_and_returns_its_output(tmp_path, limits, monkeypatch):
    monkeypatch.setenv("ARENA_SEED", "secret")
    script = "echo built$ARENA_SEED >bot; echo out; echo err >&2"
    assert build("mine", ["sh", "-c", script], tmp_path, limits) == "out\nerr\n"
    assert (tmp_path / "bot").read_text() == "built\n"


def test_a_failed_build_shows_both_ends_of_its_output(tmp_path, limits):
    script = "print('bot.cpp:1: error'); print('.' * 5_000_000); raise SystemExit('Error 1')"
    with pytest.raises(BrokenBotError) as caught:
        build("mine", ["{python}", "-uc", script], tmp_path, limits)
    message = str(caught.value)
    assert message.startswith(
        'The build of "mine" exited with status 1. It said:\nbot.cpp:1: error'
    )
    assert message.endswith("Error 1")
    assert len(message) < 70_000


@pytest.mark.timeout(20)
def test_a_build_that_hangs_is_ended_with_its_children(scripted, tmp_path, limits):
    hanging = scripted(load="detach(hang); hang()")
    with pytest.raises(BrokenBotError, match=r"did not finish within 0\.3 s"):
        build("mine", hanging.command, tmp_path, limits, seconds=0.3)
    assert not survivors(tmp_path)


@pytest.mark.parametrize(
    "script",
    [
        "for n in range(5): open(f'part{n}', 'wb').write(b'x' * 2**20)",
        "for n in range(300): open(f'empty{n}', 'w')",
        "file = open('big', 'wb'); os.unlink('big'); file.write(b'x' * 5 * 2**20); time.sleep(99)",
    ],
    ids=["in all", "many files", "deleted but open"],
)
def test_a_confined_build_has_a_share_of_the_disk(tmp_path, confined, monkeypatch, script):
    monkeypatch.setattr(bubblewrap, "BUILD_DISK", 4 * 2**20)
    with pytest.raises(BrokenBotError, match="wrote more than 4 MB to its folder"):
        build("mine", ["{python}", "-Sc", f"import os, time\n{script}"], tmp_path, confined)


def test_an_entrys_own_files_do_not_count_against_its_build(tmp_path, confined, monkeypatch):
    monkeypatch.setattr(bubblewrap, "BUILD_DISK", 4 * 2**20)
    (tmp_path / "weights").write_bytes(b"x" * 3 * 2**20)
    build("mine", ["sh", "-c", "cp weights copy; ln copy link; sleep 0.1"], tmp_path, confined)
    assert (tmp_path / "link").stat().st_size == 3 * 2**20
