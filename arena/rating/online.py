"""Ratings that are updated game by game: TrueSkill and OpenSkill."""

import itertools
import math
import statistics
import warnings
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from arena.rating.settings import RatingSettings

# At a draw probability of 0 a tie is impossible, and trueskill answers one by raising sigma.
LEAST_DRAW_PROBABILITY = 0.001


class Skill(NamedTuple):
    mu: float
    sigma: float

    @property
    def score(self) -> float:
        """A strength that the bot very probably has, at least."""
        return self.mu - 3 * self.sigma


RateSeats = Callable[[Sequence[Skill], Sequence[int]], list[Skill]]


class Rater:
    """Applies one game at a time. The order matters, so callers keep to the schedule's."""

    def __init__(self, settings: RatingSettings) -> None:
        self._tau = settings.tau
        self._rate_seats = (_trueskill if settings.model == "trueskill" else _openskill)(settings)

    def rate(self, skills: list[Skill], bots: Sequence[int], ranks: Sequence[int]) -> None:
        """Update `skills` in place. `bots` has an index into it for each seat."""
        if len(set(bots)) < 2:
            return
        after = self._rate_any_gap([skills[bot] for bot in bots], ranks)
        for bot in set(bots):
            own = [skill for seated, skill in zip(bots, after, strict=True) if seated == bot]
            skills[bot] = own[0] if len(own) == 1 else self._pool(skills[bot], own)

    def _rate_any_gap(self, before: Sequence[Skill], ranks: Sequence[int]) -> list[Skill]:
        """Where a gap in mu overflows the model, rate a narrower one and keep the changes."""
        try:
            return self._rate_seats(before, ranks)
        except (ArithmeticError, ValueError):
            if all(abs(skill.mu) < 1e-6 for skill in before):
                return list(before)
        centre = sum(skill.mu for skill in before) / len(before)
        closer = [Skill((skill.mu - centre) / 2, skill.sigma) for skill in before]
        moved = self._rate_any_gap(closer, ranks)
        return [
            Skill(real.mu + new.mu - old.mu, new.sigma)
            for real, old, new in zip(before, closer, moved, strict=True)
        ]

    def _pool(self, before: Skill, seats: Sequence[Skill]) -> Skill:
        """One skill for a bot with several seats: its prior once, and each seat's evidence."""
        prior = 1 / (before.sigma**2 + self._tau**2)
        precision = prior + sum(max(0.0, seat.sigma**-2 - prior) for seat in seats)
        pull = sum((seat.mu - before.mu) / seat.sigma**2 for seat in seats)
        return Skill(before.mu + pull / precision, 1 / math.sqrt(precision))


def _trueskill(settings: RatingSettings) -> RateSeats:
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", ".*invalid escape sequence")  # in its docstrings
        import trueskill

    scale = (settings.mu, settings.sigma, settings.beta, settings.tau)
    decisive = trueskill.TrueSkill(*scale, settings.draw_probability)
    tied = trueskill.TrueSkill(*scale, max(settings.draw_probability, LEAST_DRAW_PROBABILITY))

    def rate(skills: Sequence[Skill], ranks: Sequence[int]) -> list[Skill]:
        model = decisive if len(set(ranks)) == len(ranks) else tied
        teams = model.rate([(model.create_rating(*skill),) for skill in skills], ranks=ranks)
        return [Skill(rating.mu, rating.sigma) for (rating,) in teams]

    return rate


def _openskill(settings: RatingSettings) -> RateSeats:
    from openskill.models import PlackettLuce

    model = PlackettLuce(settings.mu, settings.sigma, settings.beta, tau=settings.tau)

    def rate_without_ties(skills: Sequence[Skill], ranks: list[float]) -> list[Skill]:
        teams = model.rate([[model.rating(*skill)] for skill in skills], ranks=ranks)
        return [Skill(rating.mu, rating.sigma) for (rating,) in teams]

    def rate(skills: Sequence[Skill], ranks: Sequence[int]) -> list[Skill]:
        # The package's own rule for ties can give third place more than two shared winners.
        outcomes = [rate_without_ties(skills, untied) for untied in _untied(ranks)]
        return [_mean(seat) for seat in zip(*outcomes, strict=True)]

    return rate


def _untied(ranks: Sequence[int]) -> Iterator[list[float]]:
    """The ranks that each order of the tied seats would give."""
    seats = range(len(ranks))
    ties = ([seat for seat in seats if ranks[seat] == rank] for rank in sorted(set(ranks)))
    for orders in itertools.product(*map(itertools.permutations, ties)):
        order = list(itertools.chain(*orders))
        yield [1 + order.index(seat) for seat in seats]


def _mean(skills: Sequence[Skill]) -> Skill:
    return Skill(*map(statistics.fmean, zip(*skills, strict=True)))
