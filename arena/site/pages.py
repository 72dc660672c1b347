"""Templates and static files, written into a folder."""

from importlib.resources import files
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from arena.escaping import plain
from arena.review.report import SIGNS, points
from arena.review.types import BLUNDER, MISTAKE
from arena.site.badge import text_width
from arena.site.bot_profiles import ordinal, share_ahead
from arena.standings.report import STATUS_WORDS
from arena.terminal import wording

PACKAGE = "arena.site"


class Pages:
    """`shared` is what every template may use."""

    def __init__(self, folder: Path, **shared: object) -> None:
        self._folder = folder
        self._templates = Environment(
            loader=PackageLoader(PACKAGE),
            autoescape=True,
            undefined=StrictUndefined,
            finalize=_printable,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        self._templates.globals.update(shared, wording=wording, status_words=STATUS_WORDS)
        self._templates.globals.update(signs=SIGNS, marks={"mistake": MISTAKE, "blunder": BLUNDER})
        self._templates.filters.update(
            count=wording.count,
            percent=wording.percent,
            points=points,
            signed=wording.signed,
            milliseconds=wording.milliseconds,
            thousands="{:,}".format,
            ordinal=ordinal,
            share_ahead=share_ahead,
            text_width=text_width,
        )

    def render(self, template: str, path: str, **values: object) -> None:
        root = "../" * path.count("/")  # links are relative, so the site works from any place
        self.write(path, self._templates.get_template(template).render(values, root=root))

    def write(self, path: str, text: str) -> None:
        file = self._folder / path
        file.parent.mkdir(exist_ok=True)
        file.write_text(text, encoding="utf-8")

    def copy_static_files(self) -> None:
        for file in files(PACKAGE).joinpath("static").iterdir():
            self.write(f"static/{file.name}", file.read_text(encoding="utf-8"))
        self.write(".nojekyll", "")  # GitHub Pages then serves the files as they are


def _printable(value: object) -> object:
    """Escaping stops markup. This stops what would reorder the text around it, or break XML."""
    return plain(value) if isinstance(value, str) and not isinstance(value, Markup) else value
