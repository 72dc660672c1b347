"""The rating that sets the order, as it stands while a league runs and as it stood earlier."""

from typing import NamedTuple

import numpy as np

from arena.rating import batch
from arena.rating.plackett_luce import renumbered
from arena.rating.propagation import settled_skills
from arena.rating.results import ROW_FIELDS, UNRATED, Results
from arena.standings.scale import anchors_among
from arena.standings.tally import Tally
from arena.store import Store

ROUGHLY = 1e-3  # in betas: finer than a table or a chart shows
FEWEST_POINTS, MOST_POINTS = 4, 32
GAMES_FOR_ALL_POINTS = 400_000  # each point rates its games anew, so a long league gets fewer


class Point(NamedTuple):
    games: int
    ratings: dict[int, float]  # of the entrants that were rated by then
    playing: set[int]  # those that have played since the point before


def current_ratings(store: Store, tally: Tally) -> dict[int, float]:
    if store.league.rating.order == "score":
        return {bot: tally.skills[bot].score for bot, own in enumerate(tally.bots) if own.rated}
    return _ratings(store, _rows(tally))


def history(store: Store, tally: Tally) -> list[Point]:
    return (_of_scores if store.league.rating.order == "score" else _of_fits)(store, tally)


def _of_scores(store: Store, tally: Tally) -> list[Point]:
    scores = {
        past.games: {bot: skill.score for bot, skill in past.skills.items()}
        for past in tally.history
    } | {tally.games: current_ratings(store, tally)}
    points = [Point(0, {}, set())]
    for games, now in scores.items():
        moved = {bot for bot in now if now[bot] != points[-1].ratings.get(bot)}
        points.append(Point(games, now, moved))
    return points[1:]


def _of_fits(store: Store, tally: Tally) -> list[Point]:
    rows = _rows(tally)
    if not len(rows):
        return []
    cost = len(rows) + len(tally.bots) ** 2 // 50
    wanted = min(max(GAMES_FOR_ALL_POINTS // cost, FEWEST_POINTS), MOST_POINTS)
    block_ends = np.append(np.flatnonzero(np.diff(rows["block"])) + 1, len(rows))
    ends = [int(part[-1]) for part in np.array_split(block_ends, min(wanted, len(block_ends)))]
    return [
        Point(
            round(end * tally.games / len(rows)),  # the rows leave out games that are not rated
            _ratings(store, rows[:end]),
            set(_rated_in(rows[start:end])),
        )
        for start, end in zip([0, *ends], ends, strict=False)
    ]


def _rows(tally: Tally) -> np.ndarray:
    return np.frombuffer(bytes(tally.results.rows), dtype=np.dtype(ROW_FIELDS))


def _rated_in(rows: np.ndarray) -> list[int]:
    return list(np.unique(rows["bots"][rows["ranks"] != UNRATED]).tolist())


def _ratings(store: Store, rows: np.ndarray) -> dict[int, float]:
    if not (bots := _rated_in(rows)):
        return {}
    results = renumbered(Results(bytearray(rows.tobytes())), bots)
    if (rating := store.league.rating).order == "elo":
        field = [place for place, bot in enumerate(bots) if store.entrants[bot].ranked]
        anchors = anchors_among((store.entrants[bot] for bot in bots), store.league)
        awaited = any(bot.anchor and bot.ranked for bot in store.entrants)
        if store.league.scale and awaited and not anchors:
            return {}  # Until an anchor has played, nothing is on the scale.
        values = batch.fit(results, len(bots), field=field, anchors=anchors).elo.tolist()
    else:
        values = [skill.mu for skill in settled_skills(results, len(bots), rating, ROUGHLY)]
    return dict(zip(bots, values, strict=True))
