"""Replacing the output of a command as a whole, and nothing but that."""

import hashlib
import os
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from arena.errors import BadInputError
from arena.store.database import SITE_MANIFEST
from arena.store.files import write_atomically
from arena.terminal.wording import some

MANIFEST = ".arena-{}"  # marks a folder as ours, and lists the files that we wrote there
MANIFEST_HEADER = "# Written by `arena {}`, which will replace the files below."
LEAGUE_LINE = "# League "
CHECKOUT_SECONDS = 60


@contextmanager
def replacing(out: Path, league_id: str, command: str = "site") -> Iterator[Path]:
    """An empty draft folder, which takes the place of `out` if the block ends without an error.

    What someone added to an earlier site, such as `CNAME` or `.git`, is carried over. A file
    that someone changed, and another league's folder, are refused.
    """
    target = Path(os.path.realpath(out))
    _written_before(out, target, league_id, command)
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".arena-draft-", dir=target.parent) as scratch:
        draft = Path(scratch, "new")
        draft.mkdir()
        yield draft
        written = _write_manifest(draft, league_id, command)
        if target.exists():
            ours = _written_before(out, target, league_id, command)
            _require_none(out, [name for name in written - ours if os.path.lexists(target / name)])
            _carry_over(target, draft, ours)
        _swap(draft, target, aside=Path(scratch, "old"))


def amend(site: Path, name: str, change: Callable[[str], str]) -> None:
    """Change one file of a finished site, unless somebody else has."""
    file, manifest = site / name, site / SITE_MANIFEST
    entry = f"\n{_hash(file)} {name}\n"
    listed = manifest.read_text("utf-8", "surrogateescape") if manifest.is_file() else ""
    if entry in listed:
        write_atomically(file, change(file.read_text("utf-8")).encode())
        listed = listed.replace(entry, f"\n{_hash(file)} {name}\n")
        write_atomically(manifest, listed.encode("utf-8", "surrogateescape"))


def _written_before(out: Path, target: Path, league_id: str, command: str) -> set[str]:
    """The files that the command wrote there. Any other folder is refused, unless it is empty."""
    if not os.path.lexists(target):
        return set()
    if not target.is_dir():
        raise BadInputError(f"{out} is not a folder. Give --out a new or empty folder.")
    if Path.cwd().is_relative_to(target) or target.is_mount():
        raise BadInputError(
            f"{out} cannot be replaced: it holds the working folder, or is a mount point. "
            f"Give --out a folder inside it, such as {out / command}."
        )
    if not any(target.iterdir()):
        return set()
    manifest = target / MANIFEST.format(command)
    text = manifest.read_text("utf-8", "surrogateescape") if manifest.is_file() else ""
    header, *lines = text.rstrip("\n").split("\n")
    if header != MANIFEST_HEADER.format(command):
        raise BadInputError(
            f"{out} holds files that `arena {command}` did not write, so it is left as it is. "
            "Give --out a new or empty folder."
        )
    if lines and lines[0].startswith(LEAGUE_LINE):
        if lines[0] != LEAGUE_LINE + league_id:
            raise BadInputError(
                f"{out} was written for another league, so it is left as it is. "
                "Give --out a new or empty folder."
            )
        hashes = {name: hashed for hashed, _, name in (line.partition(" ") for line in lines[1:])}
        names = [name for name in hashes if os.path.lexists(target / name)]
        _require_none(out, [name for name in names if _hash(target / name) != hashes[name]])
    else:  # Version 0.1.0 wrote only the names, and wrote them last. A site may be a checkout.
        written = manifest.stat().st_mtime + (CHECKOUT_SECONDS if command == "site" else 0)
        names = [name for name in lines if os.path.lexists(target / name)]
        _require_none(out, [name for name in names if (target / name).lstat().st_mtime > written])
    return set(names)


def _require_none(out: Path, changed: list[str]) -> None:
    if changed:
        raise BadInputError(
            f"{out} is left as it is, since changes to these files would be lost: "
            f"{some(sorted(changed))}. Move or delete them, or give --out a new or empty folder."
        )


def _hash(file: Path) -> str:
    """Git may change line ends on the way to a site's branch and back."""
    if not file.is_file():
        return ""
    return hashlib.sha256(file.read_bytes().replace(b"\r\n", b"\n")).hexdigest()


def _write_manifest(draft: Path, league_id: str, command: str) -> set[str]:
    names = {path.relative_to(draft).as_posix() for path in draft.rglob("*") if path.is_file()}
    files = (f"{_hash(draft / name)} {name}" for name in sorted(names))
    lines = [MANIFEST_HEADER.format(command), LEAGUE_LINE + league_id, *files, ""]
    (draft / MANIFEST.format(command)).write_text("\n".join(lines), "utf-8", "surrogateescape")
    return names


def _carry_over(site: Path, draft: Path, ours: set[str]) -> None:
    def is_replaced(path: Path) -> bool:
        return path.as_posix() in ours or (draft / path).is_file()

    def replaced(folder: str, names: list[str]) -> list[str]:
        return [name for name in names if is_replaced(Path(folder, name).relative_to(site))]

    shutil.copytree(site, draft, symlinks=True, ignore=replaced, dirs_exist_ok=True)


def _swap(draft: Path, target: Path, aside: Path) -> None:
    try:
        if target.exists():
            target.rename(aside)
        draft.rename(target)
    finally:
        if aside.exists() and not target.exists():
            aside.rename(target)
