"""Templates and static files."""

from functools import cache
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from arena.escaping import plain
from arena.review.report import points, swing
from arena.review.types import BLUNDER, MISTAKE
from arena.site.badge import text_width
from arena.standings.report import STATUS_WORDS
from arena.terminal import wording

PACKAGE = "arena.site"


def render(template: str, path: str, **values: object) -> str:
    """Every page needs `league`, its name, and `stamp`, which is empty unless the page is live."""
    root = "../" * path.count("/")  # links are relative, so the site works from any place
    return _templates().get_template(template).render(values, root=root)


@cache
def static_files() -> dict[str, str]:
    """By their paths in a site."""
    folder = files(PACKAGE).joinpath("static")
    return {f"static/{file.name}": file.read_text("utf-8") for file in folder.iterdir()}


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader(PACKAGE),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=_printable,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    marks = {"mistake": MISTAKE, "blunder": BLUNDER}
    templates.globals.update(wording=wording, status_words=STATUS_WORDS, marks=marks)
    templates.filters.update(
        count=wording.count,
        percent=wording.percent,
        chance=wording.chance,
        points=points,
        swing=swing,
        signed=wording.signed,
        milliseconds=wording.milliseconds,
        thousands="{:,}".format,
        ordinal=wording.ordinal,
        text_width=text_width,
    )
    return templates


def _printable(value: object) -> object:
    """Escaping stops markup. This stops what would reorder the text around it, or break XML."""
    return plain(value) if isinstance(value, str) and not isinstance(value, Markup) else value
