"""The C engine. It is installed as `arena_bots.c_engine`, for `arena new-bot` to copy."""
