"""What `arena plan` found, in words."""

from collections.abc import Iterator

from rich.text import Text

from arena.escaping import plain
from arena.league.forecast import Forecast
from arena.terminal.tables import console, fact_list
from arena.terminal.wording import count, duration


def print_forecast(league: str, schedule: str, forecast: Forecast) -> None:
    screen = console()
    screen.print(Text(plain(f"{league}: {count(forecast.bots, 'bot')}, {schedule}"), "bold"))
    screen.print(fact_list(_facts(forecast)))


def _facts(forecast: Forecast) -> Iterator[tuple[str, str]]:
    games = f"{count(forecast.games, 'game')} in {count(forecast.blocks, 'block')}"
    yield "Games", f"{games}, about {forecast.games_per_bot:,} for each bot"
    time = f"about {duration(forecast.seconds)} with {count(forecast.jobs, 'job')}"
    yield "Time", f"{time}, from a trial of {count(forecast.trial_games, 'game')}"
    if forecast.tokens:
        each = ", ".join(f"{bot} {_roughly(n):,}" for bot, n in sorted(forecast.tokens.items()))
        yield "Tokens", f"about {_roughly(sum(forecast.tokens.values())):,}: {each}"
    if forecast.assumed_rounds:
        rounds = count(forecast.assumed_rounds, "round")
        yield "Assumed", f"that every game lasts to the limit of {rounds}. Shorter games cost less"
    yield (
        "Precision",
        f"about ±{forecast.reach:.0f} Elo (95%) for evenly matched bots, so gaps under "
        f"{forecast.gap:.0f} Elo will mostly stay open. Four times the blocks halve both.",
    )
    if forecast.trial_faults:
        faults = ", ".join(f"{bot} ({n:,})" for bot, n in sorted(forecast.trial_faults.items()))
        yield "Faults", f"in the trial: {faults}. Try each with `arena check`."
    if forecast.trial_capped:
        yield "Capped", f"{forecast.trial_capped:,} of the trial's games reached the round limit"


def _roughly(number: int) -> int:
    """To two significant digits."""
    return round(number, 2 - len(str(number)))
