"""A results folder holds a secret seed, IDs and entrants' code: keep them from users and git."""

from pathlib import Path

from arena.store.database import DATABASE

IGNORE = ".gitignore"
HEADING = "# Written by the arena: these results are private.\n"

_FOLDERS = ("snapshots", "cache")
_FILES = (DATABASE, f"{DATABASE}-*", "seed", "host.json", "league-file", "footprints.json")


def make_private(folder: Path) -> None:
    """Only once, so that its owner may open it up again. Hold the folder's lock."""
    ignore = folder / IGNORE
    if ignore.exists() and HEADING.encode() in ignore.read_bytes():
        return
    if all(path.name in ("lock", "seed") for path in folder.iterdir()):
        hide_all_of(folder)
        return
    for name in _FOLDERS:  # and no more: it may be the user's working folder
        (folder / name).mkdir(exist_ok=True)
        (folder / name).chmod(0o700)
    (folder / DATABASE).touch()
    (folder / DATABASE).chmod(0o600)  # SQLite gives its logs the same mode
    _ignore(folder, *(f"/{name}" for name in (*_FOLDERS, *_FILES)))


def hide_all_of(folder: Path) -> None:
    folder.chmod(0o700)
    _ignore(folder, "*")


def _ignore(folder: Path, *patterns: str) -> None:
    with (folder / IGNORE).open("a", encoding="utf-8") as file:
        file.write("\n".join(["", HEADING.strip(), *patterns, ""]))
