"""How steeply a bot's score falls as its opponents get stronger. The Elo model's slope is 1.

A bot that often gets stuck or faults loses to weak opponents too, so its games say less about its
level than the model would claim.
"""

import numpy as np

from arena.rating.elo import ELO_PER_LOGIT
from arena.rating.matrices import Floats

SLOPES = np.linspace(0.2, 1, 17)
DOUBT = 0.5  # in log-likelihood: one standard error
WIDEST_LOGIT = 50.0


def slope_of(opponents: Floats, wins: Floats, games: Floats) -> float:
    """The steepest that fits about as well as the best. Each array goes by opponent."""
    handicaps = np.outer(SLOPES, opponents / ELO_PER_LOGIT)
    # For each slope, bisect for the strength that expects as many wins as the bot has.
    strengths, step = np.zeros((len(SLOPES), 1)), WIDEST_LOGIT
    while (step := step / 2) > 1e-6:
        expected = 1 / (1 + np.exp(handicaps - strengths)) @ games
        strengths += step * np.sign(wins.sum() - expected)[:, None]
    leads = strengths - handicaps
    likelihoods = leads @ wins - np.logaddexp(0, leads) @ games
    return float(SLOPES[likelihoods >= likelihoods.max() - DOUBT].max())
