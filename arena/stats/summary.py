"""A survey's rows, summed up for one bot or two."""

from collections import Counter
from collections.abc import Collection

import numpy as np
from msgspec import Struct

from arena.errors import BadInputError
from arena.standings.find_entrant import entrants_called
from arena.standings.types import labels
from arena.stats import layout_groups
from arena.stats.counting import Numbers
from arena.stats.measures import COLUMNS, RUBY_ROUNDS, RUBY_SOURCES, Measure
from arena.stats.significance import Sample, by_size, findings, share_interval
from arena.stats.survey import Survey

Means = dict[Measure, float]  # for a game; a measure is left out if no game has it


class Difference(Struct, frozen=True):
    measure: Measure
    means: tuple[float, float]
    p_value: float  # adjusted for all the measures that were compared


class Share(Struct, frozen=True):
    """A bot's results in some of its games, with a 95% interval for its share of wins."""

    title: str
    games: int
    wins: int
    low: float
    high: float
    players: int | None = None
    seat: int | None = None


class BotStats(Struct, frozen=True, kw_only=True):
    name: str
    games: int
    wins: int
    faults: int  # games left out of the means, since a substitute played a part of them
    means: Means
    in_wins: Means
    in_losses: Means
    wins_against_losses: list[Difference]
    ruby_sources: list[
        dict[str, float]
    ]  # for its first Ruby and so on: each source's games, as a share
    counters: dict[str, float]  # means for a game
    by_seat: list[Share]
    by_players: list[Share]
    by_layout: list[Share]


class Stats(Struct, frozen=True):
    league: str
    games: int
    places: dict[int, str]
    measures: list[Measure]  # those that the variant has
    bots: list[BotStats]
    differences: list[Difference] | None  # if there are two bots


def summarise(survey: Survey, bot: str | None = None, vs: str | None = None) -> Stats:
    """Of every bot that has played, but a tuning run's trials; or of those named."""
    store = survey.store
    if bot is None:
        names = labels(store.entrants)
        played = np.unique(survey.seats["entrant"]).tolist()
        chosen = [(names[each], {each}) for each in played if not store.entrants[each].is_trial]
    else:
        chosen = [(name, entrants_called(store, name)) for name in (bot, vs) if name is not None]
    differences = None
    if len(chosen) == 2:
        (_, one), (_, other) = chosen
        if one & other:
            raise BadInputError(f'"{bot}" and "{vs}" are the same bot. Give --vs another.')
        differences = _differences(survey, survey.rows_of(one), survey.rows_of(other))
    bots = [bot_stats(survey, name, entrants) for name, entrants in chosen]
    return Stats(
        store.league.name, survey.league_games, survey.places, survey.measures, bots, differences
    )


def bot_stats(survey: Survey, name: str, entrants: Collection[int]) -> BotStats:
    rows = survey.rows_of(entrants)
    seats = survey.seats[rows]
    wins, losses = rows[seats["won"]], rows[~seats["won"]]
    counters = sum((survey.counters[entrant] for entrant in entrants), Counter[str]())
    sizes = np.unique(seats["players"]).tolist()
    at_size = {size: seats[seats["players"] == size] for size in sizes}
    return BotStats(
        name=name,
        games=len(rows),
        wins=len(wins),
        faults=int(seats["faulted"].sum()),
        means=_means(survey, rows),
        in_wins=_means(survey, wins),
        in_losses=_means(survey, losses),
        wins_against_losses=_differences(survey, wins, losses),
        ruby_sources=_ruby_sources(survey, rows),
        counters={counter: total / len(rows) for counter, total in sorted(counters.items())},
        by_seat=[
            _share(f"Seat {seat} of {size}", own[own["seat"] == seat], size, seat)
            for size, own in at_size.items()
            for seat in np.unique(own["seat"]).tolist()
        ],
        by_players=[_share(f"{size} players", own, size) for size, own in at_size.items()],
        by_layout=_by_layout(survey, seats),
    )


def contrasts(survey: Survey, one: Collection[int], other: Collection[int]) -> list[Difference]:
    """All that two bots do differently, the largest first. What may be chance has a p of 1."""
    rows = survey.rows_of(one), survey.rows_of(other)
    first, second = (_means(survey, own) for own in rows)
    if not (first and second):
        return []
    samples = [_sample(survey, own) for own in rows]
    clear = dict(findings(*samples))
    measures = ((survey.measures[column], clear.get(column, 1.0)) for column in by_size(*samples))
    return [Difference(each, (first[each], second[each]), p_value) for each, p_value in measures]


def _without_faults(survey: Survey, rows: Numbers) -> Numbers:
    kept: Numbers = rows[~survey.seats["faulted"][rows]]
    return kept


def _sample(survey: Survey, rows: Numbers) -> Sample:
    rows = _without_faults(survey, rows)
    values = survey.values[rows][:, [COLUMNS[measure] for measure in survey.measures]].astype(float)
    is_a_round = np.array([measure in RUBY_ROUNDS for measure in survey.measures])
    values[(values == 0) & is_a_round] = np.nan
    return Sample(values, survey.seats["block"][rows])


def _means(survey: Survey, rows: Numbers) -> Means:
    values = _sample(survey, rows).values
    totals, sizes = np.nansum(values, axis=0).tolist(), np.sum(~np.isnan(values), axis=0).tolist()
    figures = zip(survey.measures, totals, sizes, strict=True)
    return {measure: total / size for measure, total, size in figures if size}


def _differences(survey: Survey, one: Numbers, other: Numbers) -> list[Difference]:
    found = findings(_sample(survey, one), _sample(survey, other))
    first, second = _means(survey, one), _means(survey, other)
    measures = ((survey.measures[column], p_value) for column, p_value in found)
    return [Difference(each, (first[each], second[each]), p_value) for each, p_value in measures]


def _ruby_sources(survey: Survey, rows: Numbers) -> list[dict[str, float]]:
    rows = _without_faults(survey, rows)
    shares = []
    for nth, measure in enumerate(RUBY_ROUNDS):
        gained = rows[survey.values[rows, COLUMNS[measure]] > 0]
        if sources := Counter(survey.ruby_sources[gained, nth].tolist()).most_common():
            shares.append({RUBY_SOURCES[source]: games / len(rows) for source, games in sources})
    return shares


def _by_layout(survey: Survey, seats: np.ndarray) -> list[Share]:
    layout = survey.store.league.game.layout
    if layout != "random":
        title = layout if isinstance(layout, str) else "custom"
        return [_share(title, seats)] if len(seats) else []
    return [
        _share(layout_groups.title(route, moves), seats[lengths == moves])
        for route, lengths in enumerate(seats["moves"].T)
        for moves in np.unique(lengths).tolist()
    ]


def _share(
    title: str, seats: np.ndarray, players: int | None = None, seat: int | None = None
) -> Share:
    games, wins = len(seats), int(seats["won"].sum())
    low, high = share_interval(wins / games, len(np.unique(seats["block"])))
    return Share(title, games, wins, low, high, players, seat)
