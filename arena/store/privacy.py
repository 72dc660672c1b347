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
        folder.chmod(0o700)
        patterns = ["*"]
    else:  # It may be the user's working folder.
        for name in _FOLDERS:
            (folder / name).mkdir(exist_ok=True)
            (folder / name).chmod(0o700)
        (folder / DATABASE).touch()
        (folder / DATABASE).chmod(0o600)  # SQLite gives its logs the same mode
        patterns = [f"/{name}" for name in (*_FOLDERS, *_FILES)]
    with ignore.open("a", encoding="utf-8") as file:
        file.write("\n".join(["", HEADING.strip(), *patterns, ""]))
