import doctest
import re
from pathlib import Path

import pytest

from arena.engine import Game
from arena.sdk import play

ROOT = Path(__file__).parents[2]
PAGES = sorted(
    page
    for pattern in ("*.md", "docs/**/*.md", "bots/**/*.md", "benchmarks/*.md", "results/README.md")
    for page in ROOT.glob(pattern)
)


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)


def anchors(page):
    headings = re.findall(r"^#+ (.+)$", prose(page), flags=re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def local_links(page):
    return re.findall(r"\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)", prose(page))


def leads_somewhere(page, path, anchor):
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    assert [link for link in local_links(page) if not leads_somewhere(page, *link)] == []


def test_the_pages_that_other_files_name_exist():
    """Messages, comments and the starters' READMEs name pages without linking to them."""
    files = [
        file
        for folder in ("arena", "bots", "benchmarks", "configs", "docs/examples")
        for file in (ROOT / folder).rglob("*")
        if file.suffix in (".py", ".md", ".toml", ".yml", ".c", ".h")
    ]
    named = {
        (str(file.relative_to(ROOT)), page)
        for file in files
        for page in re.findall(r"docs/[\w-]+\.md", file.read_text(encoding="utf-8"))
    }
    assert named
    assert sorted((file, page) for file, page in named if not (ROOT / page).exists()) == []


def test_the_index_lists_every_page():
    listed = {path for path, _ in local_links(ROOT / "docs/README.md")} | {"README.md"}
    assert {page.name for page in ROOT.glob("docs/*.md")} <= listed


def test_the_readmes_bot_plays():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    module = {"__name__": "hasty"}
    exec(re.search(r"```python\n(.*?)```", readme, flags=re.DOTALL)[1], module)
    assert play([module["Hasty"](), module["Hasty"]()], Game(players=2), seed=1).is_over


def test_the_engines_example_runs():
    failed, tried = doctest.testfile(str(ROOT / "docs/engines.md"), module_relative=False)
    assert (failed, tried > 0) == (0, True)
