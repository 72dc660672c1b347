"""Slips in a bot's files that have only one meaning. They are mended in its snapshot alone.

A version is taken from the files as they were handed in, so no mend changes it.
"""

import codecs
import os
import stat
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from arena.entrants.hand_ins.files import own_paths
from arena.entrants.litter import is_left_out

MAX_SCRIPT_BYTES = 2**20


class Mend(NamedTuple):
    kind: Literal["line ends", "execute bit", "spelling", "accents"]
    file: str
    written: str = ""  # how the command spells it

    def __str__(self) -> str:
        match self.kind:
            case "line ends":
                return f"{self.file} was converted from Windows to Unix text."
            case "execute bit":
                return f"{self.file} was made executable."
            case "spelling":
                return f"{self.file} was also given the name {self.written}, as in the command."
            case "accents":
                return f"{self.file}, and any other name in macOS's NFD, was also given in NFC."


def find_mends(folder: Path, command: Sequence[str], build: Sequence[str]) -> list[Mend]:
    programs = [program for program in map(_program, (command, build)) if "/" in program]
    scripts = [word for word in (*command, *build) if word.endswith(".sh")]
    scripts += sorted(path.name for path in folder.glob("*.sh"))
    files = {_own_file(folder, word): False for word in dict.fromkeys(scripts)}
    files |= {_own_file(folder, word): True for word in programs}
    mends: list[Mend] = []
    for name, is_program in files.items():
        if name is not None:
            mends += _of_script(folder, name, is_program)
    if not build:  # which might make the file that the command names
        mends += _of_spellings(folder, command)
    if first := next(_decomposed(folder), None):
        mends.append(Mend("accents", str(first[0].relative_to(folder))))
    return list(dict.fromkeys(mends))


def apply_mends(folder: Path, mends: Sequence[Mend]) -> None:
    for mend in mends:
        path = folder / mend.file
        match mend.kind:
            case "line ends":
                text = path.read_bytes().removeprefix(codecs.BOM_UTF8)
                path.write_bytes(text.replace(b"\r\n", b"\n"))
            case "execute bit":
                path.chmod(0o755)
            case "spelling":
                (folder / mend.written).symlink_to(mend.file)
            case "accents":
                for decomposed, composed in _decomposed(folder):
                    composed.symlink_to(decomposed.name)


def _program(command: Sequence[str]) -> str:
    """Past any `env NAME=VALUE`."""
    return next((word for word in command if word != "env" and "=" not in word), "")


def _own_file(folder: Path, word: str) -> str | None:
    """The plain file inside the folder that a word of a command leads to."""
    root, path = Path(os.path.realpath(folder)), Path(os.path.realpath(folder / word))
    if not path.is_relative_to(root) or not os.path.isfile(path):  # noqa: PTH113
        return None
    return str(path.relative_to(root))


def _of_script(folder: Path, name: str, is_program: bool) -> Iterator[Mend]:
    with (folder / name).open("rb") as file:
        content = file.read(MAX_SCRIPT_BYTES + 1)
    text = content.removeprefix(codecs.BOM_UTF8)
    has_shebang = text.startswith(b"#!")
    is_script = (has_shebang or name.endswith(".sh")) and b"\0" not in text
    is_from_windows = text != content or text.partition(b"\n")[0].endswith(b"\r")
    if is_script and is_from_windows and len(content) <= MAX_SCRIPT_BYTES:
        yield Mend("line ends", name)
    if (is_program or has_shebang) and not (folder / name).stat().st_mode & stat.S_IXUSR:
        yield Mend("execute bit", name)


def _of_spellings(folder: Path, command: Sequence[str]) -> Iterator[Mend]:
    """Windows and macOS open `Bot.py` for `bot.py`."""
    spellings = defaultdict(list)
    for path in folder.iterdir():
        if path.is_file() and not is_left_out(path):
            spellings[_folded(path.name)].append(path.name)
    for word in (word.removeprefix("./") for word in command):
        alike = spellings[_folded(word)]
        if "." in word and len(alike) == 1 and not os.path.lexists(folder / word):
            yield Mend("spelling", alike[0], word)


def _decomposed(folder: Path) -> Iterator[tuple[Path, Path]]:
    """macOS stores an accent apart from its letter, and opens the file by either spelling."""
    for path in own_paths(folder):
        name = os.fsencode(path.name).decode(errors="surrogateescape")  # UTF-8, in any locale
        if (usual := unicodedata.normalize("NFC", name)) != name:
            composed = path.parent / os.fsdecode(usual.encode(errors="surrogateescape"))
            if not os.path.lexists(composed):
                yield path, composed


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()
