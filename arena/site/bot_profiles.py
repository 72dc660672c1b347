"""What the site says of each bot. Whatever is not for the public is dropped here."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np
from msgspec.structs import replace

from arena.rating.results import MAX_SEATS, ROW_FIELDS
from arena.site.bot_names import file_stem
from arena.standings.tally import Tally
from arena.standings.types import BotStanding, HeadToHead, Standings, labels
from arena.store import Store
from arena.store.public_record import public_reason
from arena.terminal.wording import ordinal


@dataclass(frozen=True)
class Version:
    entrant: int
    standing: BotStanding
    stem: str  # of its bot's page and badge
    finishes: list[tuple[str, int]]  # how often it came "1st", "2nd" and so on
    meetings: list[HeadToHead]  # from its own side, with the best opponent first

    @property
    def name(self) -> str:
        return self.standing.name

    @property
    def key(self) -> str:
        """What the filter of the games calls it."""
        return file_stem(self.standing.name)


@dataclass(frozen=True)
class Profile:
    name: str
    versions: list[Version]  # the current one, then the others from the newest back

    @property
    def current(self) -> Version:
        return self.versions[0]


def for_the_public(standings: Standings) -> Standings:
    """Without the seed, private reasons, the roster's IDs, and those who handed in nothing."""
    unranked = [
        replace(bot, reason=public_reason(bot.status, bot.reason))
        for bot in standings.unranked
        if bot.status != "absent"
    ]
    return replace(
        standings,
        bots=[replace(bot, id=None) for bot in standings.bots],
        unranked=[replace(bot, id=None) for bot in unranked],
        seed=None,
    )


def versions_by_label(store: Store, standings: Standings, tally: Tally) -> dict[str, Version]:
    """Every entrant, in the order of the standings."""
    entrants = dict(zip(labels(store.entrants), store.entrants, strict=True))
    places = [ordinal(rank + 1) for rank in range(max(standings.game.players))]
    finishes = _finishes(tally, len(entrants))
    meetings = _meetings(standings)
    return {
        bot.name: Version(
            entrant=entrants[bot.name].id,
            standing=bot,
            stem=file_stem(entrants[bot.name].name),
            finishes=list(zip(places, finishes[entrants[bot.name].id].tolist(), strict=False)),
            meetings=meetings[bot.name],
        )
        for bot in standings.bots + standings.unranked
    }


def profiles(store: Store, versions: dict[str, Version]) -> list[Profile]:
    by_name = defaultdict(list)
    for version in versions.values():
        by_name[store.entrants[version.entrant].name].append(version)
    return [Profile(name, sorted(own, key=_current_first)) for name, own in by_name.items()]


def _current_first(version: Version) -> tuple[bool, bool, int]:
    status = version.standing.status
    return status != "active", status == "replaced", -version.entrant


def _finishes(tally: Tally, entrant_count: int) -> np.ndarray:
    games = np.frombuffer(bytes(tally.results.rows), dtype=np.dtype(ROW_FIELDS))
    times = np.zeros((max(entrant_count, 1), MAX_SEATS + 1), dtype=np.int64)
    np.add.at(times, (games["bots"], games["ranks"]), 1)
    return times[:, 1:]  # rank 0 is a seat that is not rated


def _meetings(standings: Standings) -> dict[str, list[HeadToHead]]:
    order = {bot.name: place for place, bot in enumerate(standings.bots + standings.unranked)}
    meetings = defaultdict(list)
    for pair in standings.head_to_head:
        meetings[pair.bot].append(pair)
        meetings[pair.opponent].append(pair.reversed)
    for own in meetings.values():
        own.sort(key=lambda pair: order[pair.opponent])
    return meetings
