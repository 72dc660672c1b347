"""Figures and settings as people say them."""

from collections.abc import Collection
from itertools import islice

from arena.engine.core.phrases import count as count
from arena.engine.core.phrases import listing as listing
from arena.engine.expansions import expansion_titles
from arena.protocol.jobs import Clock
from arena.rating.elo import is_measured
from arena.store import GameFacts

MODEL_TITLES = {"trueskill": "TrueSkill", "openskill": "OpenSkill"}


def some(items: Collection[object], most: int = 5) -> str:
    """The first few, as in "a, b and 3 more"."""
    more = f" and {len(items) - most:,} more" if len(items) > most else ""
    return ", ".join(map(str, islice(items, most))) + more


def percent(share: float) -> str:
    """Rounding never turns a doubt into a certainty."""
    if 0 < share < 0.01:
        return "<1%"
    return ">99%" if 0.99 < share < 1 else f"{share:.0%}"


def chance(share: float) -> str:
    """An estimate from a sample of draws, which is never a certainty."""
    return percent(min(max(share, 0.001), 0.999))


def ordinal(rank: int) -> str:
    """Of the ranks at a table."""
    return {1: "1st", 2: "2nd", 3: "3rd"}.get(rank, f"{rank}th")


def signed(number: float) -> str:
    return f"{round(number):+d}" if round(number) else "0"


def gain(elo: float, low: float, high: float) -> str:
    """With its 95% interval. A perfect score measures no lead, and bounds it on one side only."""
    match is_measured(low), is_measured(high):
        case True, True:
            interval = f"{signed(low)} to {signed(high)}"
        case True, False:
            interval = f"at least {signed(low)}"
        case False, True:
            interval = f"at most {signed(high)}"
        case _:
            interval = "no bound"
    if is_measured(elo):
        return f"{signed(elo)} Elo (95%: {interval})"
    bound = f" (95%: {interval} Elo)" if is_measured(low) or is_measured(high) else ""
    return f"too far {'ahead' if elo > 0 else 'behind'} to measure{bound}"


def duration(seconds: float) -> str:
    if seconds < 59.5:
        return f"{max(1, round(seconds))} s"
    minutes = round(seconds / 60)
    if minutes < 10:
        return "{} min {} s".format(*divmod(round(seconds), 60)).removesuffix(" 0 s")
    if minutes < 60:
        return f"{minutes} min"
    if minutes < 48 * 60:
        return "{} h {} min".format(*divmod(minutes, 60)).removesuffix(" 0 min")
    return f"{minutes / (24 * 60):,.0f} days"


def milliseconds(ms: float) -> str:
    if ms >= 1000:
        return f"{round(ms / 1000, 1):g} s"
    return f"{ms:.0f} ms" if ms >= 10 else f"{round(ms, 1 if ms >= 1 else 2):g} ms"


def variant(game: GameFacts) -> str:
    titles = expansion_titles(game.expansions)
    players = listing([str(size) for size in game.players], "or")
    return f"{players} players, {' + '.join(titles) or 'base game'}"


def layout(game: GameFacts) -> str:
    return f"{game.layout if isinstance(game.layout, str) else 'custom'} layout"


def clock(clock: Clock) -> str:
    kind = " of CPU time" if clock.kind == "cpu" else ""
    speed = f" at speed {clock.speed:g}" if clock.speed else ""
    return f"{milliseconds(clock.move_ms)}{kind} a move, {milliseconds(clock.bank_ms)} bank{speed}"


def clock_factors(least_and_most: tuple[float, float]) -> str:
    factors = " to ".join(f"{factor:g}" for factor in dict.fromkeys(least_and_most))
    return f"The clock's limits were multiplied by {factors}, for the speed of the machines."
