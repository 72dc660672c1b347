"""Reads the tables and lists of the pages in docs/, for tests that keep them complete."""

import re
from pathlib import Path

DOCS = Path(__file__).parents[2] / "docs"


def section(page, heading):
    """The text under a heading, with its subsections."""
    text = (DOCS / page).read_text(encoding="utf-8")
    found = re.search(rf"(?m)^(##+) {re.escape(heading)}$", text)
    assert found, f'{page} has no heading "{heading}"'
    return re.split(rf"(?m)^#{{2,{len(found[1])}}} ", text[found.end() :])[0]


def table_keys(page, heading):
    """All that stands in code marks in a first column, or before the colon of a list's item."""
    cells = re.findall(r"(?m)^\|([^|]*)\||^- (`.*?): ", section(page, heading))
    return {key for cell in cells for key in re.findall(r"`([^`]+)`", "".join(cell))}
