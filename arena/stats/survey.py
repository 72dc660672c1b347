"""One pass over a folder's games, from which any bot's statistics can be taken."""

from collections import Counter, defaultdict
from collections.abc import Collection
from itertools import islice

import numpy as np

from arena.engine import Game
from arena.engine.core.goods import COLOUR_NAMES
from arena.rating.results import UNRATED
from arena.standings.counted import counter
from arena.stats import layout_groups
from arena.stats.counting import Counts, Numbers
from arena.stats.measures import COLUMNS, MAX_RUBIES, MEASURES, Measure
from arena.store import Store

BATCH = 250  # games; it bounds the memory of the counting
SEAT = np.dtype(
    [
        ("entrant", np.int32),
        ("block", np.int32),
        ("players", np.int8),
        ("seat", np.int8),
        ("won", np.bool_),
        ("faulted", np.bool_),
        ("moves", np.int8, len(layout_groups.ROUTES)),
    ]
)


class Survey:
    """`seats`, `values` and `ruby_sources` have a row for each surveyed seat that counts."""

    def __init__(self, store: Store, start: int = 0) -> None:
        """`start` is the number of the first game."""
        self.store = store
        self.league_games = store.count_games()
        self.counters: dict[int, Counter[str]] = defaultdict(Counter)  # by entrant
        seats = [np.zeros(0, SEAT)]
        values = [np.zeros((0, len(MEASURES)), np.uint16)]
        sources = [np.zeros((0, MAX_RUBIES), np.uint8)]
        counted = counter(store)
        games = zip(store.results(start), store.all_moves(start), strict=True)
        while batch := list(islice(games, BATCH)):
            rows, kept = [], []
            for game, moves in batch:
                faulted = {fault.seat for fault in game.faults}
                routes = layout_groups.moves_on_routes(moves.settings["layout"])
                how = counted(game)
                kept += [rank != UNRATED for rank in how.ranks]
                for number, seat in enumerate(game.seats):
                    outcome = (how.has_won(number), number in faulted)
                    rows.append(
                        (seat.entrant, game.block, len(game.seats), number, *outcome, routes)
                    )
                    if seat.counters and how.ranks[number] != UNRATED:
                        self.counters[seat.entrant].update(seat.counters)
            counts = Counts([moves for _, moves in batch])
            seats.append(np.array(rows, SEAT)[kept])
            values.append(counts.values[kept].astype(np.uint16))
            sources.append(counts.ruby_sources[kept].astype(np.uint8))
        self.seats = np.concatenate(seats)
        self.values = np.concatenate(values)
        self.ruby_sources = np.concatenate(sources)
        self.places = _places(store)
        self.measures = [measure for measure in MEASURES if self._is_in_play(measure)]

    def rows_of(self, entrants: Collection[int]) -> Numbers:
        return np.flatnonzero(np.isin(self.seats["entrant"], list(entrants)))

    def _is_in_play(self, measure: Measure) -> bool:
        if measure.group == "visits":
            return int(measure.item) in self.places
        is_basic = not measure.item and measure.group != "guild_cards_played"
        return (
            is_basic or measure.item in COLOUR_NAMES or bool(self.values[:, COLUMNS[measure]].any())
        )


def _places(store: Store) -> dict[int, str]:
    facts = store.league.game
    game = Game(facts.players[0], facts.expansions)
    numbers = sorted(place for row in game.new_state(0).view(0)["layout"] for place in row)
    return {place: game.place_name(place) for place in numbers}
