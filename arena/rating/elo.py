"""The Elo scale: a lead of 400 points is odds of ten to one of finishing ahead."""

import math

ELO_PER_LOGIT = 400 / math.log(10)
MAX_ELO = 1200.0  # stands in for the infinite lead of a perfect score


def is_measured(elo: float) -> bool:
    return abs(elo) < MAX_ELO


def expected_score(elo: float) -> float:
    return 1 / (1 + math.exp(-elo / ELO_PER_LOGIT))


def elo_of(score: float) -> float:
    if score >= expected_score(MAX_ELO):
        return MAX_ELO
    if score <= expected_score(-MAX_ELO):
        return -MAX_ELO
    return ELO_PER_LOGIT * math.log(score / (1 - score))
