import contextlib
import fcntl
import os
import pty
import re
import struct
import subprocess
import sys
import termios
from random import Random

import pytest
from in_process import invoke

from arena.store import Store

COLUMNS = 80
STYLES = re.compile(r"\x1b\[[0-9;?]*[a-zA-Z]")


def converse(command, answer):
    """Runs it on a pseudo-terminal. `answer` gets what was shown before each prompt."""
    ours, theirs = pty.openpty()
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("HHHH", 24, COLUMNS, 0, 0))
    env = {key: value for key, value in os.environ.items() if key not in ("COLUMNS", "LINES")}
    streams = dict.fromkeys(["stdin", "stdout", "stderr"], theirs)
    shown, pending = b"", b""
    with subprocess.Popen(command, env=env | {"TERM": "xterm"}, **streams) as process:
        os.close(theirs)
        with os.fdopen(ours, "r+b", buffering=0) as terminal, contextlib.suppress(OSError):
            while chunk := terminal.read(2**16):  # on Linux, its end is an OSError
                pending += chunk
                if (text := STYLES.sub("", pending.decode(errors="replace"))).endswith("\n> "):
                    terminal.write(f"{answer(text)}\n".encode())
                    shown, pending = shown + pending, b""
    return process.returncode, STYLES.sub("", (shown + pending).decode())


@pytest.mark.slow
def test_a_whole_great_bazaar_game_at_80_columns(tmp_path):
    rng, requests = Random(1), ["help 25", "hint", "nonsense", "a", "undo", "rules", "board"]

    def answer(text):
        keys = re.findall(r"^ *([a-z]{1,2})  [a-z]", text, re.MULTILINE)
        return requests.pop(0) if requests else rng.choice(keys[:4])

    flags = ["--expansions", "mocha,letters", "--players", "4", "--seat", "1", "--bank", "500s"]
    command = [sys.executable, "-P", "-m", "arena", "play", "greedy", *flags, "--seed", "2"]
    code, text = converse([*command, "--hint", "greedy", "--out", str(tmp_path)], answer)
    assert code == 0, text[-2000:]
    lines = [line for line in text.splitlines() if str(tmp_path) not in line]
    assert max(map(len, lines)) == COLUMNS
    assert "25 Catacombs" in text
    assert "Result after round" in text
    with Store.open(tmp_path) as store:
        game = store.record(0)
    assert (game.capped, game.faults) == (False, ())
    assert (game.seats[1].bot, game.seats[1].counters) == ("you", {"hints": 1, "undos": 1})
    assert "1 of 1 games agree" in invoke("verify", tmp_path).stdout
    assert "1 you" in invoke("replay", tmp_path, 0).stdout
