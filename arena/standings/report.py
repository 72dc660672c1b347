"""Standings as a table for a terminal, and as Markdown, CSV and JSON."""

import itertools
from collections.abc import Iterator, Sequence

from rich.text import Text

from arena.escaping import ascii_json, markdown, plain
from arena.standings.headline import Headline
from arena.standings.types import BotStanding, HeadToHead, Standings
from arena.terminal import wording
from arena.terminal.messages import say
from arena.terminal.tables import Cell, Sheet, console, csv_text
from arena.terminal.wording import count, percent, signed

GRID_BOTS = 8  # the head-to-head grid shows the leaders
MOST_REMOVED = 20  # that get a row each
CSV_COLUMNS = [
    name for name in BotStanding.__struct_fields__ if name not in ("faults_by_kind", "rubies_from")
]
TIME_COLUMNS = ("think_ms", "slowest_ms")
USAGE_HEADERS = ("Tokens", "Per game", "Decisions", "Retries", "Fallbacks")
STATUS_WORDS = {"replaced": "earlier version"}


def print_leaderboard(standings: Standings) -> None:
    screen, headline = console(), Headline(standings)
    screen.print(Text(plain(standings.league), "bold"))
    screen.print(Text(plain(_conditions(standings)), "dim"))
    screen.print()
    screen.print(_ranking(standings.bots, headline), crop=False)
    screen.print()
    if headline.difference:
        screen.print(Text(plain(headline.difference), "bold"))
    for line in _legend(standings, headline):
        screen.print(Text(line, "dim"))
    for title, sheet in _details(standings, headline):
        screen.print()
        screen.print(Text(title, "bold"))
        screen.print(sheet, crop=False)
    say_warnings(standings)


def say_warnings(standings: Standings) -> None:
    for warning in warnings(standings):
        say(f"Warning: {plain(warning)}")


def as_markdown(standings: Standings) -> str:
    headline = Headline(standings)
    parts = [
        f"## {markdown(standings.league)}",
        markdown(_conditions(standings)),
        _ranking(standings.bots, headline).markdown(),
        *filter(None, [markdown(headline.difference)]),
        markdown(" ".join(_legend(standings, headline))),
        *map(markdown, warnings(standings)),
    ]
    for title, sheet in _details(standings, headline):
        parts += [f"### {title}", sheet.markdown()]
    return "\n\n".join(parts) + "\n"


def as_csv(standings: Standings) -> str:
    def row(bot: BotStanding) -> list[object]:
        unknown = () if bot.games else TIME_COLUMNS
        return [None if column in unknown else getattr(bot, column) for column in CSV_COLUMNS]

    return csv_text(
        [*CSV_COLUMNS, "scale"],
        ([*row(bot), standings.scale] for bot in standings.bots + standings.unranked),
    )


def as_json(standings: Standings) -> str:
    return ascii_json(standings, indent=2) + "\n"


def warnings(standings: Standings) -> Iterator[str]:
    """What a reader must know before trusting the order. Raw text."""
    if standings.blocks < standings.planned_blocks:
        yield f"Unfinished: {standings.blocks:,} of {standings.planned_blocks:,} blocks are played."
    if 2 * standings.faulted > standings.games:
        yield (
            f"Most games had a fault: {standings.faulted:,} of {standings.games:,}. A bot that "
            "faults ranks last, so these standings may say more about faults than about play."
        )
    if standings.taken_out:
        yield f"Taken out, since a disqualified bot played: {count(standings.taken_out, 'game')}."
    if standings.void:
        yield f"Not rated, since every seat faulted: {count(standings.void, 'game')}."
    if len(standings.groups) > 1:
        shown = "; ".join(wording.some(group, 3) for group in standings.groups[:4])
        more = "; and others" if len(standings.groups) > 4 else ""
        yield (
            f"The games do not link all bots. Ratings compare only within each of these "
            f"{len(standings.groups)} groups: {shown}{more}."
        )
    if standings.rating.order == "trueskill" and (unproven := _held_back(standings.ranked)):
        yield f"Rated above the leader, but on too few games to lead: {wording.some(unproven)}."
    if standings.rating.order == "score" and (reversal := _reversal(standings.ranked)):
        higher, lower = reversal
        yield (
            f"The fit of all games puts {lower.name} clearly ahead of {higher.name}. Scores lag "
            f"for a bot that is new, or when the field has changed."
        )
    if admitted := [bot for bot in standings.bots if bot.admitted]:
        listed = (
            f"{bot.name} ({bot.admitted}, after {bot.admitted_after:,} blocks)" for bot in admitted
        )
        yield f"Admitted after the start: {', '.join(listed)}."
    if standings.capped:
        yield f"{count(standings.capped, 'game')} reached the round limit."
    if len(standings.rules) > 1:
        yield f"Played under rules versions {wording.listing(standings.rules)}."


def _held_back(ranked: Sequence[BotStanding]) -> list[str]:
    mus = {bot.name: round(bot.mu or 0.0, 4) for bot in ranked}
    return [bot.name for bot in ranked if bot.provisional and mus[bot.name] > mus[ranked[0].name]]


def _reversal(bots: Sequence[BotStanding]) -> tuple[BotStanding, BotStanding] | None:
    """The first bot whose whole interval lies above that of one ranked higher."""
    ceiling, weakest = float("inf"), None
    for bot in bots:
        if bot.elo_low is None or bot.elo_high is None:
            continue
        if weakest and bot.elo_low > ceiling:
            return weakest, bot
        if bot.elo_high < ceiling:
            ceiling, weakest = bot.elo_high, bot
    return None


def _conditions(standings: Standings) -> str:
    games = f"{count(standings.games, 'game')} in {count(standings.blocks, 'block')}"
    seed = "" if standings.seed is None else f", seed {standings.seed}"
    return f"{games}: {wording.variant(standings.game)}, {wording.clock(standings.clock)}{seed}"


def _legend(standings: Standings, headline: Headline) -> Iterator[str]:
    yield from headline.legend
    if swept := headline.swept:
        names = plain(wording.some(swept))
        yield f"{headline.title} is not measured for a bot that won or lost every game: {names}."
    yield "Ranks is the 95% range of a bot's true rank, and First its chance of being the best."
    yield "Think is the mean time for a decision."
    if standings.clock_factors:
        yield wording.clock_factors(standings.clock_factors)
    if any(bot.rated and bot.provisional for bot in standings.bots):
        yield "A ? marks a provisional rating: the bot has played few blocks."


def _ranking(bots: Sequence[BotStanding], headline: Headline) -> Sheet:
    headers = ["#", "Bot", *_rating_headers(headline), "Ranks", "First"]
    headers += ["Games", "Wins", "Faults", "Think"]
    rows: list[list[str | Cell]] = [
        [
            str(bot.rank or ""),
            Cell(_name(bot), "bold" if bot.rank == 1 else ""),
            *_rating(bot, headline),
            _rank_range(bot),
            "" if bot.chance_first is None else wording.chance(bot.chance_first),
            f"{bot.games:,}",
            percent(bot.wins / bot.games) if bot.games else "",
            Cell(f"{bot.faults:,}", "red" if bot.faults else "dim"),
            wording.milliseconds(bot.think_ms) if bot.games else "",
        ]
        for bot in bots
    ]
    return Sheet(headers, rows, words=[1])


def _name(bot: BotStanding) -> str:
    return bot.name + " (reference)" * bot.reference + " ?" * (bot.rated and bot.provisional)


def _rating_headers(headline: Headline) -> list[str]:
    return [headline.order_title] * headline.follows_score + [headline.title, "±"]


def _rating(bot: BotStanding, headline: Headline) -> list[Cell]:
    reach = Cell(headline.reach(bot), "dim")
    if headline.follows_score:
        return [Cell(headline.score(bot), "bold"), Cell(headline.value(bot), "cyan"), reach]
    return [Cell(headline.value(bot), "bold"), reach]


def _rank_range(bot: BotStanding) -> str:
    if bot.best_rank == bot.worst_rank:
        return str(bot.best_rank or "")
    return f"{bot.best_rank}-{bot.worst_rank}"


def _details(standings: Standings, headline: Headline) -> Iterator[tuple[str, Sheet]]:
    grid_title, grid = _grid(standings)
    sections = {
        "Not ranked": _unranked(standings.unranked, headline),
        grid_title: grid,
        "Language models": _models(standings),
        "Seats": _seats(standings),
        "Faults": _faults(standings.bots),
    }
    return ((title, sheet) for title, sheet in sections.items() if sheet.rows)


def _why_unranked(bot: BotStanding) -> str:
    """Leaves out quoted output, with the sentence that leads into it. JSON and CSV have it all."""
    status = STATUS_WORDS.get(bot.status, bot.status)
    reason, quote, _ = bot.reason.partition("\n")
    if quote and reason.endswith(":") and ". " in reason:
        reason = reason[: reason.rindex(". ") + 1]
    return f"{status}: {reason}" if reason else status


def _unranked(bots: Sequence[BotStanding], headline: Headline) -> Sheet:
    """A tuning run leaves hundreds of removed bots, which then share one row."""
    removed = [bot for bot in bots if bot.status == "removed"]
    is_crowd = len(removed) > MOST_REMOVED
    rows: list[list[str | Cell]] = [
        [
            bot.name,
            *_rating(bot, headline),
            f"{bot.games:,}" if bot.games else "",
            _why_unranked(bot),
        ]
        for bot in bots
        if not (is_crowd and bot.status == "removed")
    ]
    headers = ["Bot", *_rating_headers(headline), "Games", "Why"]
    if is_crowd:
        why = f"{_why_unranked(removed[0])}; --format csv lists them"
        rows.append([count(len(removed), "bot"), *[""] * (len(headers) - 2), why])
    return Sheet(headers, rows, words=[0, len(headers) - 1])


def marks(bots: Sequence[BotStanding]) -> dict[str, str]:
    """What a grid calls each rated bot: its rank, or R1, R2 and so on for a reference."""
    references = itertools.count(1)
    return {bot.name: str(bot.rank or f"R{next(references)}") for bot in bots}


def _grid(standings: Standings) -> tuple[str, Sheet]:
    """With its title. Numbers of games that differ get a line under each bot's."""
    leaders = marks([bot for bot in standings.bots if bot.rated][:GRID_BOTS])
    met = (p for p in standings.head_to_head if p.bot in leaders and p.opponent in leaders)
    pairs = {(side.bot, side.opponent): side for pair in met for side in (pair, pair.reversed)}
    sizes = {pair.games for pair in pairs.values()}
    rows: list[list[str | Cell]] = []
    for name, rank in leaders.items():
        own = [pairs.get((name, opponent)) for opponent in leaders]
        rows.append([rank, name, *map(_share, own)])
        if len(sizes) > 1:
            games = (f"{pair.games:,}" if pair else "" for pair in own)
            rows.append(["", *(Cell(text, "dim") for text in ("  games", *games))])
    title = "Head to head: how often the row finished ahead of the column"
    if len(sizes) == 1:
        title += f", in {count(min(sizes), 'game')}"
    return title, Sheet(["#", "Bot", *leaders.values()], rows if pairs else [], words=[1])


def _share(pair: HeadToHead | None) -> Cell:
    if pair is None:
        return Cell("-", "dim")
    return Cell(percent(pair.share), "green" if pair.share > 0.5 else "")


def model_usage(standings: Standings) -> dict[str, list[str]]:
    """The figures under USAGE_HEADERS, for each bot that counts tokens."""
    return {
        bot.name: [
            f"{bot.tokens:,}",
            f"{bot.tokens / bot.games:,.0f}",
            f"{bot.decisions:,}",
            f"{bot.retries or 0:,}",
            f"{bot.fallbacks or 0:,}",
        ]
        for bot in standings.bots + standings.unranked
        if bot.tokens is not None
    }


def _models(standings: Standings) -> Sheet:
    rows = [[name, *figures] for name, figures in model_usage(standings).items()]
    return Sheet(["Bot", *USAGE_HEADERS], rows, words=[0])


def _seats(standings: Standings) -> Sheet:
    rows = [
        [
            str(seat.players),
            str(seat.seat),
            percent(seat.wins / seat.games),
            signed(seat.elo),
            f"{seat.elo_high - seat.elo:.0f}",
        ]
        for seat in standings.seats
    ]
    return Sheet(["Players", "Seat", "Wins", "Elo", "±"], rows)


def _faults(bots: Sequence[BotStanding]) -> Sheet:
    kinds = sorted({kind for bot in bots for kind in bot.faults_by_kind})
    rows = [
        [bot.name, *(f"{bot.faults_by_kind.get(kind, 0):,}" for kind in kinds)]
        for bot in bots
        if bot.faults
    ]
    return Sheet(["Bot", *kinds], rows, words=[0])
