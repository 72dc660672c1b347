"""All that reads a folder of an earlier release. Nothing is rewritten: it is done on opening."""

from collections.abc import Sequence

from msgspec import json
from msgspec.structs import replace

from arena.protocol.records import Fault
from arena.store.types import Entrant, League, Seat, Stage, Status

# `random` plays as it always did, so the leagues that seat it go on under the version they hold.
_STORED_VERSIONS = {"acbb514a26dd": "907ae8dada1a"}


def version_as_stored(version: str) -> str:
    return _STORED_VERSIONS.get(version, version)


def upgraded_league(stored: str) -> League:
    """The first release ranked by score, and the sandbox of 0.1.0 showed the bundled bots."""
    league, recorded = json.decode(stored, type=League), json.decode(stored)
    if "order" not in recorded.get("rating", {}):
        league = replace(league, rating=replace(league.rating, order="score"))
    if league.limits.sandbox and "bundled_bots" not in recorded["limits"]:
        return replace(league, limits=replace(league.limits, bundled_bots=True))
    return league


def upgraded_entrants(
    league: League, entrants: Sequence[Entrant], stages: Sequence[Stage]
) -> list[Entrant]:
    """With the facts that the first release did not record."""
    upgraded = list(entrants)
    if league.format == "gate" and not any(entrant.aliases for entrant in entrants):
        for entrant, typed in zip(entrants, league.name.split(" against "), strict=False):
            upgraded[entrant.id] = replace(entrant, aliases=(typed,))
    for entrant in upgraded:
        if entrant.status == "disqualified" and entrant.before_disqualification is None:
            status = _status_by_stages(entrant, entrants, stages)
            upgraded[entrant.id] = replace(entrant, before_disqualification=(status, ""))
    return upgraded


def _status_by_stages(
    entrant: Entrant, entrants: Sequence[Entrant], stages: Sequence[Stage]
) -> Status:
    own = [bot for stage in stages for bot in stage.field if entrants[bot].name == entrant.name]
    if not own:
        return "excluded"
    return "active" if entrant.id == own[-1] else "replaced"


def upgraded_seats(seats: tuple[Seat, ...], faults: Sequence[Fault]) -> tuple[Seat, ...]:
    """The first release stored a game in which every seat faulted as a shared first place."""
    if len(faults) < len(seats):
        return seats
    return tuple(replace(seat, rank=len(seats)) for seat in seats)
