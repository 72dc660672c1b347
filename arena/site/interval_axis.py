"""The axis that the standings' intervals are drawn on."""

from collections.abc import Sequence

from matplotlib.ticker import MaxNLocator

from arena.site.svg_figures import ROUND_STEPS
from arena.standings.headline import Headline
from arena.standings.types import BotStanding


class IntervalAxis:
    def __init__(self, bots: Sequence[BotStanding], headline: Headline) -> None:
        figures = list(filter(None, map(headline.figure, bots)))
        ends = [value + side * reach for value, reach in figures for side in (-1, 1)]
        low = min([headline.centre - headline.step / 10, *ends])
        high = max([headline.centre + headline.step / 10, *ends])
        air = 0.03 * (high - low)
        self._low, self._high = low - air, high + air
        ticks = MaxNLocator(5, steps=ROUND_STEPS).tick_values(low, high)
        self.ticks = [float(tick) for tick in ticks if low <= tick <= high]

    def at(self, rating: float) -> str:
        """How far along the axis, as a CSS percentage."""
        return f"{(rating - self._low) / (self._high - self._low):.1%}"
