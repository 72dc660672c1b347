"""Telling a bot's failures from the host's."""

from collections.abc import Iterator
from contextlib import contextmanager

from arena.errors import ArenaError
from arena.escaping import encodable
from arena.protocol.records import FaultKind


class BotFaultError(Exception):
    """The bot is to blame. `detail` reads on from its name: "exited with status 1"."""

    def __init__(self, kind: FaultKind, detail: str, seconds: float = 0.0) -> None:
        super().__init__(kind, detail)
        self.seconds = seconds  # charged for a decision that timed out
        self.kind: FaultKind = kind
        self.detail = encodable(detail)

    def __str__(self) -> str:
        return self.detail


class StopRequestError(BotFaultError):
    """The bot answered `stop`. That is a fault, unless it is trusted."""

    def __init__(self, cause: str) -> None:
        rule = "only an entry with trusted = true in the league file may"
        super().__init__("protocol", f"asked to stop the run, which {rule}: {cause}")
        self.cause = cause


def host_failure(cause: str) -> ArenaError:
    return ArenaError(f"The host failed, and no bot is to blame: {cause}")


@contextmanager
def blaming_the_host() -> Iterator[None]:
    """What a bot can cause is caught where it happens, so any OSError left is the host's."""
    try:
        yield
    except OSError as error:
        raise host_failure(str(error)) from error
