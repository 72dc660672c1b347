"""The bots to rate, from the command line or a league file, and the scale of their variant."""

import dataclasses
import math
from collections.abc import Mapping, Sequence
from pathlib import Path

from msgspec.structs import replace

from arena.config.flags import Flags
from arena.config.league_file import LeagueFile
from arena.entrants.command_line_bots import find_bots, numbered_if_taken
from arena.entrants.entries import anchor_entry
from arena.errors import BadInputError
from arena.league.setup import USUAL_SEATS, load_entries
from arena.rating.scales import Scale
from arena.run.config_file import league_folder, rate_folder, read_config, read_league
from arena.run.spec import RunSpec, spec_of
from arena.standings.scale import require_scale

SEATS = 2
SPEED = 1.0
FINEST, COARSEST = 5, 1000


@dataclasses.dataclass(frozen=True)
class Request:
    """What the command line asked for, beside the shared flags."""

    bots: Sequence[str]
    league: Path | None
    precision: float
    at_least: float | None = None
    exclude_broken: bool = False


class RateSpec(RunSpec, frozen=True, kw_only=True):
    """Its entries are the bots to rate, and then the anchors."""

    out: Path
    name: str
    request: Request
    scale: Scale
    seed: int | None
    seed_is_written: bool = False  # in the league file
    out_is_chosen: bool = False
    league_folder: Path | None = None
    roster_ids: Mapping[str, str] = {}  # by name
    absent: tuple[str, ...] = ()
    references: frozenset[str] = frozenset()  # the pass mark is not for them


def load_rate(request: Request, flags: Flags) -> RateSpec:
    _require_sense(request, flags)
    if request.league is None:
        file = read_config(flags)
        spec = spec_of(file, flags, USUAL_SEATS if isinstance(file, LeagueFile) else SEATS)
        spec = spec.with_bots(find_bots(request.bots, flags.with_untracked))
        name = " ".join(["rate", *(entry.name for entry in spec.entries[:3])])
        spec = spec.with_default_out(name.replace(" ", "-").replace(":", "-"))
        return _with_anchors(spec, name=name, request=request, seed=flags.seed)
    league = load_entries(request.league, flags)
    league.require_all_matched(request.exclude_broken)
    folder = league_folder(read_league(request.league, flags), request.league)
    return _with_anchors(
        replace(
            league.seated_for((USUAL_SEATS,)),  # No grade may depend on their number.
            entries=tuple(entry for entry in league.entries if not entry.anchor),
            out=flags.out or rate_folder(folder),
        ),
        name=league.name,
        request=request,
        seed=league.seed if flags.seed is None else flags.seed,
        seed_is_written=league.seed is not None and flags.seed is None,
        out_is_chosen=league.out_is_chosen,
        league_folder=folder,
        roster_ids=league.roster_ids,
        absent=league.absent,
        references=league.references,
    )


def _require_sense(request: Request, flags: Flags) -> None:
    if bool(request.bots) == bool(request.league):
        raise BadInputError(
            "Give BOTs to rate, or --league and a league file for all of its entries. "
            "To rate a BOT under a league's conditions, give the file with --config."
        )
    if request.league and flags.config:
        raise BadInputError("--config does not go with --league, whose file says how to play.")
    if request.league and flags.sandbox is False:
        raise BadInputError("--no-sandbox is for BOTs of your own. A league's file has `sandbox`.")
    if not FINEST <= request.precision <= COARSEST:
        raise BadInputError(f"--precision: give a number of Elo from {FINEST} to {COARSEST}.")
    if not math.isfinite(request.at_least or 0):
        raise BadInputError("--at-least: give a number of Elo, such as 1500.")


def _with_anchors(spec: RunSpec, **terms: object) -> RateSpec:
    """A bot may have an anchor's name, and keeps it."""
    scale = require_scale(spec.game)
    taken = {bot.name for bot in spec.entries} | {bot.name for bot in spec.refused}
    anchors = [
        replace(anchor, name=numbered_if_taken(anchor.name, taken))
        for anchor in map(anchor_entry, scale.anchors)
    ]
    return RateSpec.of(
        spec,
        entries=(*(replace(entry, anchor=None) for entry in spec.entries), *anchors),
        clock=replace(spec.clock, speed=spec.clock.speed or SPEED),
        scale=scale,
        **terms,
    )
