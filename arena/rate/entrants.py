"""Who is in a folder of `arena rate`: the bots of this run, and those that played there before."""

import contextlib
from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from arena.entrants.preparation import Lineup
from arena.errors import BadInputError
from arena.league.enrolment import as_absent, as_entrants
from arena.rate.setup import RateSpec
from arena.store import Entrant, Store


def disqualifications(spec: RateSpec, store: Store) -> dict[str, str]:
    """The reasons by name, from this folder and from that of the league, if it has been played."""
    entrants = [] if store.is_new else list(store.entrants)
    if spec.league_folder:
        with contextlib.suppress(BadInputError), Store.open(spec.league_folder) as league:
            entrants += league.entrants
    return {bot.name: bot.reason for bot in entrants if bot.status == "disqualified"}


def without_anchors(lineup: Lineup, spec: RateSpec) -> Lineup:
    anchors = {entry.name for entry in spec.entries if entry.anchor}
    ready = [bot for bot in lineup.ready if bot.spec.name not in anchors]
    return Lineup(ready, [bot for bot in lineup.broken if bot.name not in anchors])


def todays(spec: RateSpec, lineup: Lineup, disqualified: Mapping[str, str]) -> Iterator[Entrant]:
    """Each gets a grade, or a reason for having none."""
    bots = list(as_entrants(without_anchors(lineup, spec)).values())
    bots += [as_absent(0, name) for name in spec.absent]
    for bot in bots:
        if bot.name in disqualified:
            bot = replace(bot, status="disqualified", reason=disqualified[bot.name])
        is_reference = bot.name in spec.references
        yield replace(bot, roster_id=spec.roster_ids.get(bot.name), reference=is_reference)


def merged(stored: Sequence[Entrant], today: Sequence[Entrant], is_league: bool) -> list[Entrant]:
    """Stored games refer to entrants by their places, so each keeps its own."""
    # A disqualification stays only in the folder where it was made, and can be undone.
    new = {(bot.name, bot.version): bot for bot in today if bot.status != "disqualified"}
    names = {name for name, _ in new}

    def brought_up_to_date(old: Entrant) -> Entrant:
        same = new.pop((old.name, old.version), None)
        if old.anchor or old.status == "disqualified":
            return old
        if old.name in names:
            return same or replace(old, status="replaced", reason="")
        return replace(old, status="removed", reason="") if is_league and old.ranked else old

    kept = [*map(brought_up_to_date, stored)]
    return [replace(bot, id=number) for number, bot in enumerate([*kept, *new.values()])]
