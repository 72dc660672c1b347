"""The files that a bot reads outside its own code. They are a part of its version too."""

import os
import shutil
from collections.abc import Collection, Iterator
from pathlib import Path

from arena.entrants.entries import Entry
from arena.entrants.libraries import Libraries, files_of
from arena.entrants.litter import is_log
from arena.entrants.versioning import Code, command_files, is_of_one_bot

OPTION = "option "  # begins the names of those that a build does not read


def outside_files(
    entry: Entry, code: Code, private: Collection[Path], libraries: Libraries
) -> dict[str, Path]:
    """By names that do not depend on where a library lies."""
    base = entry.folder or Path.cwd()
    places = dict(_named_places(entry, base, private))
    for name, library in libraries.imported_by(entry, code).items():
        if not _is_code(library.place, entry, code):
            places[f"import {name}"] = library.place
    if not entry.snapshot:
        links = (name for name in code.files if (code.root / name).is_dir())
        places |= {f"link {name}": code.root / name for name in links}
    found: dict[str, Path] = {}
    for name, place in places.items():
        if os.path.isfile(place) or is_of_one_bot(place, base, private):  # noqa: PTH113
            found |= {name + rest: file for rest, file in files_of(place).items()}
    return {
        name: file
        for name, file in found.items()
        # An empty one is a marker, a log that has yet to be written, or a file of /proc.
        if file.is_file() and file.stat().st_size and not is_log(file.name)
        if not any(file.resolve().is_relative_to(path) for path in private)
    }


def strings_in(value: object, key: str) -> Iterator[tuple[str, str]]:
    """Those of an option at any depth, each with its own key."""
    if isinstance(value, str):
        yield key, value
    elif isinstance(value, dict | list):
        for inner, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from strings_in(item, f"{key}.{inner}")


def _is_code(library: Path, entry: Entry, code: Code) -> bool:
    root = code.root.resolve()
    if entry.folder and entry.owns_folder:
        return library.is_relative_to(root)
    return library == root or os.path.relpath(library, root) in code.files


def _named_places(
    entry: Entry, base: Path, private: Collection[Path]
) -> Iterator[tuple[str, Path]]:
    def is_outside(written: str) -> bool:
        if entry.snapshot:  # from where it runs, a relative path reaches only its own copy
            return Path(written).is_absolute()
        is_owned = entry.folder is not None and entry.owns_folder
        return not (is_owned and Path(os.path.normpath(base / written)).is_relative_to(base))

    for key, value in entry.options.items():
        for name, text in strings_in(value, key):
            written = os.path.expanduser(text) if text.startswith("~/") else text  # noqa: PTH111
            is_a_word = "/" not in written and not os.path.isfile(base / written)  # noqa: PTH113
            if not is_a_word and not is_log(name) and is_outside(written):
                yield OPTION + name, base / written
    if entry.folder and entry.owns_folder:
        words = _less_a_tool(entry.command)
        words += [w for w in _less_a_tool(entry.build) if not os.path.isdir(w)]  # noqa: PTH112
        if outside := [word for word in words if is_outside(word.rpartition("=")[2])]:
            names = filter(is_outside, command_files(outside, base, private))
            yield from ((f"file {name}", base / name) for name in names)


def _less_a_tool(command: tuple[str, ...]) -> list[str]:
    """Without its program, if that is an interpreter or a compiler of this machine's."""
    name = Path(command[0]).name if command else ""
    is_tool = name.startswith("python") or shutil.which(name)
    return list(command[1:] if is_tool else command)
