"""From a folder with a bot.toml to a copy of it that is ready to play."""
