"""The usual reasons why a command does not start, each with its cure.

A stranger wrote the command and may read the answer, so no file outside the bot's folder is read.
"""

import os
import re
import shutil
from collections.abc import Sequence
from pathlib import Path

from arena.process.sandbox import bubblewrap, bundled_bots, mounts
from arena.protocol.jobs import Limits

HEAD_BYTES = 256
FOREIGN_PROGRAMS = {b"MZ": "Windows", b"\xcf\xfa\xed\xfe": "macOS", b"\x7fELF": "Linux"}
NATIVE = {"Darwin": "macOS"}.get(os.uname().sysname, "Linux")
# As shells, make and env say it.
NOT_FOUND = re.compile(r"([\w.+-]{1,50})['\u2019]?: (?:(?:command )?not found|No such file)")
VENV_PYTHON = re.compile(r"(bin|Scripts)[/\\]python[\d.]*(\.exe)?$")


def diagnose(argv: Sequence[str], folder: str | None, sandboxed: Limits | None, output: str) -> str:
    """Sentences to follow the report of the failure, or nothing."""
    if folder is None or not argv or not argv[0] or "\0" in "".join(argv):
        return ""
    look = _Look(Path(os.path.realpath(folder)), sandboxed)
    causes = [
        look.at_program(argv[0]),
        *(look.at_line_ends(word) for word in argv[1:3] if word.endswith(".sh")),
        *(look.at_hidden(name) for name in NOT_FOUND.findall(output)[:3]),
        look.at_bundled_bots(output),
    ]
    return next(filter(None, causes), "")


class _Look:
    def __init__(self, folder: Path, sandboxed: Limits | None) -> None:
        self._folder = folder
        self._sandboxed = sandboxed

    def at_program(self, program: str) -> str:
        if program.startswith("{python}"):
            return ""
        if head := self._head(program):
            if "/" in program:
                return self._at_file(program, head)
            if not self._exists(program):
                return f'A name without a slash is looked for on the PATH. Write "./{program}".'
        if self._exists(program):
            return ""
        if VENV_PYTHON.search(program):
            return (
                "A virtual environment is not copied with a bot, nor shown to the sandbox. "
                'Write "{python}" in its place.'
            )
        if " " in program.strip():
            return 'No shell reads the command. Give each word by itself: ["node", "bot.js"].'
        return self._at_missing(program)

    def at_line_ends(self, script: str) -> str:
        if not self._head(script).partition(b"\n")[0].endswith(b"\r"):
            return ""
        return f"{script} has Windows line ends (CRLF). Save it with Unix line ends (LF)."

    def at_hidden(self, name: str) -> str:
        if self._sandboxed is None or self._exists(name) or not (found := shutil.which(name)):
            return ""
        return (
            f'The sandbox hides "{name}", which is installed in {Path(found).parent}. '
            'The organiser can show it with "toolchains" in [limits].'
        )

    def at_bundled_bots(self, output: str) -> str:
        limits = self._sandboxed
        if limits is None or limits.bundled_bots or bundled_bots.PACKAGE not in output:
            return ""
        return (
            "The sandbox hides the bundled bots. "
            "The organiser can show them with `bundled_bots = true` in [limits]."
        )

    def _at_file(self, program: str, head: bytes) -> str:
        for magic, system in FOREIGN_PROGRAMS.items():
            if head.startswith(magic) and system != NATIVE:
                return f'{program} was built for {system}. Give its source and a "build" command.'
        if head.startswith(b"#!") and (cause := self.at_line_ends(program)):
            return cause
        if not (self._folder / program).stat().st_mode & 0o100:
            return f"{program} has no execute bit. Run `chmod +x` on it."
        if head.startswith(tuple(FOREIGN_PROGRAMS)):
            return ""
        if not head.startswith(b"#!"):
            return f'{program} must begin with a line that names its interpreter, as "#!/bin/sh".'
        first, *rest = os.fsdecode(head[2:].partition(b"\n")[0]).split() or ["/"]
        interpreter = rest[0] if first.endswith("/env") and rest else first
        if interpreter.startswith("-") or "\0" in interpreter or self._exists(interpreter):
            return ""
        return f"The first line of {program} names its interpreter. {self._at_missing(interpreter)}"

    def _at_missing(self, program: str) -> str:
        if "/" not in program:
            return self.at_hidden(program) or f'"{program}" is not installed on this host.'
        if not Path(program).is_absolute():
            return f'The bot\'s folder has no {program}. If it has to be compiled, add a "build".'
        if self._sandboxed is None:
            return f"This host has no {program}."
        return f'The sandbox shows no {program}; "toolchains" in [limits] can add a folder to it.'

    def _exists(self, program: str) -> bool:
        """For the bot, that is."""
        if "/" not in program:
            path = bubblewrap.search_path(self._sandboxed) if self._sandboxed else None
            return bool(shutil.which(program, path=path)) or program in ("python", "python3")
        real = Path(os.path.realpath(self._folder / program))
        if self._sandboxed is not None:
            shown = [self._folder, *mounts.visible(None).paths, *mounts.toolchains(self._sandboxed)]
            if not any(real.is_relative_to(path.resolve()) for path in shown):
                return False
        return os.path.exists(real)  # noqa: PTH110 (it never raises)

    def _head(self, name: str) -> bytes:
        """The first bytes of a file of the bot's own."""
        path = Path(os.path.realpath(self._folder / name))
        try:
            if not (path.is_relative_to(self._folder) and path.is_file()):
                return b""
            with path.open("rb") as file:
                return file.read(HEAD_BYTES)
        except OSError:
            return b""
