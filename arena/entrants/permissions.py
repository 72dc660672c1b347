"""What each entry is granted. It comes from the organiser's words, never from a bot.toml."""

import functools

from arena.config.league_file import BotEntry
from arena.protocol.jobs import Rights
from arena.sdk.declared_version import declares_waiting
from arena.sdk.plugins import Plugin

SECRET_OPTION = "api_key_env"

_declares_waiting = functools.cache(declares_waiting)


def rights_from(table: BotEntry, plugin: Plugin | None = None) -> Rights:
    return Rights(
        trusted=table.trusted,
        waits=table.waits or (plugin is not None and _declares_waiting(plugin)),
        secret=secret_of(table),
        clock=table.clock.resolve(),
    )


def secret_of(table: BotEntry) -> str | None:
    """The environment variable that holds its key."""
    secret = table.options.get(SECRET_OPTION)
    return secret if isinstance(secret, str) and secret else None
