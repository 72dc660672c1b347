import doctest
import re
from pathlib import Path

import pytest

from arena.engine import Game
from arena.sdk import play

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", ROOT / "results/README.md", *sorted(ROOT.glob("docs/*.md"))]


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)


def anchors(page):
    headings = re.findall(r"^#+ (.+)$", prose(page), flags=re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def local_links(page):
    return re.findall(r"\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)", prose(page))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    for path, anchor in local_links(page):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_readme_lists_every_page():
    listed = {path for path, _ in local_links(ROOT / "README.md")}
    assert {f"docs/{page.name}" for page in ROOT.glob("docs/*.md")} <= listed


def test_the_readmes_bot_plays():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    module = {"__name__": "hasty"}
    exec(re.search(r"```python\n(.*?)```", readme, flags=re.DOTALL)[1], module)
    assert play([module["Hasty"](), module["Hasty"]()], Game(players=2), seed=1).is_over


def test_the_engines_example_runs():
    failed, tried = doctest.testfile(str(ROOT / "docs/engines.md"), module_relative=False)
    assert (failed, tried > 0) == (0, True)
