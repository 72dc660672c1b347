"""league.md lists each key of the league file and of bot.toml once."""

import re

import pytest
from manual import section
from msgspec import structs

from arena.config import league_file

TABLES = {
    "`[game]`": league_file.GameTable,
    "`[schedule]`": league_file.ScheduleTable,
    "`[clock]`": league_file.ClockTable,
    "`[limits]`": league_file.LimitsTable,
    "`[rating]`": league_file.RatingTable,
    "`[[bots]]`": league_file.BotEntry,
    "bot.toml": league_file.BotFile,
}


def listed_under(heading):
    cells = re.findall(r"(?m)^\|([^|]*)\|", section("league.md", heading))
    return sorted(key for cell in cells for key in re.findall(r"`(\w+)`", cell))


def keys_of(table):
    return sorted(field.encode_name for field in structs.fields(table))


@pytest.mark.parametrize("heading", TABLES)
def test_each_key_of_a_table_has_one_row(heading):
    assert listed_under(heading) == keys_of(TABLES[heading])


def test_each_top_level_key_has_one_row_or_one_section():
    sections = [heading.strip("`[]") for heading in TABLES if heading != "bot.toml"]
    assert sorted(listed_under("Top level") + sections) == keys_of(league_file.LeagueFile)
