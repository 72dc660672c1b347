"""Many reviews, summed for each bot. The order in which they come changes nothing."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from arena.review.types import Review, Slip, TurnReview, slips, worst

# Student's t at 97.5%, by degrees of freedom. Beyond these, `_student` has a series.
FIRST_QUANTILES = (12.706, 4.303, 3.182, 2.776)


class Mean(NamedTuple):
    value: float
    margin: float | None  # half the 95% interval; one game gives none


class Kind(NamedTuple):
    name: str
    turns: int
    loss: float  # over all those turns


@dataclass
class BotSummary:
    """The lists have an item for each game."""

    turns: list[int] = field(default_factory=list)
    stakes: list[float] = field(default_factory=list)
    losses: list[float] = field(default_factory=list)
    lucks: list[float] = field(default_factory=list)
    marks: Counter[str | None] = field(default_factory=Counter)
    worst: list[Slip] = field(default_factory=list)
    _by_kind: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))

    def add_game(self, turns: Sequence[TurnReview], stake: float, own_slips: list[Slip]) -> None:
        self.turns.append(len(turns))
        self.stakes.append(stake)
        self.losses.append(math.fsum(turn.loss for turn in turns))
        self.lucks.append(math.fsum(turn.luck for turn in turns))
        self.marks.update(turn.mark for turn in turns)
        self.worst = worst(self.worst + own_slips)
        for turn in turns:
            self._by_kind[turn.kind].append(turn.loss)

    @property
    def loss(self) -> Mean:
        return mean_per_turn(self.losses, self.turns)

    @property
    def even_loss(self) -> Mean:
        """The loss for a turn of an even game. Unlike `loss`, it does not fall for being behind."""
        return mean_per_turn(self.losses, self.stakes) if any(self.stakes) else Mean(0.0, None)

    @property
    def luck(self) -> Mean:
        return mean_per_turn(self.lucks, self.turns)

    @property
    def kinds(self) -> list[Kind]:
        """The costliest first."""
        kinds = [Kind(name, len(own), math.fsum(own)) for name, own in self._by_kind.items()]
        return sorted(kinds, key=lambda kind: (-kind.loss, kind.name))


class Summary:
    def __init__(self, entrants: Collection[int]) -> None:
        self.games = 0
        self.problems: dict[int, str] = {}  # by game
        self._entrants = entrants
        self._bots: dict[int, BotSummary] = defaultdict(BotSummary)

    def add(self, review: Review) -> None:
        if review.problem:
            self.problems[review.number] = review.problem
            return
        self.games += 1
        by_entrant = defaultdict(list)
        stakes: dict[int, float] = defaultdict(float)
        for turn in review.turns:
            if turn.judged and (entrant := review.entrants[turn.seat]) in self._entrants:
                by_entrant[entrant].append(turn)
                stakes[entrant] += _stake(turn.before) / _stake(1 / len(turn.win))
        found = slips(review)
        for entrant, turns in by_entrant.items():
            own_slips = [slip for slip in found if slip.entrant == entrant]
            self._bots[entrant].add_game(turns, stakes[entrant], own_slips)

    @property
    def bots(self) -> dict[int, BotSummary]:
        """By entrant, from the least even loss up."""
        return dict(sorted(self._bots.items(), key=lambda item: (item[1].even_loss.value, item[0])))


def _stake(chance: float) -> float:
    """The slope of the logistic curve: how much chance one and the same error costs here."""
    return chance * (1 - chance)


def mean_per_turn(totals: Sequence[float], turns: Sequence[float]) -> Mean:
    """The turns of one game are not independent, so the interval counts games."""
    games, all_turns = len(totals), math.fsum(turns)
    mean = math.fsum(totals) / all_turns
    if games < 2:
        return Mean(mean, None)
    squares = math.fsum((total - mean * n) ** 2 for total, n in zip(totals, turns, strict=True))
    return Mean(mean, _student(games - 1) * math.sqrt(squares * games / (games - 1)) / all_turns)


def _student(freedom: int) -> float:
    if freedom <= len(FIRST_QUANTILES):
        return FIRST_QUANTILES[freedom - 1]
    return 1.96 + 2.372 / freedom + 2.823 / freedom**2 + 2.556 / freedom**3
