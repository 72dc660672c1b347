"""An author's own Python libraries: those on PYTHONPATH, and those installed from a folder."""

import contextlib
import functools
import importlib.metadata
import os
import re
import shutil
import site
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote, urlparse

import msgspec

from arena.entrants.entries import Entry
from arena.entrants.mentions import modules_in, source_of
from arena.entrants.versioning import Code, folder_code

_THE_ARENA = "istanbul_arena"
_NEVER_OWN = {"arena", "arena_bots", *sys.stdlib_module_names}
_MAPPING = re.compile(r"^MAPPING\b.*", re.M)  # in the finder of setuptools' editable installs


class Library(NamedTuple):
    place: Path  # the module or package that is imported
    root: Path  # the folder from which its source can be imported


class _Origin(msgspec.Struct):
    """A package's direct_url.json."""

    url: str
    dir_info: dict[str, object] | None = None


class Libraries:
    """It looks at each folder once, however many bots it is asked about."""

    def __init__(self) -> None:
        self._in_folder = functools.cache(_in_folder)
        self._installed_in = functools.cache(_installed_in)
        self._sites = functools.cache(_sites)

    def within_reach(self, entry: Entry) -> dict[str, Library]:
        """By the name that imports each."""
        found = [self._in_folder(folder) for folder in _python_path(entry)]
        found += map(self._installed_in, self._sites(entry.command[:1]))
        merged = {name: each for some in reversed(found) for name, each in some.items()}
        return {name: merged[name] for name in merged.keys() - _NEVER_OWN}

    def imported_by(self, entry: Entry, code: Code) -> dict[str, Library]:
        """Directly, or through another of them."""
        if not (unused := self.within_reach(entry)):
            return {}
        programs = [shutil.which(words[0]) for words in (entry.command, entry.build) if words]
        files = [*(code.root / name for name in code.files), *map(Path, filter(None, programs))]
        pending = _top_names([" ".join(entry.command + entry.build), *map(source_of, files)])
        imported = {}
        while pending:
            name = pending.pop()
            if (library := unused.pop(name, None)) and not _has_its_own(entry, name):
                imported[name] = library
                pending |= _top_names(map(source_of, files_of(library.place).values()))
        return imported


def files_of(place: Path) -> dict[str, Path]:
    """Of a file or a folder, by what follows its own path."""
    if not place.is_dir():
        return {"": place}
    return {f"/{name}": place / name for name in folder_code(place, ()).files}


def _top_names(texts: Iterable[str]) -> set[str]:
    return {module.partition(".")[0] for text in texts for module in modules_in(text)}


def _has_its_own(entry: Entry, name: str) -> bool:
    if entry.folder is None:
        return False
    roots = [Path(word).parent for word in entry.command if word.endswith(".py")]
    roots += [Path(), Path("src")] if entry.snapshot else []
    files = (root / file for root in roots for file in (f"{name}.py", f"{name}/__init__.py"))
    return any(os.path.isfile(entry.folder / file) for file in files)  # noqa: PTH113


def _python_path(entry: Entry) -> Iterator[Path]:
    """A relative folder lies in the bot's working folder, so for a snapshot it is its own."""
    for written in (*entry.python_path, *os.environ.get("PYTHONPATH", "").split(os.pathsep)):
        if written and (Path(written).is_absolute() or not entry.snapshot):
            yield Path(os.path.realpath((entry.folder or Path()) / written))


def _sites(program: Sequence[str]) -> list[Path]:
    """Where packages are installed for the Pythons that a command may start. None is asked."""
    own = [*site.getsitepackages(), site.getusersitepackages()]
    names = () if not program or program[0] == "{python}" else (*program, "python3")
    prefixes = [Path(found).parent.parent for found in map(shutil.which, names) if found]
    others = [folder for prefix in prefixes for folder in prefix.glob("lib/python*/site-packages")]
    return list(dict.fromkeys([*others, *map(Path, own)]))


def _in_folder(root: Path) -> dict[str, Library]:
    """A folder that an installer has filled holds nobody's own."""
    try:
        paths = sorted(root.iterdir())
    except OSError:
        return {}
    if any(path.suffix == ".dist-info" for path in paths):
        return {}
    modules = [path for path in paths if path.suffix in ("", ".py", ".so")]
    modules.sort(key=lambda path: os.path.exists(path / "__init__.py"))  # noqa: PTH110
    return {
        path.name.partition(".")[0]: Library(path, root)
        for path in modules
        if path.suffix or path.is_dir()
    }


def _installed_in(folder: Path) -> dict[str, Library]:
    found: dict[str, Library] = {}
    for record in sorted(folder.glob("*.dist-info/direct_url.json")):
        with contextlib.suppress(OSError, msgspec.DecodeError):
            origin = msgspec.json.decode(record.read_bytes(), type=_Origin)
            if origin.dir_info is not None and _THE_ARENA not in record.parent.name:
                found |= _from_project(record.parent, Path(unquote(urlparse(origin.url).path)))
    for file in sorted(folder.glob("*.pth")):
        with contextlib.suppress(OSError):
            for line in os.fsdecode(file.read_bytes()).splitlines():
                if line.startswith("/") and _THE_ARENA not in file.name:
                    found |= _in_folder(Path(os.path.realpath(line)))
    return found


def _from_project(metadata: Path, project: Path) -> dict[str, Library]:
    """What `pip install FOLDER` has copied, or what the finder of `pip install -e` maps."""
    found = {}
    project = Path(os.path.realpath(project))
    for top in {file.parts[0] for file in importlib.metadata.Distribution.at(metadata).files or ()}:
        place, name = metadata.with_name(top) if top != ".." else None, top.partition(".")[0]
        if place is None or place.suffix not in ("", ".py", ".so") or name == "__pycache__":
            continue
        if not top.startswith("__editable__"):
            in_src = any((project / "src").glob(f"{name}*"))
            found[name] = Library(place, project / "src" if in_src else project)
            continue
        mapping = "".join(_MAPPING.findall(source_of(place)))
        for module, stem in re.findall(r"'([\w.]+)': '([^']+)'", mapping):
            path = Path(os.path.realpath(stem if Path(stem).is_dir() else f"{stem}.py"))
            found[module.partition(".")[0]] = Library(path, path.parents[module.count(".")])
    return found
