"""Stdout and stderr outlive their readers, as with `| head`.

A command then finishes its work and exits with its own code, which a closed pipe never decides.
"""

import io
import os
import sys
from collections.abc import Iterable, Iterator
from itertools import takewhile
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

T = TypeVar("T")

_unread: set[int] = set()  # the descriptors whose readers have gone


class _Outlet(io.FileIO):
    def write(self, data: "ReadableBuffer", /) -> int:
        try:
            return super().write(data)
        except BrokenPipeError:
            _unread.add(self.fileno())
            discard(self.fileno())
            return super().write(data)


def open_streams() -> None:
    """Any name prints in any locale, too."""
    for name, descriptor in (("stdout", 1), ("stderr", 2)):
        old = getattr(sys, name)
        stream = io.TextIOWrapper(
            io.BufferedWriter(_Outlet(descriptor, "w", closefd=False)),
            old.encoding,
            "backslashreplace",
            line_buffering=old.line_buffering or old.write_through,
        )
        setattr(sys, name, stream)


def discard(descriptor: int) -> None:
    with Path(os.devnull).open("wb") as nowhere:
        os.dup2(nowhere.fileno(), descriptor)


def while_read(output: Iterable[T]) -> Iterator[T]:
    """For a long listing, which has no work to finish once nobody reads it."""
    return takewhile(lambda _: 1 not in _unread, output)


def write_utf8(text: str) -> None:
    """To stdout, whatever the locale."""
    sys.stdout.buffer.write(text.encode())
    sys.stdout.flush()
