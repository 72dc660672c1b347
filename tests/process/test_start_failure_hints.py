"""A bot that does not start is told the cause and the cure."""

import os

import pytest
from msgspec.structs import replace
from scripted_games import FREE, PATIENT, play_game

from arena.entrants.build.command import build
from arena.errors import BrokenBotError
from arena.protocol.jobs import BotSpec
from arena.referee.preflight import handshake

pytestmark = pytest.mark.slow

READY = b"""read hello; echo '{"type":"ready"}'\n"""


def program(path, content=b"#!/bin/sh\n" + READY, mode=0o755):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
    path.chmod(mode)


def refusal(folder, limits, *command):
    with pytest.raises(BrokenBotError) as caught:
        handshake(BotSpec("mine", "v1", command=command, dir=str(folder)), PATIENT, limits)
    return str(caught.value)


@pytest.mark.parametrize(
    ("command", "content", "mode", "words"),
    [
        ("./mybot", b"#!/bin/sh\r\n" + READY, 0o755, "Windows line ends (CRLF). Save it with"),
        ("mybot", b"#!/bin/sh\n" + READY, 0o755, 'Write "./mybot".'),
        ("./mybot", b"#!/bin/sh\n" + READY, 0o644, "no execute bit. Run `chmod +x`"),
        ("./mybot", b"import json\n", 0o755, "a line that names its interpreter"),
        ("./mybot", b"#!/usr/bin/env cobol9\n", 0o755, '"cobol9" is not installed'),
        ("./mybot", b"MZ\x90\x00", 0o755, "built for Windows"),
        ("venv/bin/python", b"", 0o644, 'Write "{python}" in its place'),
        ("sh mybot", b"", 0o644, "Give each word by itself"),
        ("./other", b"", 0o644, "folder has no ./other"),
    ],
)
def test_a_command_that_cannot_run(tmp_path, limits, command, content, mode, words):
    program(tmp_path / "mybot", content, mode)
    assert words in refusal(tmp_path, limits, command)


def test_a_file_outside_the_bots_folder_is_not_quoted(tmp_path, confined):
    program(tmp_path / "private", b"#!canary\n")
    (tmp_path / "entry").mkdir()
    (tmp_path / "entry/mybot").symlink_to(tmp_path / "private")
    assert "canary" not in refusal(tmp_path / "entry", confined, "./mybot")


@pytest.mark.parametrize("command", [["fancycc"], ["sh", "-c", "fancycc bot.c"]])
def test_a_compiler_that_the_sandbox_hides(tmp_path, confined, monkeypatch, command):
    program(tmp_path / "tools/bin/fancycc", b"#!/bin/sh\necho compiled\n")
    monkeypatch.setenv("PATH", f"{tmp_path}/tools/bin:{os.environ['PATH']}")
    (folder := tmp_path / "entry").mkdir()
    with pytest.raises(BrokenBotError, match=r'sandbox hides "fancycc".*"toolchains" in \[limits'):
        build("mine", command, folder, confined)
    shown = replace(confined, toolchains=(str(tmp_path / "tools"),))
    assert build("mine", command, folder, shown) == "compiled\n"


@pytest.mark.parametrize(
    ("hello", "words"),
    [
        ("""write('{"type":"ready"}\\n'.encode('utf-16'))""", "it is UTF-16. Set the encoding"),
        ("""write('{"type":"ready"}\\n'.encode('utf-16-le'))""", "it is UTF-16"),
        ("write(b'thinking...\\n')", "print anything else to stderr"),
    ],
)
def test_an_answer_that_cannot_be_read(scripted, hello, words):
    with pytest.raises(BrokenBotError, match=words):
        handshake(scripted(hello=hello), PATIENT, FREE)


@pytest.mark.parametrize(
    ("act", "words"),
    [("print(reply().decode())", "must flush stdout"), ("write(reply())", "end with a newline")],
)
def test_an_answer_that_never_arrives(scripted, act, words):
    bot = scripted(act=act)
    game = play_game(bot, scripted(), rounds=1, clock=replace(PATIENT, move_ms=1000))
    assert words in game.faults[0].detail


def test_a_bot_that_only_thinks_too_long_is_not_told_to_flush(scripted):
    clock = replace(PATIENT, move_ms=100, kind="cpu")
    game = play_game(scripted(act="burn(9)"), scripted(), rounds=1, clock=clock)
    assert game.faults[0].detail == "gave no answer within 100 ms of CPU time"


def test_python_means_the_arenas_own_where_the_host_has_none(scripted, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    bot = scripted()
    bot = replace(bot, command=("python", *bot.command[1:]))
    assert not play_game(bot, bot, rounds=1).faults
