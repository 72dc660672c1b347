"""The one hook that a plugin implements."""

import pluggy

from arena.sdk.bot import Bot

PROJECT = "arena"

hookspec = pluggy.HookspecMarker(PROJECT)
hookimpl = pluggy.HookimplMarker(PROJECT)


@hookspec(firstresult=True)
def arena_bot() -> type[Bot] | None:
    """The class of the bot that this plugin provides."""
