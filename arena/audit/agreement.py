"""Which bots choose more alike than separate authors' bots do. CONTRIBUTING.md has the method."""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.stats import betabinom, binom

from arena.audit.questions import UNSURE, Choices
from arena.audit.yardsticks import STARTERS, family

LEVEL = 0.05  # the greatest chance that makes a finding of a wrapper
COPY_SHARE = 0.8  # of the telling positions, on which a near-copy agrees at least
# An honest pair's share, as a beta distribution. Its tail is long, since authors hit on one idea.
HONEST_SHARE = (0.8, 5)
PAIR_LEVEL, FIELD_LEVEL = 0.001, 0.25  # a copy's greatest chance, alone and among all pairs
LOOKALIKE = 0.95  # an entry that agrees this often with a suspect has no vote on what is usual
# How often an honest entry may agree with a yardstick. Unrelated strong bots reach about 0.83.
HONEST_AGREEMENT = {"random": 0.5} | dict.fromkeys(STARTERS, 0.92)
STRONG_AGREEMENT = 0.85

Mask = NDArray[np.bool_]
Yardsticks = Sequence[tuple[str, Choices]]  # one may be there twice, for two clocks


class Match(NamedTuple):
    entry: str
    other: str  # an entry, or a yardstick
    agreed: Mask
    differed: Mask
    chance: float
    origin: str | None = None  # of a copy: the yardstick that they depart from, if not the field

    @property
    def share(self) -> float:
        return float(self.agreed.sum() / max(1, self.agreed.sum() + self.differed.sum()))


def nearest_yardsticks(entries: Mapping[str, Choices], yardsticks: Yardsticks) -> Iterator[Match]:
    """For each entry, the one that it is most surely like, if it is closer than is honest."""
    for entry, choices in entries.items():
        close = []
        for name, theirs in yardsticks:
            honest = HONEST_AGREEMENT.get(family(name), STRONG_AGREEMENT)
            agreed, differed = _compare(choices, theirs)
            alone = binom.sf(agreed.sum() - 1, (agreed | differed).sum(), honest)
            chance = min(1.0, float(alone) * len(entries) * len(yardsticks))
            if (match := Match(entry, name, agreed, differed, chance)).share > honest:
                close.append(match)
        if close:
            yield min(close, key=lambda match: (match.chance > LEVEL, -match.share))


def near_copies(entries: Mapping[str, Choices], yardsticks: Yardsticks) -> Iterator[Match]:
    """Only departures from what both may have begun with count: a yardstick, or the usual."""
    names, table = list(entries), np.array(list(entries.values()))
    shares = np.array([_shares(table, row) for row in table])
    pairs = list(itertools.combinations(range(len(names)), 2))
    origins = [name for name, _ in yardsticks]
    fixed = [choices for _, choices in yardsticks]
    for one, other in pairs:
        if shares[one, other] < COPY_SHARE:
            continue
        agreed, differed = _compare(table[one], table[other])
        voters = table[(shares[[one, other]] < LOOKALIKE).all(axis=0)]
        # The first legal action is what many a bot falls back on.
        usual = [_most_common(voters), np.zeros_like(table[one])]
        departures = agreed & (np.array([*fixed, *usual]) != table[one])
        nearest = int(departures.sum(axis=1).argmin())
        shared, telling = departures[nearest].sum(), (departures[nearest] | differed).sum()
        if not shared or shared < COPY_SHARE * telling:
            continue
        alone = float(betabinom.pmf(np.arange(shared, telling + 1), telling, *HONEST_SHARE).sum())
        if alone <= PAIR_LEVEL and (chance := alone * len(pairs)) <= FIELD_LEVEL:
            origin = origins[nearest] if nearest < len(origins) else None
            yield Match(names[one], names[other], departures[nearest], differed, chance, origin)


def _compare(one: Choices, other: Choices) -> tuple[Mask, Mask]:
    firm = (one != UNSURE) & (other != UNSURE)
    return firm & (one == other), firm & (one != other)


def _shares(table: Choices, row: Choices) -> NDArray[np.float64]:
    agreed, differed = (mask.sum(axis=1) for mask in _compare(table, row))
    return np.asarray(agreed / np.maximum(1, agreed + differed))


def _most_common(voters: Choices) -> Choices:
    """UNSURE where nobody has a firm answer."""
    votes = np.zeros((voters.shape[1], voters.max(initial=0) + 2))
    np.add.at(votes, (np.arange(voters.shape[1]), voters - UNSURE), voters != UNSURE)
    return np.asarray(votes.argmax(axis=1) + UNSURE, np.int16)
