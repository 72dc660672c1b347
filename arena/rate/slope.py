"""How steeply a bot's score falls as its opponents get stronger. The Elo model's slope is 1.

A bot that often gets stuck or faults loses to weak opponents too, so its games say less about its
level than the model would claim.
"""

import numpy as np

from arena.rating.elo import ELO_PER_LOGIT
from arena.rating.matrices import Floats

SLOPES = np.linspace(0.2, 1, 17)
LIKELY, POSSIBLE = 0.5, 3.0  # below the best log-likelihood: 1 and 2.4 standard errors
WIDEST_LOGIT = 50.0


def slope_of(opponents: Floats, wins: Floats, games: Floats, fault_share: float = 0) -> float:
    """The steepest that is likely, or a flatter one that its faults foretell, if possible.

    A bot may fault only where it would lose anyway, so the games have the last word.
    Each array goes by opponent.
    """
    if not wins.any():
        return 1.0  # Any slope fits, and it belongs below the scale on each.
    foretold = (1 - 2 * fault_share) / (1 - fault_share) if fault_share < 0.5 else 0
    likelihoods = _likelihoods(opponents, wins, games)
    shortfalls = likelihoods.max() - likelihoods
    steepest, flattest = SLOPES[shortfalls <= LIKELY].max(), SLOPES[shortfalls <= POSSIBLE].min()
    return float(min(steepest, max(foretold, flattest)))


def _likelihoods(opponents: Floats, wins: Floats, games: Floats) -> Floats:
    handicaps = np.outer(SLOPES, opponents / ELO_PER_LOGIT)
    # For each slope, bisect for the strength that expects as many wins as the bot has.
    strengths, step = np.zeros((len(SLOPES), 1)), WIDEST_LOGIT
    while (step := step / 2) > 1e-6:
        expected = 1 / (1 + np.exp(handicaps - strengths)) @ games
        strengths += step * np.sign(wins.sum() - expected)[:, None]
    leads = strengths - handicaps
    likelihoods: Floats = leads @ wins - np.logaddexp(0, leads) @ games
    return likelihoods
