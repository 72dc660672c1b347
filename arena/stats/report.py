"""How bots play, as tables."""

from collections.abc import Iterator, Sequence

from rich.console import Console
from rich.text import Text

from arena.engine import describe
from arena.escaping import plain
from arena.stats import BotStats, Stats
from arena.stats.measures import Measure
from arena.stats.significance import ALPHA
from arena.stats.summary import Difference
from arena.terminal.tables import Cell, Sheet, console
from arena.terminal.wording import count, percent

BOTS_ABREAST = 5
DIFFERENCES_SHOWN = 12
TITLES = {
    "turns": "Turns",
    "idle_turns": "Idle turns",
    "fees_paid": "Fees paid",
    "goods_sold": "Goods sold",
    "cards_taken": "Bonus cards taken",
    "guild_cards_played": "Guild cards played",
    "tiles": "Takes the {} tile",
    "encounters": "Meets the {}",
    "rubies_from": "Rubies: {}",
    "ruby_rounds": "Round of Ruby {}",
}

Section = tuple[str, Sheet | str]  # a heading, and a table or a sentence


def print_stats(stats: Stats, screen: Console | None = None) -> None:
    screen = screen or console()
    screen.print(Text(plain(f"{stats.league}: {count(stats.games, 'game')}"), "bold"))
    for heading, body in sections(stats):
        screen.print(Text(f"\n{plain(heading)}", "bold"))
        screen.print(body, crop=False)


def sections(stats: Stats) -> Iterator[Section]:
    """The details are for one bot, or the first of two."""
    bots = stats.bots
    if not bots:
        return
    if stats.differences is not None:
        headers = [bot.name for bot in bots]
        yield "Differences too large to be chance", _found(stats, stats.differences, headers)
    if len(bots) <= 2:
        yield (
            f"{bots[0].name}, wins against losses: differences too large to be chance",
            _found(stats, bots[0].wins_against_losses, ["Wins", "Losses"]),
        )
    for first in range(0, len(bots), BOTS_ABREAST):
        yield "Means for a game", _profiles(stats, bots[first : first + BOTS_ABREAST])
    if len(bots) <= 2:
        for bot in bots:
            if bot.ruby_sources:
                yield f"{bot.name}: each Ruby, and its sources as shares of the games", _rubies(bot)
        yield f"{bots[0].name}: results by seat, table size and layout", _results(bots[0])


def _title(places: dict[int, str], measure: Measure) -> str:
    if measure.group == "visits":
        return f"Uses the {places[int(measure.item)]} ({measure.item})"
    if measure.group == "cards_played":
        words = describe(f"play {measure.item}")
        return words[0].upper() + words[1:]
    return TITLES[measure.group].format(measure.item)


def _figure(measure: Measure, mean: float | None) -> str:
    if mean is None:
        return ""
    return percent(mean) if measure.group == "tiles" else f"{mean:.2f}"


def _found(stats: Stats, differences: Sequence[Difference], headers: list[str]) -> Sheet | str:
    if not differences:
        return "None in these games. More games can show smaller ones."
    rows = [
        [_title(stats.places, each.measure), *(_figure(each.measure, mean) for mean in each.means)]
        for each in differences[:DIFFERENCES_SHOWN]
    ]
    if more := len(differences) - len(rows):
        rows.append([f"and {more} more, in --format json", "", ""])
    return Sheet(["", *headers], rows, words=[0])


def side_by_side(places: dict[int, str], found: Sequence[Difference], names: list[str]) -> Sheet:
    rows: list[list[str | Cell]] = [
        [
            _title(places, each.measure),
            *(_figure(each.measure, mean) for mean in each.means),
            "yes" if each.p_value <= ALPHA else "no",
        ]
        for each in found[:DIFFERENCES_SHOWN]
    ]
    return Sheet(["", *names, "Clear"], rows, words=[0])


def _profiles(stats: Stats, bots: Sequence[BotStats]) -> Sheet:
    """A lone bot has its wins and its losses beside it."""
    columns = [(bot.name, bot.games, bot.means) for bot in bots]
    if len(stats.bots) == 1:
        (bot,) = bots
        columns += [
            ("Wins", bot.wins, bot.in_wins),
            ("Losses", bot.games - bot.wins, bot.in_losses),
        ]
    blanks = [""] * (len(columns) - len(bots))
    rows: list[list[str | Cell]] = [
        ["Games", *(f"{games:,}" for _, games, _ in columns)],
        ["Won", *(percent(bot.wins / bot.games) if bot.games else "" for bot in bots), *blanks],
    ]
    if any(bot.faults for bot in bots):
        rows.append(["Left out, for its faults", *(f"{bot.faults:,}" for bot in bots), *blanks])
    differing = {each.measure for each in stats.differences or ()}
    for measure in stats.measures:
        figures = [_figure(measure, means.get(measure)) for _, _, means in columns]
        style = "bold" if measure in differing else ""
        if any(figures):
            rows.append([Cell(text, style) for text in (_title(stats.places, measure), *figures)])
    for name in sorted({name for bot in bots for name in bot.counters}):
        figures = [f"{bot.counters.get(name, 0):,.1f}" for bot in bots]
        rows.append([f"Counter: {name}", *figures, *blanks])
    return Sheet(["", *(name for name, _, _ in columns)], rows, words=[0])


def _rubies(bot: BotStats) -> Sheet:
    rows = [
        [
            str(nth),
            percent(round(sum(sources.values()), 9)),
            f"{bot.means[Measure('ruby_rounds', str(nth))]:.1f}",
            ", ".join(f"{source} {percent(share)}" for source, share in sources.items()),
        ]
        for nth, sources in enumerate(bot.ruby_sources, 1)
    ]
    return Sheet(["Ruby", "Gained", "Round", "From"], rows, words=[3])


def _results(bot: BotStats) -> Sheet:
    rows = [
        [
            share.title,
            f"{share.games:,}",
            percent(share.wins / share.games),
            f"{share.low:.0%} to {share.high:.0%}",
        ]
        for share in (*bot.by_seat, *bot.by_players, *bot.by_layout)
    ]
    return Sheet(["", "Games", "Won", "95% interval"], rows, words=[0])
