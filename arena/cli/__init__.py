"""Arguments and exit codes. The work is done by the other packages."""

from arena.cli.app import main

__all__ = ["main"]
