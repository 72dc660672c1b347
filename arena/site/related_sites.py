"""Links between a final's site and its qualifiers', whichever is written first.

Sites find each other by their leagues' IDs, side by side or one directly inside the other. A link
to a site further away could publish this machine's paths, and would break on the host.
"""

import contextlib
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

import msgspec

from arena.site.output_folder import amend
from arena.site.pages import render
from arena.store import League
from arena.store.types import Qualifier

CARD = "league.json"
_LINKS = re.compile(r"(?<=<!-- related -->).*?(?=<!-- /related -->)", re.DOTALL)


class Card(msgspec.Struct, frozen=True):
    id: str
    name: str
    qualifiers: tuple[Qualifier, ...]

    def follows(self, other: "Card") -> bool:
        return any(qualifier.id == other.id for qualifier in self.qualifiers)


class Site(NamedTuple):
    written: float
    folder: Path
    card: Card


def card_of(league: League) -> str:
    return msgspec.json.encode(Card(league.id, league.name, league.qualifiers)).decode()


def link_related_sites(folder: Path) -> None:
    for own in _site_in(folder.resolve()):
        _write_links(own)
        for other in _neighbours(own).values():
            if own.card.follows(other.card) or other.card.follows(own.card):
                _write_links(other)


def _write_links(site: Site) -> None:
    near = _neighbours(site)
    hrefs = {
        league: quote(os.fsencode(os.path.relpath(other.folder / "index.html", site.folder)))
        for league, other in near.items()
    }
    finals = [other.card for other in near.values() if other.card.follows(site.card)]
    links = render(
        "related.html", "index.html", qualifiers=site.card.qualifiers, finals=finals, hrefs=hrefs
    )
    amend(site.folder, "index.html", lambda page: _LINKS.sub(lambda _: links, page, count=1))


def _neighbours(site: Site) -> dict[str, Site]:
    """By league: its site that was written last."""
    folders = {site.folder.parent}
    for parent in (site.folder.parent, site.folder):
        with contextlib.suppress(OSError):
            folders.update(parent.iterdir())
    found = (other for folder in folders - {site.folder} for other in _site_in(folder))
    return {other.card.id: other for other in sorted(found, key=lambda other: other[:2])}


def _site_in(folder: Path) -> Iterator[Site]:
    """Another user's does not count: anyone can copy a league's ID."""
    with contextlib.suppress(OSError, msgspec.DecodeError, UnicodeDecodeError):
        if (file := folder / CARD).is_file() and (facts := file.stat()).st_uid == os.getuid():
            yield Site(facts.st_mtime, folder, msgspec.json.decode(file.read_bytes(), type=Card))
