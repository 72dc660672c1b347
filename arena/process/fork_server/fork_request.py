"""What the referee tells a new supervisor, which reads it only after it has left the server."""

from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from arena.process.spawn import Command

# What a server loads. An unconfined script may bring its own version of any package, so it gets
# nothing beyond the standard library.
WITH_SDK, BARE = "sdk", "bare"


class ForkRequest(NamedTuple):
    argv: list[str]  # what would start the bot the slow way
    folder: str
    plugin: str | None
    sandbox: "Command | None"  # bwrap with the anchor; its attachment is the system-call filter
    cores: list[int]  # those of the thread that asks, which need not have started the server
