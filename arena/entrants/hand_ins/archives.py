"""Unpacking a stranger's archive: nothing leaves its folder, and its size is limited."""

import errno
import os
import re
import shutil
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from arena.entrants.hand_ins.archive_formats import Member, open_archive
from arena.entrants.litter import is_left_out, is_litter
from arena.errors import ArenaError, BadInputError

MAX_BYTES = 512 * 2**20
MAX_MEMBERS = 20_000
MAX_LINKS = 500
MAX_PATH_BYTES = 800
MAX_DEPTH = 40

ENDING = re.compile(r"(?<=.)\.(zip|tar\.gz|tgz|tar)\Z", re.IGNORECASE)


@dataclass
class Allowance:
    """What is left of the limits. All the archives of one hand-in share it."""

    size: int = MAX_BYTES
    members: int = MAX_MEMBERS

    def spend(self, size: int = 0, members: int = 0) -> None:
        self.size -= size
        self.members -= members
        if self.size < 0 or self.members < 0:
            limit = f"{MAX_BYTES // 2**20}MB" if self.size < 0 else f"{MAX_MEMBERS:,} files"
            raise BadInputError(
                f"unpacked, it is over the limit of {limit}. Pack only what the bot needs."
            )


def is_archive(path: Path) -> bool:
    """By its name."""
    return bool(ENDING.search(path.name)) and path.is_file()


def unpack(archive: Path, folder: Path, allowance: Allowance) -> None:
    """Into a new folder. Nothing is written until every member's name and size have passed."""
    if archive.stat().st_size > MAX_BYTES:
        allowance.spend(archive.stat().st_size)
    try:
        with open_archive(archive) as listed:
            plan = _Plan(allowance)
            for member in listed:
                plan.add(member)
            folder.mkdir(parents=True)
            plan.carry_out(folder.resolve())
    except (BadInputError, OSError) as error:
        shutil.rmtree(folder, ignore_errors=True)
        if not isinstance(error, OSError):
            raise
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise ArenaError(
                f"There is no room to unpack {archive}. Set TMPDIR to a folder with more."
            ) from None
        raise BadInputError(f"it cannot be unpacked: {error.strerror or error}.") from None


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
        if any(map(is_litter, path.parts)):
            return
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
    """A packed virtual environment has links to its Python, and is left out in any case."""
    link = _at(folder, path)
    if not Path(os.path.realpath(link)).is_relative_to(folder):
        if not any(is_left_out(_at(folder, parent)) for parent in path.parents[:-1]):
            raise _leads_out(str(path))
        link.unlink()


def _leads_out(name: str) -> BadInputError:
    return BadInputError(f'"{name}" is a link that leads out of its folder. Pack the file itself.')
