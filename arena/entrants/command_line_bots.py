"""A bot on the command line: `NAME[@REVISION][:KEY=VALUE,...]`, or `anchor:N`."""

import dataclasses
import os
from collections import Counter
from collections.abc import Container, Sequence
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from arena.config.bot_options import KEY, parse_options, take_clock
from arena.config.league_file import BotEntry
from arena.entrants.entries import (
    ANCHOR,
    Entry,
    anchor_entry,
    entry_from_argument,
    entry_from_plugin,
)
from arena.entrants.git.revisions import find_revision, split_revision
from arena.entrants.git.working_copy import entry_at
from arena.entrants.hand_ins.files import BOT_FILE
from arena.entrants.hand_ins.search import default_name
from arena.entrants.names import normalise
from arena.errors import BadInputError
from arena.protocol.jobs import OwnClock
from arena.rating.scales import RUNGS


@dataclasses.dataclass(frozen=True)
class NamedBot:
    entry: Entry  # with the typed options over those of its bot.toml
    typed: str
    pinned: str  # names the same code later, when a branch has moved on
    options: dict[str, Any]  # the typed ones alone


def find_bot(argument: str, with_untracked: bool | None = None) -> NamedBot:
    """It is called by its folder's or plugin's name."""
    source, suffix = _split_options(argument)
    is_a_folder = os.path.lexists(source) and not suffix[1:].isdigit()
    if source.partition(":")[0] == ANCHOR and not is_a_folder:
        return NamedBot(anchor_entry(_rung(argument)), argument, argument, {})
    try:
        options = parse_options(suffix.removeprefix(":"))
        clock = take_clock(options)
    except BadInputError as error:
        raise BadInputError(f"{argument}: {error}") from None
    if not source:
        raise BadInputError("A bot needs a name: a plugin's, or that of a folder with a bot.toml.")
    if (parts := split_revision(source)) is None:
        entry = entry_from_argument(source, "bot", options)
        return NamedBot(_named(entry, source, clock), argument, argument, options)
    revision = find_revision(*parts)
    entry = entry_at(revision, BotEntry(name="bot", options=options, with_untracked=with_untracked))
    pinned = f"{revision.folder}@{revision.commit[:12]}{suffix}"
    return NamedBot(_named(entry, revision.folder, clock), argument, pinned, options)


def plugin_bot(argument: str) -> NamedBot:
    """One that the arena itself chooses, for which no folder of that name may stand in."""
    name, _, suffix = argument.partition(":")
    options = parse_options(suffix)
    return NamedBot(entry_from_plugin(name, BotEntry(options=options)), argument, argument, options)


def find_bots(arguments: Sequence[str], with_untracked: bool | None = None) -> list[NamedBot]:
    """Bots that are to meet. Those that would share a name are called by all that was typed."""
    bots = [find_bot(argument, with_untracked) for argument in arguments]
    uses = Counter(bot.entry.name for bot in bots)
    named: dict[str, NamedBot] = {}
    for bot in bots:
        wanted = bot.entry.name if uses[bot.entry.name] == 1 else normalise(bot.typed)
        name = numbered_if_taken(wanted, named)
        named[name] = dataclasses.replace(bot, entry=replace(bot.entry, name=name))
    return list(named.values())


def numbered_if_taken(wanted: str, taken: Container[str]) -> str:
    name, copies = wanted, 1
    while name in taken:
        copies += 1
        name = f"{wanted}#{copies}"
    return name


def _rung(argument: str) -> int:
    rungs = {f"{ANCHOR}:{rung}": rung for rung in range(1, RUNGS + 1)}
    if argument not in rungs:
        raise BadInputError(
            f"{argument}: the anchors are {ANCHOR}:1 to {ANCHOR}:{RUNGS}, and take no options. "
            "`arena bots` lists them."
        )
    return rungs[argument]


def _split_options(argument: str) -> tuple[str, str]:
    """At the first colon that a `KEY=` follows, unless a folder's own name goes on past it."""
    if os.path.lexists(argument):
        return argument, ""
    colons = [index for index, char in enumerate(argument) if char == ":"]
    cuts = [cut for cut in colons if KEY.match(argument, cut + 1)]
    if "@" not in argument:  # a revision may hold colons; elsewhere, one begins the options
        cuts = cuts or colons
    if not cuts:
        return argument, ""
    cut = next((cut for cut in reversed(cuts) if os.path.lexists(argument[:cut])), cuts[0])
    return argument[:cut], argument[cut:]


def _named(entry: Entry, folder: str, clock: OwnClock) -> Entry:
    """`folder` gives it its name, free of the rules for names in a league file."""
    path = Path(os.path.normpath(Path(folder).absolute()))
    name = default_name(path.parent if path.name == BOT_FILE else path)
    return replace(
        entry, name=entry.plugin or normalise(name), rights=replace(entry.rights, clock=clock)
    )
