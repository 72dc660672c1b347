"""The Markdown page that an entrant reads first."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from arena.escaping import markdown, markdown_block
from arena.feedback.selection import GameFault
from arena.protocol.records import Fault
from arena.standings.headline import Headline
from arena.standings.types import BotStanding, Standings
from arena.stats.report import Section
from arena.terminal import wording
from arena.terminal.faults import fault_lines
from arena.terminal.tables import Sheet
from arena.terminal.wording import count, percent

WHY_OUT = {
    "absent": "No hand-in had been matched to your line of the roster when the games were played, "
    "so this bot did not play. If you handed one in, tell the organiser.",
    "excluded": "This entry was left out, because it could not be entered, built or started.",
    "disqualified": "This bot was disqualified.",
    "removed": "This bot has left the ladder.",
}


class Replayed(NamedTuple):
    game: int
    seat: int
    outcome: str
    files: list[str]  # the replay first


class Letter(NamedTuple):
    name: str
    bot: BotStanding
    notes: Sequence[str]
    faults: Sequence[GameFault]
    replayed: Sequence[Replayed]
    play: Sequence[Section]


def as_markdown(letter: Letter, standings: Standings) -> str:
    conditions = f"{wording.variant(standings.game)}, {wording.clock(standings.clock)}"
    parts = [
        f"# {markdown(letter.name)} in {markdown(standings.league)}",
        markdown(f"{conditions}."),
        *_why_out(letter.bot),
        *_standing(letter.bot, standings),
        *_notes(letter.notes),
        *_faults(letter),
        *_replays(letter.replayed),
        *_play(letter.play),
    ]
    return "\n\n".join(parts) + "\n"


def _why_out(bot: BotStanding) -> Iterator[str]:
    if bot.status in WHY_OUT:
        yield WHY_OUT[bot.status]
    if bot.status in ("excluded", "disqualified"):
        yield markdown_block(bot.reason)
    if bot.status == "excluded":
        yield "To try it as the event does: `arena check --league LEAGUE.toml YOUR_FOLDER`."


def _standing(bot: BotStanding, standings: Standings) -> Iterator[str]:
    if bot.status != "active" and not bot.games:
        return
    yield "## Standing"
    if standings.blocks < standings.planned_blocks:
        yield f"So far: {standings.blocks:,} of {standings.planned_blocks:,} blocks are played."
    headline = Headline(standings)
    facts = list(_facts(bot, standings, headline))
    yield Sheet(["Measure", "Value"], facts, words=[0, 1]).markdown()
    if bot.rated:
        yield markdown(" ".join([headline.difference, *headline.legend]).strip())


def _facts(bot: BotStanding, standings: Standings, headline: Headline) -> Iterator[list[str]]:
    if not bot.rated:
        why = "every seat faulted in each of its games" if bot.games else "it has not played yet"
        yield ["Rating", f"None: {why}"]
    elif bot.rank is not None:
        yield ["Rank", f"{bot.rank} of {len(standings.ranked):,}, by {headline.order_title}"]
        yield ["Rank, 95% interval", f"{bot.best_rank} to {bot.worst_rank}"]
    if bot.rated and headline.follows_score:
        yield [headline.order_title, headline.score(bot)]
    if bot.rated:
        yield [headline.title, " ± ".join(filter(None, [headline.value(bot), headline.reach(bot)]))]
    if bot.games:
        yield [
            "Wins",
            f"{bot.wins:,} of {count(bot.games, 'game')}, {percent(bot.wins / bot.games)}",
        ]
        mean, slowest = map(wording.milliseconds, (bot.think_ms, bot.slowest_ms))
        yield ["Time for a decision", f"{mean} on average, {slowest} at most"]
        yield ["Faults", f"{bot.faults:,}"]
    admitted = f", admitted as a {bot.admitted} entry" if bot.admitted else ""
    yield ["Version", bot.version + admitted]


def _notes(notes: Sequence[str]) -> Iterator[str]:
    if notes:
        yield "## The hand-in"
        yield "\n".join(f"- {markdown(note)}" for note in notes)


def _faults(letter: Letter) -> Iterator[str]:
    if not letter.faults:
        return
    yield "## Faults"
    kinds = ", ".join(f"{times:,} {kind}" for kind, times in letter.bot.faults_by_kind.items())
    some = " The first of each kind follow." if len(letter.faults) < letter.bot.faults else ""
    yield f"A bot that faults ranks last in that game. {f'In all: {kinds}.' if kinds else ''}{some}"
    for game, fault in letter.faults:
        yield f"### Game {game}"
        yield markdown_block("\n".join(fault_lines(fault, letter.name)))
        if fault.times_us:
            file = times_file(game, fault)
            yield f"Every decision's time and bank: [{file}]({file})."


def times_file(game: int, fault: Fault) -> str:
    return f"game-{game}-seat-{fault.seat}-times.md"


def _replays(replayed: Sequence[Replayed]) -> Iterator[str]:
    if not replayed:
        return
    yield "## Replays"
    yield "\n".join(
        f"- Game {each.game}, seat {each.seat}, {each.outcome}: "
        + ", ".join(f"[{file}]({file})" for file in each.files)
        for each in replayed
    )
    if messages := [file for each in replayed for file in each.files if file.endswith(".jsonl")]:
        yield (
            "A `.jsonl` file has the requests that the bot was sent in that game. To send them "
            "again, run this in its folder, with the `command` of its `bot.toml`:"
        )
        yield f"```sh\npython bot.py < {messages[0]}\n```"
        yield (
            "A bot whose choices depend only on those requests repeats its decisions, and any "
            "crash or illegal action. One that searches by the clock may not. A timeout or a "
            "memory fault depends on the machine, and this command enforces no limit."
        )


def _play(sections: Sequence[Section]) -> Iterator[str]:
    if sections:
        yield "## How it plays"
    for heading, body in sections:
        yield f"### {markdown(heading)}"
        yield markdown(body) if isinstance(body, str) else body.markdown()
