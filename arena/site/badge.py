"""A bot's badge: the league on the left, and where the bot stands on the right."""

from typing import NamedTuple

from rich.cells import cell_len

from arena.site.bot_names import shortened
from arena.standings.report import STATUS_WORDS
from arena.standings.types import BotStanding, Standings
from arena.terminal.wording import signed

NARROW_LETTERS = frozenset(" .,:;!'|·fijlrtI()[]")


class Badge(NamedTuple):
    league: str
    verdict: str
    colour: str


def badge_of(bot: BotStanding, standings: Standings) -> Badge:
    league = shortened(standings.league, 28)
    if bot.rank is None:
        return Badge(league, STATUS_WORDS.get(bot.status, bot.status), "#666b73")
    if bot.elo is None:
        return Badge(league, "not rated" if bot.games else "no games yet", "#666b73")
    doubt = "?" * bot.provisional
    verdict = f"#{bot.rank} of {len(standings.bots)} · {signed(bot.elo)}{doubt} Elo"
    return Badge(league, verdict, "#b0203f" if bot.rank == 1 else "#0d7078")


def text_width(text: str) -> int:
    """About right for 11 px Verdana. The badge stretches its text to fit."""
    return round(sum(4 if char in NARROW_LETTERS else 7 * cell_len(char) for char in text))
