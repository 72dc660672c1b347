"""Which files are a bot's code, and the version that they and its entry add up to."""

import hashlib
import importlib.util
import os
import re
import tempfile
from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import Path

import msgspec

from arena.entrants.entries import Entry, plugin_named
from arena.entrants.litter import is_left_out, is_tool_file
from arena.entrants.mentions import files_for, is_shell_script, paths_in, source_of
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
        return folder_code(entry.folder, private)
    return Code(entry.folder, tuple(command_files(entry.command, entry.folder, private)))


def command_files(command: Sequence[str], base: Path, private: Collection[Path]) -> list[str]:
    """The files that a command names, and in turn those that their source imports or names."""
    words = {part for word in command for part in _paths_in(word)}
    found = {name for name in words if _is_public_file(base / name, private)}
    seen = {os.path.realpath(base / name) for name in found}
    roots = {"", *map(os.path.dirname, found)}  # where a name is looked for
    pending = [*found]

    def add(names: Iterator[str]) -> None:
        for name in map(os.path.normpath, names):
            if _is_public_file(base / name, private) and os.path.realpath(base / name) not in seen:
                seen.add(os.path.realpath(base / name))
                found.add(name)
                pending.append(name)

    add(files_for(" ".join(command), is_shell=True))
    add(f"{word}.class" for word in command)
    for folder in {part for word in words for part in word.split(os.pathsep)}:  # or a class path
        if is_of_one_bot(base / folder, base, private):
            add(f"{folder}/{name}" for name in folder_code(base / folder, private).files)
    while pending:
        path = Path(pending.pop())
        text = source_of(base / path)
        if path.suffix in (".java", ".class"):  # which use their neighbours with no import
            add(str(path.with_name(f.name)) for f in (base / path).parent.glob(f"*{path.suffix}"))
        if "sys.path" in text:
            folders = (
                str(root / word) for word in paths_in(text) for root in (path.parent, Path())
            )
            roots |= {name for name in folders if os.path.isdir(base / name)}  # noqa: PTH112
        named = set(files_for(text, is_shell_script(path, text)))
        add(str(Path(root, name)) for root in sorted({*roots, str(path.parent)}) for name in named)
    return sorted(found)


def is_of_one_bot(folder: Path, base: Path, private: Collection[Path]) -> bool:
    """Whether it is a folder, and not one that holds much else, such as "." or "/tmp"."""
    if not os.path.isdir(folder):  # noqa: PTH112
        return False
    real = folder.resolve()
    shared = [base, *private, Path(tempfile.gettempdir()), Path(os.path.expanduser("~"))]  # noqa: PTH111
    shared += map(Path, ("/usr/bin", "/dev", "/proc", "/sys"))
    return not is_left_out(real) and not any(p.resolve().is_relative_to(real) for p in shared)


def hash_in_place(files: Mapping[str, Path]) -> dict[str, str]:
    hashes = hash_files(Code(Path(), tuple(map(str, files.values()))), follow_links=True)
    return {name: hashes[str(path)] for name, path in files.items()}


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


def _is_public_file(path: Path, private: Collection[Path]) -> bool:
    return os.path.isfile(path) and not any(map(path.resolve().is_relative_to, private))  # noqa: PTH113


def _paths_in(word: str) -> tuple[str, ...]:
    """What one word of a command may name: a file, `--flag=file`, or a module after `-m`."""
    return word, word.partition("=")[2], word.replace(".", "/") + ".py"


def folder_code(folder: Path, private: Collection[Path]) -> Code:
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
        code = folder_code(Path(next(iter(spec.submodule_search_locations))), ())
        return Code(code.root, tuple(f for f in code.files if not _compiled_from(f, code.files)))
    if spec is None or not spec.has_location or spec.origin is None:
        return Code(Path(), ())  # the handshake will say what is wrong with it
    return Code(Path(spec.origin).parent, (Path(spec.origin).name,))


def _compiled_from(name: str, files: Collection[str]) -> bool:
    """The compiled and the pure build of a plugin are one version."""
    stem = name.partition(".")[0]
    return name.endswith(".so") and (f"{stem}.py" in files or stem.endswith("__mypyc"))
