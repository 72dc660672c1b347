"""Text for the user that may quote a bot or a file."""

import sys

from arena.errors import ArenaError, BadInputError
from arena.escaping import plain_lines


def say(text: str) -> None:
    """Messages go to stderr, which leaves stdout to results."""
    print(plain_lines(text), file=sys.stderr, flush=True)


def confirm(cost: str, yes: bool) -> None:
    """Before a step that cannot be undone. A person is asked, and a script must say --yes."""
    if yes:
        say(f"Warning: {cost}")
    elif all(stream is not None and stream.isatty() for stream in (sys.stdin, sys.stderr)):
        say(f"Warning: {cost}")
        print("Go on? [y/N] ", end="", file=sys.stderr, flush=True)
        if sys.stdin.readline().strip().lower() not in ("y", "yes"):
            raise ArenaError("Stopped, with nothing lost.")
    else:
        raise BadInputError(f"Stopped, with nothing lost: {cost} To go on, add --yes.")
