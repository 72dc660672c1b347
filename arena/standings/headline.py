"""The one rating that tables, pages, badges and letters show, and how they word it."""

import math
from statistics import median
from typing import NamedTuple

from arena.rating.elo import ELO_PER_LOGIT
from arena.standings.types import BotStanding, Standings
from arena.terminal import wording

TITLES = {"trueskill": "TrueSkill", "elo": "Elo", "score": "Score"}  # by `[rating] order`

# Between even bots, a lead of this many betas moves the chance of winning as much as one Elo does.
_BETAS_PER_ELO = math.sqrt(math.pi) / 2 / ELO_PER_LOGIT


class Figure(NamedTuple):
    value: float
    reach: float  # half of the 95% interval; 0 for a bot that the other is measured from


def written(value: float, order: str, scale: str | None = None) -> str:
    """A rating of the kind that this order goes by. Elo that is on no scale is a difference."""
    if order == "elo":
        return str(round(value)) if scale else wording.signed(value)
    return f"{value:.2f}" if order == "trueskill" else f"{value:.1f}"


class Headline:
    """It is the rating that sets the order. Score has no interval, so Elo stands beside it."""

    def __init__(self, standings: Standings) -> None:
        self._settings = settings = standings.rating
        self._kind = "trueskill" if settings.order == "trueskill" else "elo"
        self.title, self.order_title = TITLES[self._kind], TITLES[settings.order]
        self.follows_score = settings.order == "score"
        self._scale = standings.scale if self._kind == "elo" else None
        self._per_elo = _BETAS_PER_ELO * settings.beta if self._kind == "trueskill" else 1.0
        self.step = 100 * self._per_elo
        rated = [bot for bot in standings.bots + standings.unranked if bot.rated]
        self._pair = rated if len(rated) == 2 and not standings.scale else None
        self.centre = settings.mu if self._kind == "trueskill" else 0.0  # a middling bot's
        if self._scale:
            self.centre = median(_fitted(bot).value for bot in rated)
        self.swept = _swept(standings)  # the bots that won or lost every game

    def figure(self, bot: BotStanding) -> Figure | None:
        if bot.mu is None:
            return None
        elo, reach = self._elo(bot)
        return Figure(elo if self._kind == "elo" else bot.mu, reach * self._per_elo)

    def value(self, bot: BotStanding) -> str:
        figure = self.figure(bot)
        return written(figure.value, self._kind, self._scale) if figure else ""

    def reach(self, bot: BotStanding) -> str:
        figure = self.figure(bot)
        return written(figure.reach, self._kind).lstrip("+") if figure and figure.reach else ""

    def score(self, bot: BotStanding) -> str:
        return "" if bot.score is None else written(bot.score, "score")

    def tick(self, value: float) -> str:
        return written(value, "elo", self._scale) if self._kind == "elo" else f"{round(value, 6):g}"

    @property
    def difference(self) -> str:
        """Between two bots, if there are no others. Raw text."""
        if not self._pair:
            return ""
        first, second = self._pair
        if self.swept:
            return f"{first.name} against {second.name}: a sweep, which measures no Elo difference."
        elo, reach = self._elo(first)
        return f"{first.name} against {second.name}: {wording.signed(elo)} ± {reach:.0f} Elo (95%)."

    @property
    def legend(self) -> list[str]:
        lines = []
        if self.follows_score:
            model = wording.MODEL_TITLES[self._settings.model]
            lines.append(f"The order is by Score: {model}'s mu - 3 sigma, updated game by game.")
        else:
            lines.append(f"The order is by {self.title}, a fit of all games.")
        if self._scale:
            lines.append(f"Elo is on the scale {self._scale}, whose anchors' ratings are fixed.")
        whose = "the difference's" if self._pair else "the rating's"
        return [
            *lines,
            f"A lead of {self.step:.3g} in {self.title} is a 64% chance of finishing "
            f"ahead. ± is {whose} 95% interval.",
        ]

    def _elo(self, bot: BotStanding) -> Figure:
        """The fit puts two bots at plus and minus half of their difference."""
        own = _fitted(bot)
        if not self._pair:
            return own
        if bot.name == self._pair[1].name:
            return Figure(0.0, 0.0)
        other = _fitted(self._pair[1])
        return Figure(own.value - other.value, own.reach + other.reach)


def _swept(standings: Standings) -> list[str]:
    """Only the prior keeps their ratings finite."""
    scored, conceded = set(), set()
    for pair in standings.head_to_head:
        if pair.ahead or pair.level:
            scored.add(pair.bot)
            conceded.add(pair.opponent)
        if pair.behind or pair.level:
            scored.add(pair.opponent)
            conceded.add(pair.bot)
    fitted = (bot for bot in standings.bots if not (standings.scale and bot.anchor))
    return [bot.name for bot in fitted if (bot.name in scored) != (bot.name in conceded)]


def _fitted(bot: BotStanding) -> Figure:
    assert bot.elo is not None
    assert bot.elo_high is not None
    return Figure(bot.elo, bot.elo_high - bot.elo)
