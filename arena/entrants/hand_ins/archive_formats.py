"""Listing a stranger's zip or tar file, in bounded memory and time."""

import contextlib
import functools
import gzip
import io
import stat
import struct
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO, Literal, NamedTuple

from arena.errors import BadInputError

MAX_ZIP_INDEX = 8 * 2**20
MAX_TAR_HEADER = 2**16
MAX_TAR_HEADERS = 48 * 2**20
MAX_GLOBAL_TAR_KEYS = 32
MAX_LINK_BYTES = 1_000
MAX_READS = 1_000_000  # gzip reads its own headers, of any length, a byte at a time

_ENCRYPTED, _UTF8_NAME = 0x1, 0x800
_UNICODE_PATH_FIELD = 0x7075
_DAMAGE = (zipfile.BadZipFile, tarfile.TarError, gzip.BadGzipFile, zlib.error, struct.error)
_NONSENSE = (EOFError, ValueError, IndexError, OverflowError, RecursionError, NotImplementedError)


class NotAnArchiveError(BadInputError):
    pass


class Member(NamedTuple):
    name: str
    kind: Literal["file", "folder", "link", "hard link", "special"]
    size: int
    executable: bool
    target: str  # of a link
    open: Callable[[], IO[bytes] | None]
    is_unicode: bool  # its name; if not, it was read in a code page


@contextlib.contextmanager
def open_archive(path: Path) -> Iterator[Iterator[Member]]:
    """By its content, whatever its ending. A member comes before any of its data is expanded."""
    with path.open("rb") as file:
        head = file.read(tarfile.BLOCKSIZE)
        file.seek(0)
        try:
            if head.startswith(b"PK"):
                yield _zip_members(_Metered(file))
            elif head.startswith(b"\x1f\x8b"):
                yield _tar_members(_Metered(gzip.GzipFile(mode="rb", fileobj=_Metered(file))))
            elif head[257:262] == b"ustar":
                yield _tar_members(_Metered(file))
            else:
                raise NotAnArchiveError(
                    "it is not a zip or tar.gz archive. Pack the bot as one of those."
                )
        except _DAMAGE + _NONSENSE as error:
            raise BadInputError(f"it is damaged ({error!s:.100}). Pack the bot again.") from None


class _Metered(io.BufferedIOBase):
    """The standard library reads into memory as much as a header tells it to."""

    def __init__(self, file: io.BufferedIOBase) -> None:
        self._file = file
        self._reads = 0
        self.allowance: int | None = None

    def read(self, size: int | None = -1) -> bytes:
        self._reads += 1
        if self._reads > MAX_READS:
            raise ValueError("it is mostly padding")
        if self.allowance is None:
            return self._file.read(size)
        is_allowed = size is not None and 0 <= size <= self.allowance
        data = self._file.read(size if is_allowed else self.allowance + 1)
        self.allowance -= len(data)
        if self.allowance < 0:
            raise BadInputError(
                "its list of files is over the limit. Pack only what the bot needs."
            )
        return data

    def seek(self, offset: int, whence: int = 0) -> int:
        if whence == io.SEEK_SET and offset < 0:
            raise ValueError("an offset lies before its start")
        return self._file.seek(offset, whence)

    def seekable(self) -> bool:
        return True

    def tell(self) -> int:
        return self._file.tell()


def _zip_members(file: _Metered) -> Iterator[Member]:
    file.allowance = MAX_ZIP_INDEX
    archive = zipfile.ZipFile(file)
    file.allowance = None
    for info in archive.infolist():
        if info.flag_bits & _ENCRYPTED:
            raise BadInputError("it has a password. Pack the bot without one.")
        # zipfile expands the other methods with no limit on memory.
        if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise BadInputError("it uses an unusual compression. Pack the bot with Deflate.")
        name, is_unicode = _zip_name(info)
        name, mode = name.replace("\\", "/"), info.external_attr >> 16
        content = functools.partial(archive.open, info)
        member = Member(
            name, "file", info.file_size, bool(mode & stat.S_IXUSR), "", content, is_unicode
        )
        if name.endswith("/") or stat.S_ISDIR(mode):
            yield member._replace(kind="folder")
        elif stat.S_ISLNK(mode):
            with content() as link:
                target = link.read(MAX_LINK_BYTES).decode(errors="replace")
            yield member._replace(kind="link", target=target)
        else:
            yield member


def _zip_name(info: zipfile.ZipInfo) -> tuple[str, bool]:
    """Without the UTF-8 flag, macOS still means UTF-8, and Windows its DOS code page."""
    if info.flag_bits & _UTF8_NAME:
        return info.filename, True
    raw, extra = info.orig_filename.encode("cp437"), io.BytesIO(info.extra)
    while len(header := extra.read(4)) == 4:
        kind, length = struct.unpack("<HH", header)
        field = extra.read(length)
        if kind == _UNICODE_PATH_FIELD and field[1:5] == struct.pack("<I", zlib.crc32(raw)):
            return _decoded(field[5:])
    return _decoded(raw)


def _decoded(name: bytes) -> tuple[str, bool]:
    try:
        return name.decode(), True
    except UnicodeDecodeError:
        return name.decode("cp850"), False  # it has every accented letter of code page 437


def _tar_members(file: _Metered) -> Iterator[Member]:
    left = MAX_TAR_HEADERS
    file.allowance = granted = MAX_TAR_HEADER
    archive = tarfile.TarFile(fileobj=file, encoding="utf-8")
    while info := archive.next():
        if info.size < 0 or len(archive.pax_headers) > MAX_GLOBAL_TAR_KEYS:
            raise tarfile.HeaderError("invalid header")
        info.pax_headers = {}  # already applied
        yield _tar_member(archive, info)
        left -= granted - file.allowance
        file.allowance = granted = min(left, MAX_TAR_HEADER)
    file.allowance = None
    file.read(MAX_TAR_HEADER)  # gzip tests its checksum only at its end


def _tar_member(archive: tarfile.TarFile, info: tarfile.TarInfo) -> Member:
    (name, is_unicode), (target, _) = (
        _decoded(text.encode(errors="surrogateescape")) for text in (info.name, info.linkname)
    )
    content = functools.partial(archive.extractfile, info)
    executable = bool(info.mode & stat.S_IXUSR)
    member = Member(name, "special", info.size, executable, target, content, is_unicode)
    if info.isfile() and not info.issparse():
        return member._replace(kind="file")
    if info.isdir():
        return member._replace(kind="folder")
    if info.issym() or info.islnk():
        return member._replace(kind="link" if info.issym() else "hard link")
    return member
