"""Locks that all processes on this machine share. Linux only."""

import errno
import socket


def try_lock(name: str) -> socket.socket | None:
    """Held until the socket is closed or its process ends, however that comes about."""
    # An abstract address is one machine-wide name that needs no file. Nothing listens on it.
    holder = socket.socket(socket.AF_UNIX)
    try:
        holder.bind(f"\0istanbul-arena/{name}")
    except OSError as error:
        holder.close()
        if error.errno != errno.EADDRINUSE:
            raise
        return None
    return holder
