import json
import re
import sqlite3
from contextlib import closing

import pytest
from manual_commands import DOCS, follow


@pytest.mark.slow
def test_its_commands_read_a_match_whose_tables_it_lists(tmp_path):
    results = follow("results.md", tmp_path)
    games = results["arena games results/duel --format jsonl"].stdout.splitlines()
    assert [json.loads(line)["game"] for line in games] == [0, 1, 2, 3]
    assert "4 of 4 games agree" in results["arena verify results/duel"].stdout

    rows = (DOCS / "results.md").read_text().partition("| Table | Rows |")[2]
    listed = re.findall(r"`(\w+)`", " ".join(re.findall(r"(?m)^\|([^|]*)\|", rows)))
    with closing(sqlite3.connect(tmp_path / "results/duel/results.db")) as db:
        tables = {
            name for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type='table'")
        }
    assert {"games", "moves"} <= tables <= set(listed)
