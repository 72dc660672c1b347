"""A folder as it was at a git revision. The working tree and the index are never touched."""

import os
import shlex
from dataclasses import dataclass
from pathlib import Path

from arena.entrants.git.checkout import Repository, check_out
from arena.entrants.git.command import GitError, git
from arena.errors import BadInputError


@dataclass(frozen=True)
class Revision:
    typed: str
    folder: str  # as it was typed
    commit: str
    repository: Path
    path: Path  # the folder, from the top of the repository


def split_revision(argument: str, base: Path = Path()) -> tuple[str, str] | None:
    """The two parts of `folder@revision`, from `base`. Either may hold an "@" of its own."""
    if "@" not in argument or (base / argument).exists():
        return None
    cuts = [index for index, char in enumerate(argument) if char == "@"]
    cut = next((cut for cut in cuts if cut and (base / argument[:cut]).is_dir()), cuts[0])
    return argument[:cut] or ".", argument[cut + 1 :]


def find_revision(folder: str, revision: str) -> Revision:
    """The folder need not exist any more."""
    place = Path(folder).resolve()
    nearest = next(path for path in (place, *place.parents) if path.is_dir())
    try:
        repository = Path(git(nearest, "rev-parse", "--show-toplevel"))
    except GitError as error:
        raise BadInputError(f"{folder}@{revision}: git cannot read {nearest}: {error}") from None
    try:
        commit = git(
            repository, "rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}"
        )
    except GitError:
        raise BadInputError(f"{folder}@{revision}: {_missing(repository, revision)}") from None
    return Revision(
        f"{folder}@{revision}", folder, commit, repository, _path_in(repository, folder)
    )


def _path_in(repository: Path, folder: str) -> Path:
    """Links within the repository are left for the commit to follow: it may have other ones."""
    typed = Path(os.path.normpath(Path(folder).absolute()))
    if typed.resolve() == Path(folder).resolve():
        for above in reversed([typed, *typed.parents]):
            if above.resolve() == repository:
                return typed.relative_to(above)
    return Path(folder).resolve().relative_to(repository)


def export(revision: Revision, target: Path, whole: bool = False) -> Path:
    """Check the folder out below `target`, or the whole commit. Returns where it is."""
    path = "" if whole else revision.path.as_posix()
    try:
        git_dir = Path(git(revision.repository, "rev-parse", "--absolute-git-dir"))
        repository = Repository(revision.repository, git_dir)
        return check_out(repository, revision.commit, path, target)
    except GitError as error:
        raise BadInputError(f"{revision.folder}@{revision.commit[:12]}: {error}") from None


def _missing(repository: Path, revision: str) -> str:
    remote, _, branch = revision.partition("/")
    if remote in git(repository, "remote").split() and branch and not set("~^@") & set(branch):
        fetch = shlex.join(["git", "fetch", remote, f"{branch}:refs/remotes/{revision}"])
    else:
        fetch = None
    if git(repository, "rev-parse", "--is-shallow-repository") == "true":
        return (
            f'this clone is shallow, and lacks "{revision}". '
            f"Run `{fetch or 'git fetch --unshallow'}` first. "
            "In GitHub Actions, give actions/checkout `fetch-depth: 0`."
        )
    advice = f"Run `{fetch}` first." if fetch else "Check its spelling, or fetch it."
    return f'{repository} has no revision "{revision}". {advice}'
