"""What `arena stats --format json` prints."""

from typing import Any

from msgspec import UNSET, Struct, UnsetType

from arena.escaping import ascii_json
from arena.stats.measures import MEASURES
from arena.stats.summary import BotStats, Difference, Means, Share, Stats


class Measures(Struct, kw_only=True):
    """Means for a game without a fault. They are null or empty if there is no such game."""

    turns: float | None
    idle_turns: float | None
    fees_paid: float | None
    goods_sold: float | None
    cards_taken: float | None
    guild_cards_played: float | None
    visits: dict[str, float]
    tiles: dict[str, float]
    cards_played: dict[str, float]
    encounters: dict[str, float]
    rubies_from: dict[str, float]
    ruby_rounds: dict[str, float]


class BotDifference(Struct):
    measure: str
    bot: float
    vs: float
    p_value: float


class ResultDifference(Struct):
    measure: str
    wins: float
    losses: float
    p_value: float


class WinShare(Struct, kw_only=True):
    players: int | UnsetType = UNSET
    seat: int | UnsetType = UNSET
    layout: str | UnsetType = UNSET
    games: int
    wins: int
    low: float
    high: float


class PlayingStyle(Measures):
    name: str
    games: int
    wins: int
    faults: int
    ruby_sources: list[dict[str, float]]
    counters: dict[str, float]
    in_wins: Measures
    in_losses: Measures
    wins_against_losses: list[ResultDifference]
    by_seat: list[WinShare]
    by_players: list[WinShare]
    by_layout: list[WinShare]


class StatsReport(Struct, kw_only=True):
    league: str
    games: int
    differences: list[BotDifference] | UnsetType = UNSET
    bots: list[PlayingStyle]


def as_json(stats: Stats) -> str:
    report = StatsReport(league=stats.league, games=stats.games, bots=list(map(_bot, stats.bots)))
    if stats.differences is not None:
        report.differences = [BotDifference(*_difference(each)) for each in stats.differences]
    return ascii_json(report, indent=2)


def _bot(bot: BotStats) -> PlayingStyle:
    return PlayingStyle(
        name=bot.name,
        games=bot.games,
        wins=bot.wins,
        faults=bot.faults,
        ruby_sources=bot.ruby_sources,
        counters=bot.counters,
        in_wins=Measures(**_by_group(bot.in_wins)),
        in_losses=Measures(**_by_group(bot.in_losses)),
        wins_against_losses=[ResultDifference(*_difference(d)) for d in bot.wins_against_losses],
        by_seat=[_share(s, players=s.players, seat=s.seat) for s in bot.by_seat],
        by_players=[_share(s, players=s.players) for s in bot.by_players],
        by_layout=[_share(s, layout=s.title) for s in bot.by_layout],
        **_by_group(bot.means),
    )


def _by_group(means: Means) -> dict[str, Any]:
    """Every group has its key: null or empty where no game has it."""
    nested: dict[str, Any] = {group: {} if item else None for group, item in MEASURES}
    for (group, item), mean in means.items():
        nested[group] = nested[group] | {item: mean} if item else mean
    return nested


def _difference(found: Difference) -> tuple[str, float, float, float]:
    return ".".join(filter(None, found.measure)), *found.means, found.p_value


def _share(share: Share, **which: Any) -> WinShare:
    return WinShare(**which, games=share.games, wins=share.wins, low=share.low, high=share.high)
