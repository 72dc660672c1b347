"""From a league file to stored games: config, entries, schedules and workers."""

from pathlib import Path

DEMO = Path(__file__).with_name("demo.toml")
TEMPLATE = Path(__file__).with_name("template.toml")
