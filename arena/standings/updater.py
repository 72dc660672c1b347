"""Keeps a league's tally and standings up with its store, and counts no game twice."""

import math
from importlib.metadata import version

import msgspec
from msgspec.structs import replace

from arena.rating.online import Rater, Skill
from arena.rating.settings import MODELS, RatingModel, RatingSettings
from arena.standings.cache import Cache
from arena.standings.counted import disqualified_in
from arena.standings.tally import Tally
from arena.standings.types import Standings
from arena.store import Store


class StandingsUpdater:
    """`model` rates the games under another model than the league's own."""

    def __init__(
        self, store: Store, model: RatingModel | None = None, *, afresh: bool = False
    ) -> None:
        self._store = store
        self.rating = _rating(store, model)
        self._rater = None if self.rating.order == "trueskill" else Rater(self.rating)
        self._cache = _tally_cache(store, self.rating)
        self.tally = (None if afresh else self._cache.load(Tally)) or Tally(disqualified_in(store))
        self._saved = self.tally.games, self.tally.settled
        self._is_whole = True

    def catch_up(self) -> Tally:
        """It takes time only for the new games, so it may leave the skills behind."""
        self.tally.admit(len(self._store.entrants), Skill(self.rating.mu, self.rating.sigma))
        self._is_whole = False  # an interrupt may leave a block half added
        for games in self._store.blocks(self.tally.next_game):
            self.tally.add_block(games, self._rater)
        self._is_whole = True
        return self.tally

    def complete(self) -> Tally:
        """Catch up, rate every game, and save."""
        tally = self.catch_up()
        if self._rater is None and tally.settled != tally.games:
            from arena.rating.propagation import settled_skills  # numpy is slow to load

            tally.skills = settled_skills(tally.results, len(tally.bots), self.rating)
            tally.settled = tally.games
        self.save()
        return tally

    def save(self) -> None:
        if self._is_whole and (reached := (self.tally.games, self.tally.settled)) != self._saved:
            self._cache.save(self.tally, self.tally.next_game)
            self._saved = reached


def read_tally(store: Store, model: RatingModel | None = None) -> Tally:
    return StandingsUpdater(store, model).complete()


def read_standings(store: Store, model: RatingModel | None = None) -> Standings:
    rating = _rating(store, model)
    cached = _standings_cache(store, rating).load(Standings)
    return cached or _derive_standings(store, read_tally(store, model), rating)


def rebuild_cache(store: Store) -> bool:
    """Derive the standings from the games alone. Returns whether the cache had agreed with them."""
    agreed = True
    for model in MODELS:
        rating = _rating(store, model)
        has_tally = _tally_cache(store, rating).load(Tally) is not None
        standings = _standings_cache(store, rating).load(Standings)
        if not (has_tally or standings or model == store.league.rating.model):
            continue
        try:
            tally = read_tally(store, model) if has_tally else None
        except (LookupError, ValueError):  # it was edited into a shape that no games give
            tally, agreed = None, False
        true_tally = StandingsUpdater(store, model, afresh=True).complete()
        true_standings = _derive_standings(store, true_tally, rating)
        for held, true in ((tally, true_tally), (standings, true_standings)):
            agreed &= held is None or _is_close(_as_plain_data(held), _as_plain_data(true))
    return agreed


def _as_plain_data(value: object) -> object:
    return msgspec.to_builtins(value, order="deterministic")


def _is_close(one: object, other: object) -> bool:
    """The last digits of a float differ between machines."""
    if isinstance(one, dict) and isinstance(other, dict):
        return one.keys() == other.keys() and all(_is_close(one[key], other[key]) for key in one)
    if isinstance(one, list | tuple) and isinstance(other, list | tuple):
        return len(one) == len(other) and all(map(_is_close, one, other))
    if isinstance(one, float) and isinstance(other, float):
        return math.isclose(one, other, rel_tol=1e-6, abs_tol=1e-5)
    return one == other


def _derive_standings(store: Store, tally: Tally, rating: RatingSettings) -> Standings:
    from arena.standings.ranking import standings_of  # numpy is slow to load

    standings = replace(standings_of(store, tally, rating), clock_factors=store.clock_factors())
    _standings_cache(store, rating).save(standings, store.game_count)
    return standings


def _rating(store: Store, model: RatingModel | None) -> RatingSettings:
    """Another model has no ratings from all games at once, so its score sets the order."""
    stored = store.league.rating
    if model is None or model == stored.model:
        return stored
    return replace(stored, model=model, order="elo" if stored.order == "elo" else "score")


def _tally_cache(store: Store, rating: RatingSettings) -> Cache:
    return _cache(store, "tally", rating, disqualified_in(store))


def _standings_cache(store: Store, rating: RatingSettings) -> Cache:
    facts = (store.game_count, store.league, store.entrants, store.rules_versions)
    return _cache(store, "standings", rating, facts)


def _cache(store: Store, kind: str, rating: RatingSettings, inputs: object) -> Cache:
    key = (rating, version(rating.model), store.taken_out, inputs)
    return Cache(store, f"{kind}-{rating.model}", key)
