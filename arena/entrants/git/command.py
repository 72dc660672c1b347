"""Running git on a repository that must stay as it is."""

import os
import subprocess
from collections.abc import Mapping
from pathlib import Path

from arena.errors import ArenaError

# A hook that runs the arena has these set for its own ends.
_NOT_INHERITED = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_PREFIX", "GIT_ATTR_SOURCE")
# These would have git keep files of its own for a temporary index, or leave paths out of it.
_SWITCHED_OFF = ("core.splitIndex", "core.fsmonitor", "core.sparseCheckout", "index.sparse")


class GitError(Exception):
    """Git's own words."""


def git(
    folder: Path,
    *arguments: str,
    env: Mapping[str, str] = {},
    config: Mapping[str, str] = {},
    stdin: str = "",
) -> str:
    """Its output. An error that git reports and then carries on from is a failure too."""
    inherited = {name: value for name, value in os.environ.items() if name not in _NOT_INHERITED}
    settings = {**dict.fromkeys(_SWITCHED_OFF, "false"), **config}
    flags = [word for key, value in settings.items() for word in ("-c", f"{key}={value}")]
    try:
        done = subprocess.run(
            ["git", "-C", folder, *flags, *arguments],
            env={**inherited, "LANGUAGE": "en", **env},
            input=os.fsencode(stdin),
            capture_output=True,
        )
    except FileNotFoundError:
        raise ArenaError("A bot at a revision needs git, which is not installed.") from None
    complaints = done.stderr.decode(errors="replace").strip()
    if done.returncode or "\nerror: " in f"\n{complaints}":
        raise GitError(complaints.removeprefix("fatal: "))
    return os.fsdecode(done.stdout).removesuffix("\n")


def split_output(output: str) -> list[str]:
    """The items of a command with `-z`."""
    return output.split("\0")[:-1]
