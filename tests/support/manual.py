"""Reads the tables of the pages in docs/, for tests that keep them complete."""

import re
from pathlib import Path

DOCS = Path(__file__).parents[2] / "docs"


def section(page, heading):
    """The text under a second-level heading."""
    return (DOCS / page).read_text().split(f"\n## {heading}\n")[1].split("\n## ")[0]


def table_keys(page, heading):
    """All that stands in code marks in the first column of a section's tables."""
    cells = re.findall(r"^\|([^|]*)\|", section(page, heading), re.MULTILINE)
    return {key for cell in cells for key in re.findall(r"`([^`]+)`", cell)}
