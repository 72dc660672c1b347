"""Plays through an OpenAI-compatible chat endpoint. It needs the extra `llm`."""

from arena.sdk import Bot, hookimpl

ARENA_BOT_VERSION = "2"  # change it when this bot plays differently, as with another prompt
ARENA_BOT_WAITS = True


@hookimpl
def arena_bot() -> type[Bot]:
    try:
        from arena_bots.llm.bot import LlmBot
    except ModuleNotFoundError as error:
        if error.name != "httpx2":
            raise
        raise SystemExit(
            'The plugin "llm" needs the httpx2 package. '
            'Install the arena with its extra: pip install ".[llm]"'
        ) from None
    return LlmBot
