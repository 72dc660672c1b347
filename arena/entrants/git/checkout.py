"""One folder of a commit, with the bytes, links and modes that `git checkout` would give it.

The whole commit goes into an index of its own, so the attributes above the folder apply too.
`git archive` would not do: it obeys export-ignore and export-subst, and skips submodules.
"""

import posixpath
import shutil
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from arena.entrants.git.command import GitError, git, split_output
from arena.entrants.work_folders import scratch_folder

_SUBMODULE, _LINK = "160000", "120000"
_MAX_LINKS = 40
_LFS_POINTER = b"version https://git-lfs.github.com/spec/"


class Repository(NamedTuple):
    top: Path  # its working tree, which a submodule may have lost
    git_dir: Path


def check_out(repository: Repository, commit: str, path: str, target: Path) -> Path:
    """`target` stands for the repository's top. Returns the folder within it."""
    target.mkdir(parents=True, exist_ok=True)
    return _Checkout(repository, commit, target.absolute(), scratch_folder()).folder(path)


class _Checkout:
    def __init__(self, repository: Repository, commit: str, target: Path, scratch: Path) -> None:
        self._repository = repository
        self._commit = commit
        self._target = target
        self._scratch = scratch
        self._git("read-tree", commit)
        self._entries: dict[str, list[str]] = {}  # the mode and the object, by path
        for line in split_output(self._git("ls-files", "--stage", "-z")):
            facts, _, name = line.partition("\t")
            self._entries[name] = facts.split()[:2]

    def folder(self, path: str, links: int = 0) -> Path:
        parts = path.split("/")
        for depth in range(1, len(parts) + 1):
            above, below = "/".join(parts[:depth]), "/".join(parts[depth:])
            mode, content = self._entries.get(above, ["", ""])
            if mode == _SUBMODULE:
                return check_out(self._submodule(above), content, below, self._target / above)
            if mode == _LINK and links < _MAX_LINKS:
                leads_to = self._git("cat-file", "blob", content)
                way = posixpath.join(posixpath.dirname(above), leads_to, below)
                return self.folder(posixpath.normpath(way), links + 1)
        inside = "" if path in ("", ".") else f"{path}/"
        entries = {name: entry for name, entry in self._entries.items() if name.startswith(inside)}
        if inside and not entries:
            raise GitError(f'that commit has no folder "{path}".')
        self._write([name for name, (mode, _) in entries.items() if mode != _SUBMODULE])
        for name, (mode, content) in entries.items():
            if mode == _SUBMODULE:
                check_out(self._submodule(name), content, "", self._target / name)
        return self._target / path

    def _write(self, names: list[str]) -> None:
        listed = "".join(f"{name}\0" for name in names)
        answers = split_output(
            self._git("check-attr", "--cached", "-z", "--stdin", "filter", stdin=listed)
        )
        filters = dict(zip(answers[::3], answers[2::3], strict=True))
        in_lfs = [name for name in names if filters[name] == "lfs"]
        if in_lfs and not shutil.which("git-lfs"):
            raise GitError(f"{in_lfs[0]} is kept in Git LFS. Install git-lfs.")
        config = self._filter_config(set(filters.values()))
        cure = f"Run `git lfs fetch origin {self._commit}`."
        try:
            self._git("checkout-index", "--force", "-z", "--stdin", stdin=listed, config=config)
        except GitError as error:
            if "filter lfs failed" not in str(error):
                raise
            raise GitError(f"Git LFS lacks some of its content. {cure}\n{error}") from None
        for name in in_lfs:
            if is_lfs_pointer(self._target / name):
                raise GitError(f"Git LFS lacks the content of {name}. {cure}")

    def _filter_config(self, filters: set[str]) -> dict[str, str]:
        """A filter that fails is an error, where git would write the file unfiltered."""
        config = {}
        for line in split_output(self._git("config", "--list", "-z")):
            key, _, command = line.partition("\n")
            driver, _, role = key.removeprefix("filter.").rpartition(".")
            if driver in filters and role in ("smudge", "process") and command:
                # It may name a script by its path from the repository's top.
                config[key] = f'cd "$ARENA_REPOSITORY" 2>/dev/null; {command}'
                config[f"filter.{driver}.required"] = "true"
        if "lfs" in filters:  # whether or not the user's own checkouts skip some of its files
            config |= {
                "filter.lfs.process": "git-lfs filter-process",
                "filter.lfs.required": "true",
            }
            config |= {"lfs.fetchinclude": "", "lfs.fetchexclude": ""}
            config["core.hooksPath"] = str(self._scratch)  # where it installs its hooks
        return config

    def _submodule(self, path: str) -> Repository:
        """It may have been moved or removed since."""
        top, commit = self._repository.top / path, self._entries[path][1]
        places = [top / ".git"]
        with suppress(GitError):
            modules = self._git("config", "--blob", f"{self._commit}:.gitmodules", "--list", "-z")
            for key, _, value in (line.partition("\n") for line in split_output(modules)):
                if key.endswith(".path") and value == path:
                    name = key.removeprefix("submodule.").removesuffix(".path")
                    places.append(self._repository.git_dir / "modules" / name)
        for place in places:
            env = {"GIT_DIR": str(place), "GIT_WORK_TREE": str(self._target)}
            with suppress(GitError):
                git(self._target, "cat-file", "-e", commit, env=env)
                git_dir = git(self._target, "rev-parse", "--absolute-git-dir", env=env)
                return Repository(top, Path(git_dir))
        raise GitError(
            f"the submodule {top} lacks commit {commit[:12]}. "
            "Run `git submodule update --init --recursive`, and fetch that commit there."
        )

    def _git(self, *arguments: str, stdin: str = "", config: Mapping[str, str] = {}) -> str:
        env = {
            "GIT_DIR": str(self._repository.git_dir),
            "GIT_WORK_TREE": str(self._target),
            "GIT_INDEX_FILE": str(self._scratch / "index"),
            "GIT_LFS_SKIP_SMUDGE": "0",
            "ARENA_REPOSITORY": str(self._repository.top),
        }
        return git(self._target, *arguments, env=env, config=config, stdin=stdin)


def is_lfs_pointer(file: Path) -> bool:
    if file.is_symlink() or not file.is_file():
        return False
    with file.open("rb") as content:
        return content.read(len(_LFS_POINTER)) == _LFS_POINTER
