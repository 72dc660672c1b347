"""One run of `arena watch`: the site's pages, each made when it is asked for."""

import hashlib
import re
import secrets
import threading
import webbrowser
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

import msgspec

from arena.review.cache import cached_reviews
from arena.review.types import Review
from arena.site.pages import static_files
from arena.site.replay_page import game_page
from arena.site.replay_selection import Wanted, newest
from arena.site.watch.read_only_store import ReadOnlyStore
from arena.site.watch.reviewer import Reviewer
from arena.site.watch.server import Server
from arena.store import Store
from arena.terminal.messages import say

if TYPE_CHECKING:
    from arena.site.league_pages import LeaguePages

GAME_PAGE = re.compile(r"games/([0-9]{1,18})\.html")
GAME_NUMBER = re.compile("[0-9]{1,18}")
_STAMP_KEY = secrets.token_bytes(16)


def watch_folder(folder: Path, game: int | None, port: int, opens_browser: bool) -> NoReturn:
    with Store.open(folder) as store:
        if game is not None:
            store.game(game)  # refuses a wrong number
    reviewer = Reviewer(folder)
    # The server ends with the process. Ctrl-C can come before its thread is serving, and then a
    # `shutdown` would wait for ever, and a `close` would make the thread fail.
    server = Server(port, LiveSite(folder, reviewer).page)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    address = server.address + ("" if game is None else f"games/{game}.html")
    if opens_browser:  # some browsers return only when they are closed
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
    print(address, flush=True)
    say("Press Ctrl-C to stop.")
    reviewer.work()


class LiveSite:
    def __init__(self, folder: Path, reviewer: Reviewer) -> None:
        self._folder, self._reviewer = folder, reviewer
        self._derived: dict[str, bytes] = {}
        self._league: LeaguePages | None = None
        self._one_at_a_time = threading.Lock()  # a game's page never waits for the standings

    def page(self, path: str, query: dict[str, str]) -> str | None:
        if path in static_files():
            return static_files()[path]
        if path == "state.json":
            return self._state(query.get("game", ""))
        if match := GAME_PAGE.fullmatch(path):
            return self._game(int(match[1]))
        with self._one_at_a_time, self._open() as store:
            make = self._league_pages(store).pages.get(path)
            return make(path) if make else None

    def _open(self) -> Store:
        return ReadOnlyStore.sharing(self._folder, self._derived)

    def _state(self, game: str) -> str:
        """A page fetches itself again when its stamp differs from this one."""
        with self._open() as store:
            if GAME_NUMBER.fullmatch(game) and int(game) < store.game_count:
                stamp = _game_stamp(self._review(store, int(game)))
            else:
                stamp = _league_stamp(store)
            return msgspec.json.encode({"stamp": stamp, "newest": newest(store)}).decode()

    def _game(self, number: int) -> str | None:
        with self._open() as store:
            if number >= store.game_count:
                return None
            review = self._review(store, number)
            return game_page(store, number, review, stamp=_game_stamp(review))

    def _review(self, store: Store, number: int) -> Review | None:
        known = self._reviewer.made(store.league.id) | cached_reviews(store, [number])
        if number not in known:
            self._reviewer.ask(store.league.id, number)
        return known.get(number)

    def _league_pages(self, store: Store) -> "LeaguePages":
        """What is derived is kept until the league changes."""
        from arena.site.league_pages import LeaguePages  # Matplotlib would delay the first game

        stamp = _league_stamp(store)
        if self._league is None or self._league.stamp != stamp:
            earlier, self._league = self._league, LeaguePages(store, Wanted(replays=0), stamp)
            if earlier:
                self._league.take_history_from(earlier)
        self._league.store = store
        self._league.other_reviews = self._reviewer.made(store.league.id)
        return self._league


def _league_stamp(store: Store) -> str:
    """Keyed, since the facts hold what is private."""
    facts = msgspec.json.encode((store.league, store.entrants, store.game_count))
    return hashlib.blake2b(facts, key=_STAMP_KEY, digest_size=8).hexdigest()


def _game_stamp(review: Review | None) -> str:
    return "waiting" if review is None else "done"
