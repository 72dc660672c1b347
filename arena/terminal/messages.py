"""Text for the user that may quote a bot or a file."""

import sys

from arena.errors import ArenaError
from arena.escaping import plain_lines


def say(text: str) -> None:
    """Messages go to stderr, which leaves stdout to results."""
    print(plain_lines(text), file=sys.stderr, flush=True)


def confirm(cost: str) -> None:
    """Before a step that cannot be undone. A person is asked; a script is warned, and goes on."""
    say(f"Warning: {cost}")
    if all(stream is not None and stream.isatty() for stream in (sys.stdin, sys.stderr)):
        print("Go on? [y/N] ", end="", file=sys.stderr, flush=True)
        if sys.stdin.readline().strip().lower() not in ("y", "yes"):
            raise ArenaError("Stopped, with nothing lost.")
