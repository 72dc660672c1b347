"""A bot's badge: the league on the left, and where the bot stands on the right."""

from typing import NamedTuple

from rich.cells import cell_len

from arena.site.bot_names import shortened
from arena.standings.headline import Headline
from arena.standings.report import STATUS_WORDS
from arena.standings.types import BotStanding, Standings

NARROW_LETTERS = frozenset(" .,:;!'|·fijlrtI()[]")


class Badge(NamedTuple):
    league: str
    verdict: str
    colour: str


def badge_of(bot: BotStanding, standings: Standings, headline: Headline) -> Badge:
    league = shortened(standings.league, 28)
    if bot.status != "active":
        return Badge(league, STATUS_WORDS.get(bot.status, bot.status), "#666b73")
    if not bot.rated:
        return Badge(league, "not rated" if bot.games else "no games yet", "#666b73")
    doubt = "?" * bot.provisional
    place = f"#{bot.rank} of {len(standings.ranked)}" if bot.rank else "reference"
    verdict = f"{place} · {headline.value(bot)}{doubt} {headline.title}"
    return Badge(league, verdict, "#b0203f" if bot.rank == 1 else "#0d7078")


def text_width(text: str) -> int:
    """About right for 11 px Verdana. The badge stretches its text to fit."""
    return round(sum(4 if char in NARROW_LETTERS else 7 * cell_len(char) for char in text))
