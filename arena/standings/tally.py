"""Running totals over a league's games. Adding blocks in order is all that changes them."""

from collections.abc import Sequence

from msgspec import Struct, field

from arena.protocol.records import MODEL_COUNTERS
from arena.rating.online import Rater, Skill
from arena.rating.results import UNRATED, Results
from arena.standings.counted import counted
from arena.store import Result, Seat

MAX_SNAPSHOTS = 128


class BotTally(Struct):
    """A bot with several seats in a game has played it once, and won it at most once."""

    games: int = 0
    rated: bool = False  # one of its games was not void
    wins: int = 0
    faults: dict[str, int] = {}  # by kind
    rubies_from: dict[str, int] = {}
    decisions: int = 0
    think_us: int = 0
    slowest_us: int = 0
    counters: dict[str, int] = {}  # those of MODEL_COUNTERS that it has sent

    def add_seat(self, seat: Seat) -> None:
        self.decisions += seat.decisions
        self.think_us += seat.think_us
        self.slowest_us = max(self.slowest_us, seat.slowest_us)
        for source, rubies in seat.rubies_from.items():
            self.rubies_from[source] = self.rubies_from.get(source, 0) + rubies
        for name, amount in seat.counters.items():
            if name in MODEL_COUNTERS:  # the cache holds no larger number
                self.counters[name] = min(self.counters.get(name, 0) + amount, 2**63)


class TableTally(Struct):
    games: int
    wins: list[int]  # by seat


class Snapshot(Struct, frozen=True):
    games: int
    skills: dict[int, Skill]  # of the entrants that had played by then


class Tally(Struct):
    """Lists go by entrant."""

    disqualified: frozenset[int]
    next_game: int = 0  # the first of the store that has not been added
    games: int = 0
    blocks: int = 0
    capped: int = 0
    faulted: int = 0  # games with a fault
    void: int = 0  # games in which every seat faulted, and which say nothing of strength
    bots: list[BotTally] = []
    skills: list[Skill] = []
    settled: int = 0  # the games behind `skills`, where those come from all games at once
    tables: dict[int, TableTally] = {}  # by the number of players
    results: Results = field(default_factory=Results)
    history: list[Snapshot] = []  # evenly spaced; only of ratings that go game by game
    blocks_per_snapshot: int = 1

    def admit(self, entrant_count: int, newcomer: Skill) -> None:
        for _ in range(len(self.bots), entrant_count):
            self.bots.append(BotTally())
            self.skills.append(newcomer)

    def add_block(self, games: Sequence[Result], rater: Rater | None) -> None:
        for game in games:
            self._add_game(game, rater)
        self.blocks += 1
        self.next_game = games[-1].game + 1
        if rater and self.blocks % self.blocks_per_snapshot == 0:
            self._take_snapshot()

    def _add_game(self, game: Result, rater: Rater | None) -> None:
        self.games += 1
        self.capped += game.capped
        ranks, faults, is_void = counted(game, self.disqualified)
        seats = [seat for seat, rank in zip(game.seats, ranks, strict=True) if rank != UNRATED]
        if not seats:
            return
        for seat in seats:
            self.bots[seat.entrant].add_seat(seat)
        for entrant in {seat.entrant for seat in seats}:
            self.bots[entrant].games += 1
        for fault in faults:
            by_kind = self.bots[game.seats[fault.seat].entrant].faults
            by_kind[fault.kind] = by_kind.get(fault.kind, 0) + 1
        self.faulted += bool(faults)
        if is_void:
            self.void += 1
        else:
            self._rate(game, ranks, rater)

    def _rate(self, game: Result, ranks: list[int], rater: Rater | None) -> None:
        seated = [seat.entrant for seat in game.seats]
        rated = [(bot, rank) for bot, rank in zip(seated, ranks, strict=True) if rank != UNRATED]
        if rater:
            rater.rate(self.skills, [bot for bot, _ in rated], [rank for _, rank in rated])
        self.results.add(game.block, seated, ranks)
        for bot, _ in rated:
            self.bots[bot].rated = True
        for bot in {bot for bot, rank in rated if rank == 1}:
            self.bots[bot].wins += 1

        table = self.tables.setdefault(len(ranks), TableTally(0, [0] * len(ranks)))
        table.games += 1
        table.wins = [wins + (rank == 1) for wins, rank in zip(table.wins, ranks, strict=True)]

    def _take_snapshot(self) -> None:
        played = {index: self.skills[index] for index, bot in enumerate(self.bots) if bot.rated}
        self.history.append(Snapshot(self.games, played))
        if len(self.history) == MAX_SNAPSHOTS:
            self.history = self.history[1::2]
            self.blocks_per_snapshot *= 2
