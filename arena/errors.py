"""Failures that a user can act on. The CLI prints the message and exits with the code."""


class ArenaError(Exception):
    """The arena or its host failed."""

    exit_code = 1


class NoSandboxError(ArenaError):
    """This host cannot confine a bot. The message says what it needs."""


class BadInputError(ArenaError):
    """Bad usage or a bad file. The message says where, what, and what to do."""

    exit_code = 2


class BrokenBotError(ArenaError):
    """A bot cannot be built or started, or faulted where no fault is allowed. It is named."""

    exit_code = 5


class IncompleteError(ArenaError):
    """The command has done what it could, but had to leave games out."""

    exit_code = 4
