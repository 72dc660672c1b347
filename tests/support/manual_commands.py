"""Does what a page of the manual tells its reader to do."""

import os
import re
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

DOCS = Path(__file__).parents[2] / "docs"
# After a command, this saves the shell's variables and folder for the next one.
KEEP_STATE = '\ncode=$?; export PWD; env -0 > "$0"; exit $code'


def blocks_of(page):
    """Each code block's language and text."""
    return re.findall(r"(?ms)^```(\w+)\n(.*?)^```$", (DOCS / page).read_text(encoding="utf-8"))


def commands_of(text):
    """A shell block's commands. An indented line continues the one before it."""
    return re.findall(r"(?m)^[^#\s].*(?:\n[ \t].*)*", text)


def follow(page, folder, before=None, skip=("pip install",)):
    """Save each block whose first line names a file, and run the shell blocks, in order.

    Returns each command's finished process, by the command's text without its comment.
    `before(command)` is called ahead of each, to do what the page's prose asks of the reader.
    Commands that begin with one of `skip` are left out: these tests run on an install's result.
    """
    shell, finished = Shell(folder), {}
    for language, text in blocks_of(page):
        if named := re.match(r"# (\S+\.\w+)\n", text):
            file = shell.folder / named[1]
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(text, encoding="utf-8")
        elif language == "sh":
            for line in commands_of(text):
                command = re.sub(r"\s+# .*$", "", line)
                if not command.startswith(tuple(skip)):
                    if before:
                        before(command)
                    finished[command] = shell.run(line)
    return finished


class Shell:
    """A reader's terminal: `cd` and `export` last from one command to the next.

    A command must succeed, unless its comment says "exit code 5" or "exit code 0 or 1".
    One whose comment says "Ctrl-C" is interrupted once it has printed a web address.
    """

    def __init__(self, folder):
        path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        self.env = os.environ | {"PATH": path, "PWD": str(folder), "BROWSER": "true"}

    @property
    def folder(self):
        return Path(self.env["PWD"])

    def run(self, line):
        comment = line.partition(" # ")[2]
        if "Ctrl-C" in comment:
            done, expected = self._interrupt(line), ["130"]
        else:
            stated = re.search(r"exit code (\d+(?: or \d+)*)", comment, re.IGNORECASE)
            done, expected = self._finish(line), stated[1].split(" or ") if stated else ["0"]
        assert str(done.returncode) in expected, (
            f"{line}\nended with {done.returncode}\n{done.stdout}{done.stderr or ''}"
        )
        return done

    def _finish(self, line):
        with tempfile.NamedTemporaryFile("r") as state:
            done = subprocess.run(
                ["sh", "-c", line + KEEP_STATE, state.name],
                cwd=self.folder,
                env=self.env,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                text=True,
            )
            if variables := state.read().split("\0")[:-1]:
                self.env = dict(variable.split("=", 1) for variable in variables)
        return done

    def _interrupt(self, line):
        with subprocess.Popen(
            ["sh", "-c", f"exec {line}"],
            cwd=self.folder,
            env=self.env,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        ) as server:
            printed = ""
            try:
                while "http://" not in printed and (more := server.stdout.readline()):
                    printed += more
            finally:
                server.send_signal(signal.SIGINT)
            printed += server.stdout.read()
        return subprocess.CompletedProcess(line, server.returncode, printed)
