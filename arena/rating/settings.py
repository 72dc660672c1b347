"""The settings of the ratings. A league stores them, so fields are only ever added."""

from typing import Literal, get_args

from msgspec import Struct

RatingModel = Literal["trueskill", "openskill"]
RankOrder = Literal["trueskill", "score", "elo"]
MODELS = get_args(RatingModel)

_RANGES = {
    "mu": (-1e6, 1e6),
    "sigma": (0.001, 1e6),
    "beta": (0.001, 1e6),
    "tau": (0.0, 1e6),
    "draw_probability": (0.0, 0.99),
}


class RatingSettings(Struct, frozen=True):
    """The `[rating]` table of a league file."""

    model: RatingModel = "trueskill"
    mu: float = 25.0
    sigma: float = 25 / 3
    beta: float = 25 / 6
    tau: float = 0.0  # a version of a bot does not drift
    draw_probability: float = 0.01
    order: RankOrder = "trueskill"  # what decides the rank

    def __post_init__(self) -> None:
        if self.model not in MODELS:
            raise ValueError(f"model must be {' or '.join(MODELS)}")
        for key, (low, high) in _RANGES.items():
            if not low <= getattr(self, key) <= high:
                raise ValueError(f"{key} must be from {low:g} to {high:g}")
