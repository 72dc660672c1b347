"""A bot at a revision must not run on the working copy's files, nor play on without its weights.

Either would let a ruined working copy pass a gate against it.
"""

import os
import re
import shutil
from collections.abc import Collection
from pathlib import Path

from msgspec.structs import replace

from arena.config.league_file import BotEntry
from arena.entrants.entries import Entry, entry_from_hand_in
from arena.entrants.git.command import GitError, git, split_output
from arena.entrants.git.revisions import Revision, export
from arena.entrants.hand_ins.files import BOT_FILE, is_bot_file
from arena.entrants.libraries import Libraries, files_of
from arena.entrants.litter import is_environment, is_left_out, is_litter, is_log
from arena.entrants.mentions import SOURCE, is_shell_script, paths_in, source_of
from arena.entrants.outside_files import strings_in
from arena.entrants.versioning import find_code
from arena.entrants.work_folders import scratch_folder
from arena.errors import BadInputError
from arena.terminal.wording import some

_NOT_FOR_PLAY = {".md", ".rst", ".swp", ".orig", ".o", ".d"}
_EDITORS_FILES = {".idea", ".vscode", ".gitignore", ".coverage"}
_SEARCH_PATHS = ("NODE_PATH", "CLASSPATH", "LD_LIBRARY_PATH", "CPATH")
_LOADS = re.compile(r"^.*\b(?:import|include|require|source|mod)(?:\b|_).*", re.M)


def entry_at(revision: Revision, table: BotEntry) -> Entry:
    """`table` gives its name and options, and says whether it gets the untracked files."""
    top = scratch_folder()
    copy = export(revision, top)
    if not any(is_bot_file(path.name) for path in copy.iterdir()):  # a repository is not searched
        raise BadInputError(f"{revision.typed} is not a folder with a {BOT_FILE}.")
    try:
        entry = entry_from_hand_in(copy, table)
    except BadInputError as error:
        raise BadInputError(str(error).replace(str(copy), revision.typed)) from None
    try:
        return _Separation(revision, top, copy).of(entry, table)
    except GitError as error:
        raise BadInputError(f"{revision.typed}: {error}") from None


def lacks_files(bot: str, files: Collection[str]) -> BadInputError:
    return BadInputError(
        f"{bot} lacks files of the working copy that git does not track: {some(files)}\n"
        "A bot may play on without its weights, and lose to a ruined one. Commit them; or add "
        "--with-untracked to give it the working copy's, or --without-untracked if it needs none. "
        "In a league file, set with_untracked in its [[bots]]."
    )


class _Separation:
    def __init__(self, revision: Revision, top: Path, copy: Path) -> None:
        self._revision, self._repository = revision, revision.repository
        self._top, self._copy = top, copy
        self._folder = Path(revision.folder).resolve()
        self._libraries = Libraries()

    def of(self, entry: Entry, table: BotEntry) -> Entry:
        imported = self._libraries.imported_by(entry, find_code(entry)).values()
        places = [self._folder, *(each.place for each in imported if self._holds(each.place))]
        entry = replace(entry, python_path=self._own_roots(entry))
        words = self._words(entry, table, places)
        named = self._named_by_absolute_path(words)
        if entry.python_path:
            named += self._share_other_untracked(places, {Path(word).name for word in words})
        untracked = self._untracked(entry, places, named)
        if table.with_untracked:
            for file in (file for file in untracked if not self._in_copy(file).exists()):
                self._in_copy(file).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(file, self._in_copy(file), follow_symlinks=file.is_file())
        elif table.with_untracked is None and untracked:
            may_be_built = (f.is_relative_to(self._folder) and f not in named for f in untracked)
            if not entry.build or not all(may_be_built):
                raise lacks_files(self._revision.typed, list(map(os.path.relpath, untracked)))
            lacks = (str(file.relative_to(self._folder)) for file in untracked)
            entry = replace(entry, lacks=tuple(lacks))
        self._require_own_libraries(entry)
        return entry

    def _holds(self, path: Path) -> bool:
        """Not what lies in a virtual environment there."""
        above = [each for each in (path, *path.parents) if self._repository in each.parents]
        return path.is_relative_to(self._repository) and not any(map(is_environment, above))

    def _in_copy(self, path: Path) -> Path:
        if path.is_relative_to(self._folder):
            return self._copy / path.relative_to(self._folder)
        return self._top / path.relative_to(self._repository)

    def _own_roots(self, entry: Entry) -> tuple[str, ...]:
        """The whole commit is checked out for a library, which may read any file of it."""
        libraries = self._libraries.within_reach(entry).values()
        roots = sorted({each.root for each in libraries if self._holds(each.root)})
        in_order = [Path(os.path.realpath(p)) for p in os.getenv("PYTHONPATH", "").split(":") if p]
        roots = list(dict.fromkeys([*(root for root in in_order if root in roots), *roots]))
        if not all(root.is_relative_to(self._folder) for root in roots):
            export(self._revision, self._top, whole=True)
        return tuple(str(self._in_copy(root)) for root in roots)

    def _untracked(self, entry: Entry, places: list[Path], named: list[Path]) -> list[Path]:
        """A new source file that the revision does not load is only a part of the change."""
        listed = git(self._repository, "ls-files", "--recurse-submodules", "-z")
        tracked = {self._repository / name for name in split_output(listed)}
        files = {
            file
            for place in places
            for file in _working_files(place)
            if file not in tracked and not os.path.lexists(self._in_copy(file))
            if not (entry.build and file.suffix == ".class")
        }
        if any(file.suffix in SOURCE for file in files):
            old = (file for place in places for file in _working_files(self._in_copy(place)))
            lines = (line for file in old for line in _LOADS.findall(source_of(file)))
            loaded = {word for line in lines for word in re.findall(r"[\w-]+", line)}
            loaded |= {Path(word).stem for word in (*entry.command, *entry.build)}
            files = {file for file in files if file.suffix not in SOURCE or _name(file) in loaded}
        return sorted(file for file in files | (set(named) - tracked) if self._may_be_read(file))

    def _may_be_read(self, file: Path) -> bool:
        above = self._folder if file.is_relative_to(self._folder) else self._repository
        parts = file.relative_to(above).parts
        is_clutter = any(is_litter(part) or part in _EDITORS_FILES for part in parts)
        is_backup = file.name.endswith("~")
        return not (is_clutter or is_backup or is_log(file.name) or file.suffix in _NOT_FOR_PLAY)

    def _share_other_untracked(self, places: list[Path], names: set[str]) -> list[Path]:
        """A library may read them, so both get the same. Returns those with one of the `names`."""
        named = []
        for name in split_output(git(self._repository, "ls-files", "-oz", "--directory")):
            path = self._repository / name
            if not any(path.is_relative_to(place) or path in place.parents for place in places):
                link = self._in_copy(path)
                if link.parent.is_dir() and not os.path.lexists(link):
                    link.symlink_to(path)
                    files = [] if is_left_out(path) else _working_files(path)
                    named += [file for file in files if file.name in names]
        return named

    def _require_own_libraries(self, entry: Entry) -> None:
        for name, library in self._libraries.imported_by(entry, find_code(entry)).items():
            if self._holds(library.root) and not library.place.is_relative_to(self._top):
                raise BadInputError(
                    f'{self._revision.typed} would import the working copy\'s "{name}", from '
                    f"{library.root}, since that commit has none there. Put the library in the "
                    "bot's folder, or name the folder that held it in PYTHONPATH."
                )

    def _words(self, entry: Entry, table: BotEntry, places: list[Path]) -> set[str]:
        """All that may be a path of its own. Options given with the revision mean what they say."""
        own = {key: value for key, value in entry.options.items() if key not in table.options}
        words = {text for key, text in strings_in(own, "") if not is_log(key)}
        for command in filter(None, (entry.command, entry.build)):
            words |= {*command, *paths_in(" ".join(command), is_shell=True)}
            words.add(("/" not in command[0] and shutil.which(command[0])) or "")
        words.update(*(os.getenv(name, "").split(os.pathsep) for name in _SEARCH_PATHS))
        for file in (file for place in places for file in _working_files(self._in_copy(place))):
            text = source_of(file)
            words.update(paths_in(text, is_shell_script(file, text)))
        return {word for word in words if "\0" not in word}

    def _named_by_absolute_path(self, words: set[str]) -> list[Path]:
        """The working copy's files that it would read. None that is tracked may have changed."""
        absolute = {os.path.expanduser(w) for w in words if w.startswith(("/", "~/"))}  # noqa: PTH111
        paths = sorted(filter(self._holds, {Path(os.path.realpath(word)) for word in absolute}))
        for path in filter(self._has_changed, paths):
            raise BadInputError(
                f"{self._revision.typed} names {path}, so it would read the working copy, which "
                "has changed since. Keep that in the bot's folder, and name it by a relative path."
            )
        files = (file for path in paths for file in _working_files(path))
        return [file for file in files if file.is_file() and file.stat().st_size]

    def _has_changed(self, path: Path) -> bool:
        compare = ("diff", "--numstat", self._revision.commit, "--", f":(literal){path}")
        return bool(git(self._repository, *compare, config={"diff.autoRefreshIndex": "false"}))


def _working_files(place: Path) -> list[Path]:
    try:
        return list(files_of(place).values()) if os.path.exists(place) else []  # noqa: PTH110
    except (BadInputError, OSError):  # there need be no working copy that can play
        return []


def _name(source: Path) -> str:
    return source.parent.name if source.stem in ("__init__", "index") else source.stem
