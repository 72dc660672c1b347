"""Which files are a bot's code, and the version that they and its entry add up to."""

import hashlib
import importlib.util
import os
import re
from collections.abc import Collection
from pathlib import Path

import msgspec

from arena.entrants.entries import Entry, plugin_named
from arena.entrants.litter import is_left_out, is_tool_file
from arena.errors import BadInputError

MAX_FILES = 100_000
MAX_BYTES = 4 * 2**30
VERSION_DIGITS = 12


class Code(msgspec.Struct, frozen=True):
    root: Path
    files: tuple[str, ...]  # relative to `root`, in order
    empty_folders: tuple[str, ...] = ()  # copied with the files, but no part of the version
    left_out: tuple[str, ...] = ()  # what a bot might miss


def find_code(entry: Entry, private: Collection[Path] = ()) -> Code:
    """`private` names the league file and the results, which are never a part of a bot."""
    if entry.folder is None:
        return _plugin_code(entry.plugin or "")
    if entry.owns_folder:
        return _folder_code(entry.folder, private)
    named = {part for word in entry.command for part in _paths_in(word)}
    files = [name for name in named if os.path.isfile(entry.folder / name)]  # noqa: PTH113
    public = (name for name in files if (entry.folder / name).resolve() not in private)
    return Code(entry.folder, tuple(sorted(public)))


def hash_files(code: Code, follow_links: bool) -> dict[str, str]:
    """Without `follow_links`, a link stands for where it points, which must be inside."""
    hashes = {}
    size = 0
    for name in code.files:
        path = code.root / name
        if path.is_symlink() and not (follow_links and path.is_file()):
            hashes[name] = f"link {path.readlink() if follow_links else link_target(code, name)}"
            continue
        size += path.stat().st_size
        if size > MAX_BYTES:
            raise BadInputError(f"its code is over the limit of {MAX_BYTES // 2**30}GB.")
        with path.open("rb") as file:
            hashes[name] = hashlib.file_digest(file, "sha256").hexdigest()
    return hashes


def link_target(code: Code, name: str) -> str:
    """Where a link leads, relative to it, so that it works in a copy of the folder too."""
    link = code.root / name
    target = Path(os.path.realpath(link))
    if not target.is_relative_to(code.root):
        error = BadInputError(f"{code.root.name}/{name} is a link that leads out of its folder.")
        error.add_note("Put the file itself in its place.")
        raise error
    return os.path.relpath(target, link.parent)


def version_of(entry: Entry, hashes: dict[str, str]) -> str:
    """Its name, owner and place on the disk are no part of it."""
    files = sorted((os.fsencode(name), os.fsencode(hashed)) for name, hashed in hashes.items())
    facts: list[object] = [entry.plugin, entry.command, entry.build, entry.options, files]
    own = entry.rights.clock
    if (times := (own.move_ms, own.bank_ms)) != (None, None):  # more time makes another player
        facts.append(times)
    return hashlib.sha256(msgspec.json.encode(facts, order="sorted")).hexdigest()[:VERSION_DIGITS]


def _paths_in(word: str) -> tuple[str, ...]:
    """What one word of a command may name: a file, `--flag=file`, or a module after `-m`."""
    return word, word.partition("=")[2], word.replace(".", "/") + ".py"


def _folder_code(folder: Path, private: Collection[Path]) -> Code:
    """Files and links. Pipes, sockets and devices are not code."""
    files: list[Path] = []
    empty_folders: list[Path] = []
    left_out: list[Path] = []
    pending = [folder]
    while pending:
        parent = pending.pop()
        paths = list(parent.iterdir())
        if parent != folder and all(path.name == ".DS_Store" for path in paths):
            empty_folders.append(parent)
        for path in paths:
            if path in private or is_tool_file(path.name):
                continue
            is_file = path.is_symlink() or path.is_file()
            if path == folder / "results" or is_left_out(path) or not (is_file or path.is_dir()):
                left_out.append(path)
            else:
                (files if is_file else pending).append(path)
        if len(files) > MAX_FILES:
            raise BadInputError(f"{folder.name} is over the limit of {MAX_FILES:,} files.")

    def names(paths: list[Path]) -> tuple[str, ...]:
        return tuple(sorted(str(path.relative_to(folder)) for path in paths))

    return Code(folder, names(files), names(empty_folders), names(left_out))


def _plugin_code(name: str) -> Code:
    """The plugin's top-level package, found without importing any of it."""
    package = re.split(r"[.:]", plugin_named(name).module)[0]
    spec = importlib.util.find_spec(package)
    if spec is not None and spec.submodule_search_locations:
        code = _folder_code(Path(next(iter(spec.submodule_search_locations))), ())
        return Code(code.root, tuple(f for f in code.files if not _compiled_from(f, code.files)))
    if spec is None or not spec.has_location or spec.origin is None:
        return Code(Path(), ())  # the handshake will say what is wrong with it
    return Code(Path(spec.origin).parent, (Path(spec.origin).name,))


def _compiled_from(name: str, files: Collection[str]) -> bool:
    """The compiled and the pure build of a plugin are one version."""
    stem = name.partition(".")[0]
    return name.endswith(".so") and (f"{stem}.py" in files or stem.endswith("__mypyc"))
