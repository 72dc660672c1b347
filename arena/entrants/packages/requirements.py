"""An entry's requirements.txt. It is read and compared with the event's packages, never run."""

import contextlib
import functools
import importlib.metadata
import os
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import canonicalize_name

from arena.config.text_file import decode_text, read_limited
from arena.config.validate import Mismatch
from arena.errors import BadInputError
from arena.terminal.wording import some

ARENA = "istanbul-arena"
MAX_FILES = 20
MAX_LINE = 1_000

_FILE_NAME = re.compile(r"requirements\.txt(\.txt)?", re.IGNORECASE)
_INCLUDE = re.compile(r"(?:-r|--requirement)[\s=]*(.+)")
_EDITABLE = re.compile(r"(?:-e|--editable)[\s=]*")
_COMMENT_OR_OPTION = re.compile(r"(^|\s)#.*|\s--.*")
_EGG = re.compile(r"#egg=([\w.-]+)")


def check_requirements(folder: Path, offered: Mapping[str, str] | None) -> list[str]:
    """Only notes for the bot's author, since `pip freeze` lists more than a bot imports."""
    files = sorted(path for path in folder.iterdir() if _FILE_NAME.fullmatch(path.name))
    if offered is None:
        return [f'{file.name} is not installed: no "packages" are listed.' for file in files[:1]]
    seen: set[Path] = set()
    try:
        wanted = [each for file in files for each in _read(file, folder, seen)]
    except (BadInputError, RecursionError) as error:
        return [f'requirements.txt was not compared with "packages": {error}']
    by_name = {str(canonicalize_name(each.name)): each for each in wanted}
    given = _with_the_arena() if ARENA in by_name else ()  # as `pip freeze` lists them
    notes = [
        f"requirements.txt asks for {each}, and the bot gets {offered[name]}."
        for name, each in by_name.items()
        if name in offered and not each.specifier.contains(offered[name], prereleases=True)
    ]
    if missing := [name for name in by_name if name not in offered and name not in given]:
        notes.append(
            f"requirements.txt asks for {some(missing)}, which this event does not offer. "
            f"It offers {', '.join(offered) or 'no packages'}. If the bot imports another, put a "
            'copy in its folder, or ask the organiser to add it to "packages".'
        )
    return notes


def _read(file: Path, folder: Path, seen: set[Path]) -> Iterator[Requirement]:
    real = Path(os.path.realpath(file))
    if real in seen:
        return
    seen.add(real)
    if len(seen) > MAX_FILES:
        raise BadInputError(f"requirements.txt includes more than {MAX_FILES} files.")
    if not real.is_relative_to(folder) or not os.path.isfile(real):  # noqa: PTH113
        raise BadInputError(f"the requirements in {file.name} are not a file in the bot's folder.")
    for number, line in _lines(real):
        if include := _INCLUDE.fullmatch(line):
            yield from _read(real.parent / include[1].replace("\\", "/"), folder, seen)
        elif not line.startswith("-") or _EDITABLE.match(line):  # the rest are pip's options
            yield from _parsed(line, f"{file.name}, line {number}")


def _lines(file: Path) -> Iterator[tuple[int, str]]:
    try:
        text = decode_text(read_limited(file))
    except (Mismatch, OSError) as error:
        raise BadInputError(f"{file.name}: {error}") from None
    for number, written in enumerate(re.sub("[\ufeff\u200b\0]", "", text).split("\n"), 1):
        line = " ".join(written.split()).removesuffix("\\")[:MAX_LINE]
        if line := _COMMENT_OR_OPTION.sub("", line).strip():
            yield number, line


def _parsed(line: str, where: str) -> Iterator[Requirement]:
    text = egg[1] if (egg := _EGG.search(line)) else line
    try:
        requirement = Requirement(text)
        if requirement.marker is None or requirement.marker.evaluate():
            yield requirement
    except (ValueError, KeyError, RecursionError):
        raise BadInputError(
            f'{where}: "{line:.80}" does not name a package. '
            "Write one to a line, such as numpy or numpy>=2."
        ) from None


@functools.cache
def _with_the_arena() -> frozenset[str]:
    """The arena and all that it needs."""
    names, pending = set(), [ARENA]
    while pending:
        if (name := canonicalize_name(pending.pop())) in names:
            continue
        names.add(name)
        with contextlib.suppress(importlib.metadata.PackageNotFoundError, InvalidRequirement):
            needs = map(Requirement, importlib.metadata.requires(name) or ())
            pending += [need.name for need in needs if not need.marker or need.marker.evaluate()]
    return frozenset(names)
