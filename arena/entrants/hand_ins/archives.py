"""Unpacking a stranger's archive: nothing leaves its folder, and its size is limited."""

import contextlib
import errno
import os
import re
import shutil
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from arena.entrants.hand_ins.archive_formats import Member, open_archive
from arena.entrants.hand_ins.files import is_bot_file
from arena.entrants.hand_ins.left_out import LeftOut
from arena.entrants.litter import MARKS, is_left_out, is_litter
from arena.errors import ArenaError, BadInputError

MAX_BYTES = 512 * 2**20
MAX_MEMBERS = 20_000
MAX_LISTED_BYTES = 2 * 2**30  # with what is left out, which a tar must still be read through
MAX_LISTED_MEMBERS = 100_000
MAX_LINKS = 500
MAX_PATH_BYTES = 800
MAX_DEPTH = 40

# Some cannot be unpacked, but were meant as entries. Canvas calls a second a.tar.gz a.tar-1.gz.
ENDING = re.compile(
    r"(?<=.)\.(tar(-\d+| ?\(\d+\))?\.(gz|xz|bz2|zst)|zip|tar|tgz|txz|tbz2?|xz|bz2|zst|rar|7z)\Z",
    re.IGNORECASE,
)


@dataclass
class Allowance:
    """What is left of the limits. All the archives of one hand-in share it."""

    size: int = MAX_BYTES
    members: int = MAX_MEMBERS
    listed_size: int = MAX_LISTED_BYTES
    listed_members: int = MAX_LISTED_MEMBERS

    def spend(self, size: int = 0, members: int = 0) -> None:
        self.size -= size
        self.members -= members
        if self.size < 0 or self.members < 0:
            raise _over(f"{MAX_BYTES // 2**20}MB" if self.size < 0 else f"{MAX_MEMBERS:,} files")

    def listing(self, members: Iterable[Member]) -> Iterator[Member]:
        for member in members:
            if member.size > MAX_BYTES:
                self.spend(member.size)
            self.listed_size -= member.size
            self.listed_members -= 1
            if self.listed_size < 0 or self.listed_members < 0:
                raise _over(
                    f"{MAX_BYTES // 2**20}MB and {MAX_MEMBERS:,} files, or "
                    f"{MAX_LISTED_BYTES // 2**30}GB and {MAX_LISTED_MEMBERS:,} with its "
                    "environments and caches"
                )
            yield member


def _over(limit: str) -> BadInputError:
    return BadInputError(
        f"unpacked, it is over the limit of {limit}. Pack only what the bot needs."
    )


def is_archive(path: Path, allowance: Allowance | None = None) -> bool:
    """By its name, or else by a bot.toml in it: a report or a model may be a zip too."""
    return path.is_file() and (bool(ENDING.search(path.name)) or _lists_a_bot(path, allowance))


def _lists_a_bot(path: Path, allowance: Allowance | None) -> bool:
    with contextlib.suppress(BadInputError, OSError), open_archive(path) as members:
        listed = (allowance or Allowance()).listing(members)
        return any(is_bot_file(member.name.rpartition("/")[2]) for member in listed)
    return False


def unpack(archive: Path, folder: Path, allowance: Allowance) -> list[Path]:
    """Into a new folder. Nothing is written until every member's name and size have passed.

    Returns the paths whose names were not Unicode.
    """
    if archive.stat().st_size > MAX_BYTES:
        allowance.spend(archive.stat().st_size)
    try:
        with open_archive(archive) as listed:
            members = list(allowance.listing(listed))
            plan = _Plan(allowance)
            for member in _wanted(members):
                plan.add(member)
            folder.mkdir(parents=True)
            plan.carry_out(folder.resolve())
            return [_at(folder, PurePosixPath(m.name)) for m in members if not m.is_unicode]
    except (BadInputError, OSError) as error:
        shutil.rmtree(folder, ignore_errors=True)
        if not isinstance(error, OSError):
            raise
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise ArenaError(
                f"There is no room to unpack {archive}. Set TMPDIR to a folder with more."
            ) from None
        raise BadInputError(f"it cannot be unpacked: {error.strerror or error}.") from None


def _wanted(members: list[Member]) -> Iterator[Member]:
    """Of a folder that a snapshot leaves out, only the names that mark it remain, as folders."""
    members = [member for member in members if member.name != "/"]  # Dropbox lists the top so
    left_out = LeftOut(_inside(member.name).parts for member in members)
    stubs = set()
    for member in members:
        path = PurePosixPath(member.name).parts
        if any(map(is_litter, path)):
            continue
        if (folder := left_out.around(path)) is None:
            yield member
            continue
        marks = (depth for depth, name in enumerate(path[: len(folder) + 2], 1) if name in MARKS)
        if (stub := path[: max([len(folder), *marks])]) not in stubs:
            stubs.add(stub)
            yield member._replace(name="/".join(stub), kind="folder", size=0)


class _Plan:
    def __init__(self, allowance: Allowance) -> None:
        self._allowance = allowance
        self._folders: set[PurePosixPath] = set()
        self._files: dict[PurePosixPath, Member] = {}
        self._links: dict[PurePosixPath, Member] = {}

    def add(self, member: Member) -> None:
        path = _inside(member.name)
        if member.kind == "special":
            raise BadInputError(f'"{path}" is not a plain file, folder or link. Leave it out.')
        if member.kind == "hard link":
            if (original := self._files.get(PurePosixPath(member.target))) is None:
                raise _leads_out(member.name)
            member = member._replace(size=original.size)
        self._allowance.spend(member.size, 1)
        unlisted = set(path.parents[:-1]) - self._folders
        self._allowance.spend(members=len(unlisted))
        self._folders |= unlisted
        if member.kind == "folder":
            self._folders.add(path)
        elif path in self._files or path in self._links:
            raise BadInputError(f'it holds "{path}" twice. Pack the bot into a new archive.')
        else:
            (self._links if member.kind == "link" else self._files)[path] = member

    def carry_out(self, folder: Path) -> None:
        """Links come last, so that nothing is written through one."""
        if clashes := self._folders & {*self._files, *self._links}:
            raise BadInputError(f'it holds files under "{min(clashes)}", which is not a folder.')
        if len(self._links) > MAX_LINKS:
            raise BadInputError(f"it is over the limit of {MAX_LINKS} links.")
        for path in sorted(self._folders):
            _at(folder, path).mkdir(exist_ok=True)
        for path, member in self._files.items():
            _write(member, _at(folder, path), folder)
        for path, member in self._links.items():
            _at(folder, path).symlink_to(member.target)
        for path in self._links:
            _keep_inside(path, folder)


def _write(member: Member, path: Path, folder: Path) -> None:
    is_copy = member.kind == "hard link"
    content = _at(folder, PurePosixPath(member.target)).open("rb") if is_copy else member.open()
    assert content is not None
    with content, path.open("xb") as file:
        shutil.copyfileobj(content, file)
    path.chmod(0o755 if member.executable else 0o644)


def _inside(name: str) -> PurePosixPath:
    path = PurePosixPath(name)
    if path.is_absolute() or ".." in path.parts or re.match(r"[A-Za-z]:/", name):
        raise BadInputError(
            f'the path "{name:.100}" leads out of its folder. Pack the bot from inside its folder.'
        )
    if len(name.encode()) > MAX_PATH_BYTES or len(path.parts) > MAX_DEPTH:
        raise BadInputError(f'the path "{name:.60}..." is too long. Shorten it.')
    return path


def _at(folder: Path, path: PurePosixPath) -> Path:
    return folder / os.fsdecode(str(path).encode())  # UTF-8, in any locale


def _keep_inside(path: PurePosixPath, folder: Path) -> None:
    """A bot's folder may itself be a virtual environment, which has links to its Python."""
    link = _at(folder, path)
    if not Path(os.path.realpath(link)).is_relative_to(folder):
        if not any(is_left_out(_at(folder, parent)) for parent in path.parents[:-1]):
            raise _leads_out(str(path))
        link.unlink()


def _leads_out(name: str) -> BadInputError:
    return BadInputError(f'"{name}" is a link that leads out of its folder. Pack the file itself.')
