"""Messages for the user. They go to stderr, which leaves stdout to results."""

import sys


def say(text: str) -> None:
    """Print a message that may quote a bot or a file, with control characters spelled out."""
    shown = "".join(c if c.isprintable() or c in "\n\t" else ascii(c)[1:-1] for c in text)
    print(shown, file=sys.stderr, flush=True)
