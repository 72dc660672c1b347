"""The field as a whole: who could rank where, who has met whom, and who is linked by games."""

from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from arena.rating import matrices
from arena.rating.batch import Fit
from arena.rating.plackett_luce import in_portions
from arena.rating.results import MAX_SEATS, Results

DRAWS = 4000
_DRAWS_AT_ONCE = 500
_TAIL = DRAWS // 40  # at each end of a 95% range


class Prospect(NamedTuple):
    best_rank: int  # the two ends of a 95% range
    worst_rank: int
    chance_first: float


class Meeting(NamedTuple):
    """How often `bot` finished ahead of, level with and behind `opponent`, seat against seat."""

    bot: int
    opponent: int
    ahead: int
    level: int
    behind: int
    games: int


def prospects(fit: Fit, field: Sequence[int]) -> list[Prospect]:
    """Rank the bots of `field` in many draws from the fit. The draws are always the same."""
    size = len(field)
    covariance = fit.covariance[np.ix_(field, field)]
    covariance[np.diag_indices(size)] += 1e-4  # centring left it singular
    spread = matrices.cholesky_in_place(covariance)
    rng = np.random.default_rng(0)
    ranks = np.empty((size, DRAWS), dtype=np.uint16)
    draws = np.arange(_DRAWS_AT_ONCE)[:, None]
    for first in range(0, DRAWS, _DRAWS_AT_ONCE):
        elos = matrices.times_transposed(rng.standard_normal((_DRAWS_AT_ONCE, size)), spread)
        elos += fit.elo[list(field)]
        ranks[np.argsort(elos), first + draws] = np.arange(size, 0, -1, dtype=np.uint16)
    ranks.sort(kind="stable")
    best, worst = ranks[:, [_TAIL, -1 - _TAIL]].T.tolist()
    return list(map(Prospect, best, worst, (ranks == 1).mean(axis=1).tolist()))


def meetings(results: Results, bot_count: int) -> list[Meeting]:
    """Each pair that has shared a table, once, with the lower number first."""
    ahead = np.zeros((bot_count, bot_count), dtype=np.int32)
    level = np.zeros(ahead.shape, dtype=np.int32)
    shared = np.zeros(ahead.shape, dtype=np.int32)
    for games in in_portions(results, bot_count):
        is_first = games.rated  # of a bot's seats in that game
        for one, other in combinations(range(MAX_SEATS), 2):
            is_first[:, other] &= ~is_first[:, one] | (games.bots[:, one] != games.bots[:, other])
        for one, other in combinations(range(MAX_SEATS), 2):
            met = games.rated[:, one] & games.rated[:, other]
            bots, opponents = games.bots[met, one], games.bots[met, other]
            lead = games.ranks[met, other] - games.ranks[met, one]
            np.add.at(ahead, (bots[lead > 0], opponents[lead > 0]), 1)
            np.add.at(ahead, (opponents[lead < 0], bots[lead < 0]), 1)
            np.add.at(level, (bots[lead == 0], opponents[lead == 0]), 1)
            once = is_first[met, one] & is_first[met, other]
            np.add.at(shared, (bots[once], opponents[once]), 1)
    sides = np.divmod(np.flatnonzero(np.logical_or(ahead, level)), bot_count)
    pairs = np.unique((np.minimum(*sides) * bot_count + np.maximum(*sides))[sides[0] != sides[1]])
    low, high = np.divmod(pairs, bot_count)
    ties, met_in = (counts[low, high] + counts[high, low] for counts in (level, shared))
    columns = (low, high, ahead[low, high], ties, ahead[high, low], met_in)
    return [Meeting(*row) for row in np.column_stack(columns).tolist()]


def linked_groups(pairs: Iterable[Meeting], field: Sequence[int]) -> list[list[int]]:
    """Split `field` into the groups that a chain of games joins, through any bot."""
    leader: dict[int, int] = {}

    def find(bot: int) -> int:
        while (above := leader.setdefault(bot, bot)) != bot:
            leader[bot] = leader[above]
            bot = above
        return bot

    for pair in pairs:
        leader[find(pair.bot)] = find(pair.opponent)
    groups: dict[int, list[int]] = {}
    for bot in field:
        groups.setdefault(find(bot), []).append(bot)
    return list(groups.values())
