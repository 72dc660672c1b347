"""From a results folder to a site."""

import os
from collections.abc import Iterator
from pathlib import Path

from arena.errors import BadInputError
from arena.review.cache import cached_reviews
from arena.site.league_pages import LeaguePages
from arena.site.output_folder import replacing
from arena.site.pages import static_files
from arena.site.related_sites import CARD, card_of, link_related_sites
from arena.site.replay_page import game_page
from arena.site.replay_selection import Selection, Wanted
from arena.store import Store
from arena.store.public_record import has_a_record, write_record


def write_site(store: Store, out: Path, wanted: Wanted) -> Selection:
    if store.folder.resolve().is_relative_to(os.path.realpath(out)):
        raise BadInputError(
            f"{out} holds the results, which are not for the public. Give --out another folder."
        )
    for number in wanted.games:
        store.game(number)  # refuses a wrong number before any work is done
    with replacing(out, store.league.id) as draft:
        league = LeaguePages(store, wanted)
        for path, text in _files(store, league, wanted):
            (draft / path).parent.mkdir(exist_ok=True)
            (draft / path).write_text(text, encoding="utf-8")
        if has_a_record(store.league):
            write_record(store, draft)
    link_related_sites(out)
    return league.selection


def _files(store: Store, league: LeaguePages, wanted: Wanted) -> Iterator[tuple[str, str]]:
    yield from static_files().items()
    yield ".nojekyll", ""  # GitHub Pages then serves the files as they are
    yield CARD, card_of(store.league)
    for path, make in league.pages.items():
        yield path, make(path)
    reviews = cached_reviews(store, league.selection.replayed)
    for number in league.selection.replayed:
        page = game_page(store, number, reviews.get(number), with_notes=wanted.notes)
        yield f"games/{number}.html", page
