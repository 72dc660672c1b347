"""Standings as a table for a terminal, and as Markdown, CSV and JSON."""

import csv
import io
from collections.abc import Iterator, Sequence

from msgspec.structs import replace
from rich.text import Text

from arena.escaping import ascii_json, markdown, plain, spreadsheet
from arena.standings.types import BotStanding, Standings
from arena.terminal import wording
from arena.terminal.tables import Cell, Sheet, console
from arena.terminal.wording import count, percent, signed

GRID_BOTS = 8  # the head-to-head grid shows the leaders
MOST_REMOVED = 20  # that get a row each
WIDE_TERMINAL = 100  # a narrower one has no room for mu and sigma
CSV_COLUMNS = [
    name for name in BotStanding.__struct_fields__ if name not in ("faults_by_kind", "rubies_from")
]
RATING_COLUMNS = ("rank", "mu", "sigma", "score")
TIME_COLUMNS = ("think_ms", "slowest_ms")
USAGE_HEADERS = ("Tokens", "Per game", "Decisions", "Retries", "Fallbacks")
STATUS_WORDS = {"replaced": "earlier version"}


def print_leaderboard(standings: Standings) -> None:
    screen = console()
    screen.print(Text(plain(standings.league), "bold"))
    screen.print(Text(plain(_conditions(standings)), "dim"))
    screen.print()
    screen.print(_ranking(standings.bots, wide=screen.width >= WIDE_TERMINAL), crop=False)
    screen.print()
    for line in _legend(standings):
        screen.print(Text(line, "dim"))
    for warning in warnings(standings):
        screen.print(Text(plain(warning), "yellow"))
    for title, sheet in _details(standings):
        screen.print()
        screen.print(Text(title, "bold"))
        screen.print(sheet, crop=False)


def as_markdown(standings: Standings) -> str:
    parts = [
        f"## {markdown(standings.league)}",
        markdown(_conditions(standings)),
        _ranking(standings.bots, wide=True).markdown(),
        markdown(" ".join(_legend(standings))),
        *map(markdown, warnings(standings)),
    ]
    for title, sheet in _details(standings):
        parts += [f"### {title}", sheet.markdown()]
    return "\n\n".join(parts) + "\n"


def as_csv(standings: Standings) -> str:
    file = io.StringIO()
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(CSV_COLUMNS)
    for bot in standings.bots + standings.unranked:
        unknown = (() if bot.rated else RATING_COLUMNS) + (() if bot.games else TIME_COLUMNS)
        values = (None if column in unknown else getattr(bot, column) for column in CSV_COLUMNS)
        writer.writerow(spreadsheet(value) if isinstance(value, str) else value for value in values)
    return file.getvalue()


def as_json(standings: Standings) -> str:
    return ascii_json(_with_newcomers_by_score(standings), indent=2) + "\n"


def _with_newcomers_by_score(standings: Standings) -> Standings:
    """Programs may count on it: JSON ranks a bot that has yet to play by a newcomer's score."""
    if standings.rating.order != "score" or all(bot.games for bot in standings.bots):
        return standings
    bots = sorted(standings.bots, key=lambda b: (bool(b.games and not b.rated), -b.score, b.name))
    return replace(standings, bots=[replace(bot, rank=rank) for rank, bot in enumerate(bots, 1)])


def warnings(standings: Standings) -> Iterator[str]:
    """What a reader must know before trusting the order. Raw text."""
    if standings.blocks < standings.planned_blocks:
        yield f"Unfinished: {standings.blocks:,} of {standings.planned_blocks:,} blocks are played."
    if 2 * standings.faulted > standings.games:
        yield (
            f"Most games had a fault: {standings.faulted:,} of {standings.games:,}. A bot that "
            "faults ranks last, so these standings may say more about faults than about play."
        )
    if standings.void:
        yield f"Not rated, since every seat faulted: {count(standings.void, 'game')}."
    if len(standings.groups) > 1:
        shown = "; ".join(wording.some(group, 3) for group in standings.groups[:4])
        more = "; and others" if len(standings.groups) > 4 else ""
        yield (
            f"The games do not link all bots. Ratings compare only within each of these "
            f"{len(standings.groups)} groups: {shown}{more}."
        )
    if reversal := _reversal(standings.bots):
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


def _legend(standings: Standings) -> Iterator[str]:
    model = wording.MODEL_TITLES[standings.rating.model]
    yield f"Score is {model}'s mu - 3 sigma. Think is the mean time for a decision."
    yield "Elo, Ranks (both 95%) and the chance of being First are a fit of all games."
    if swept := _swept(standings):
        names = plain(wording.some(swept))
        yield f"Elo is not measured for a bot that won or lost every game: {names}."
    if standings.rating.order == "elo":
        yield "The order is by Elo."
    if any(bot.rated and bot.provisional for bot in standings.bots):
        yield "A ? marks a provisional rating: the bot has played few blocks."


def _swept(standings: Standings) -> list[str]:
    """Only the fit's prior keeps their Elo finite."""
    scored, conceded = set(), set()
    for pair in standings.head_to_head:
        if pair.ahead or pair.level:
            scored.add(pair.bot)
            conceded.add(pair.opponent)
        if pair.behind or pair.level:
            scored.add(pair.opponent)
            conceded.add(pair.bot)
    return [bot.name for bot in standings.bots if (bot.name in scored) != (bot.name in conceded)]


def _ranking(bots: Sequence[BotStanding], *, wide: bool) -> Sheet:
    headers = ["#", "Bot", "Score", "Mu", "Sigma", "Elo", "±", "Ranks", "First"]
    headers += ["Games", "Wins", "Faults", "Think"]
    rows: list[list[str | Cell]] = [
        [
            *_rating(bot),
            *_elo(bot),
            _rank_range(bot),
            "" if bot.chance_first is None else percent(bot.chance_first),
            f"{bot.games:,}",
            percent(bot.wins / bot.games) if bot.games else "",
            Cell(f"{bot.faults:,}", "red" if bot.faults else "dim"),
            wording.milliseconds(bot.think_ms) if bot.games else "",
        ]
        for bot in bots
    ]
    if not wide:
        return Sheet(headers[:3] + headers[5:], [row[:3] + row[5:] for row in rows], words=[1])
    return Sheet(headers, rows, words=[1])


def _rating(bot: BotStanding) -> list[str | Cell]:
    if not bot.rated:
        return ["", bot.name, "", "", ""]
    return [
        str(bot.rank),
        Cell(bot.name + " ?" * bot.provisional, "bold" if bot.rank == 1 else ""),
        Cell(f"{bot.score:.1f}", "bold"),
        Cell(f"{bot.mu:.1f}", "dim"),
        Cell(f"{bot.sigma:.2f}", "dim"),
    ]


def _elo(bot: BotStanding) -> list[str | Cell]:
    if bot.elo is None or bot.elo_high is None:
        return ["", ""]
    return [Cell(signed(bot.elo), "cyan"), Cell(f"{bot.elo_high - bot.elo:.0f}", "dim")]


def _rank_range(bot: BotStanding) -> str:
    if bot.best_rank == bot.worst_rank:
        return str(bot.best_rank or "")
    return f"{bot.best_rank}-{bot.worst_rank}"


def _details(standings: Standings) -> Iterator[tuple[str, Sheet]]:
    sections = {
        "Not ranked": _unranked(standings.unranked),
        "Head to head: how often the row finished ahead of the column": _grid(standings),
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


def _unranked(bots: Sequence[BotStanding]) -> Sheet:
    """A tuning run leaves hundreds of removed bots, which then share one row."""
    removed = [bot for bot in bots if bot.status == "removed"]
    is_crowd = len(removed) > MOST_REMOVED
    rows = [
        [
            bot.name,
            f"{bot.score:.1f}" if bot.rated else "",
            *_elo(bot),
            f"{bot.games:,}" if bot.games else "",
            _why_unranked(bot),
        ]
        for bot in bots
        if not (is_crowd and bot.status == "removed")
    ]
    if is_crowd:
        why = f"{_why_unranked(removed[0])}; --format csv lists them"
        rows.append([count(len(removed), "bot"), "", "", "", "", why])
    return Sheet(["Bot", "Score", "Elo", "±", "Games", "Why"], rows, words=[0, 5])


def _grid(standings: Standings) -> Sheet:
    leaders = {bot.name: str(bot.rank) for bot in standings.bots[:GRID_BOTS] if bot.rated}
    shares = {}
    for pair in standings.head_to_head:
        if pair.bot in leaders and pair.opponent in leaders:
            share = (pair.ahead + pair.level / 2) / (pair.ahead + pair.level + pair.behind)
            shares[pair.bot, pair.opponent], shares[pair.opponent, pair.bot] = share, 1 - share
    rows = [
        [rank, name, *(_share(shares.get((name, opponent))) for opponent in leaders)]
        for name, rank in leaders.items()
    ]
    return Sheet(["#", "Bot", *leaders.values()], rows if shares else [], words=[1])


def _share(share: float | None) -> str | Cell:
    if share is None:
        return Cell("-", "dim")
    return Cell(percent(share), "green" if share > 0.5 else "")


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
