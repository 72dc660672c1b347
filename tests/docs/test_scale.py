import csv

import pytest
from manual_commands import follow


@pytest.mark.slow
def test_the_pages_commands_rate_the_starter(tmp_path):
    rated = next(done for line, done in follow("scale.md", tmp_path).items() if "500" in line)
    assert "between anchor:" in rated.stdout
    with (tmp_path / "ratings.csv").open(encoding="utf-8") as file:
        (row,) = csv.DictReader(file)
    assert (row["name"], row["status"], row["scale"]) == ("mybot", "rated", "base-2p-v1")
