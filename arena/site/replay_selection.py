"""Which games get a replay, and which a bot's page lists."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from arena.rating.results import UNRATED
from arena.standings.counted import Counted, counter
from arena.store import Result, Store
from arena.terminal.wording import count

LATEST_LISTED = 20
NEWEST = 100


@dataclass(frozen=True)
class Wanted:
    replays: int  # how many to choose
    games: Sequence[int] = ()  # to include besides
    notes: bool = False  # publish those games' notes and kept logs, which are private otherwise


@dataclass(frozen=True)
class Selection:
    replayed: list[int]  # the latest first
    latest: list[list[int]]  # by entrant: games that count for it, replayed or not
    statement: str


class _Candidates:
    """The games of one entrant that are most worth a replay."""

    def __init__(self, most: int) -> None:
        self.latest: deque[int] = deque(maxlen=max(most, 1))
        self.counted: deque[int] = deque(maxlen=LATEST_LISTED)
        self.win: int | None = None
        self.fault: int | None = None

    def add(self, game: Result, how: Counted, seat: int) -> None:
        if not self.latest or self.latest[0] != game.game:
            self.latest.appendleft(game.game)
            if how.ranks[seat] != UNRATED:
                self.counted.appendleft(game.game)
        if how.has_won(seat):
            self.win = game.game
        if any(fault.seat == seat for fault in game.faults):
            self.fault = game.game

    def best_first(self) -> list[int]:
        return [game for game in (self.win, self.fault, *self.latest) if game is not None]


def select(store: Store, wanted: Wanted, order: Sequence[int]) -> Selection:
    """`order` holds the entrants, best first. They pick in turn, so each gets a share."""
    most = min(wanted.replays, store.game_count)
    candidates = [_Candidates(most) for _ in store.entrants]
    counted = counter(store)
    for game in store.results():
        how = counted(game)
        for seat, result in enumerate(game.seats):
            candidates[result.entrant].add(game, how, seat)

    chosen: set[int] = set()
    for number in _in_turn([candidates[entrant].best_first() for entrant in order]):
        if len(chosen) == most:
            break
        chosen.add(number)
    added = set(wanted.games) - chosen
    counting = sum(store.counts(store.game(number).result) for number in added)
    return Selection(
        replayed=sorted(chosen | added, reverse=True),
        latest=[list(each.counted) for each in candidates],
        statement=_statement(len(chosen), counting, store.count_games()),
    )


def newest(store: Store) -> list[int]:
    """Those that count among the league's last games, the latest first."""
    counted, games = counter(store), store.results(max(0, store.game_count - NEWEST))
    return [game.game for game in games if counted(game).counts][::-1]


def _in_turn(queues: list[list[int]]) -> Iterator[int]:
    return (game for picks in zip_longest(*queues) for game in picks if game is not None)


def _statement(chosen: int, added: int, played: int) -> str:
    if not chosen + added:
        return "This site has no replays."
    if chosen + added == played:
        return "Every game has a replay."
    words = [f"Replays cover {chosen + added:,} of {count(played, 'game')}."]
    if chosen:
        words.append(
            "Each bot in turn, from the top down, adds its latest win, its latest fault and "
            "then its latest games."
        )
    if added:
        words.append(f"The organiser picked {added:,} of them.")
    return " ".join(words)
