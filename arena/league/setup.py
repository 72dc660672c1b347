"""A league file, read and checked, with its defaults filled in."""

import dataclasses
from collections.abc import Mapping, Sequence
from pathlib import Path

from msgspec.structs import replace

from arena.config.flags import Flags
from arena.config.league_file import LeagueFile
from arena.engine import RULES_VERSION
from arena.entrants.entries import Entry, Refused, entries_by_table, is_stray, settled
from arena.entrants.hand_ins.files import BOT_FILE
from arena.entrants.names import normalise, resolve_path
from arena.errors import BadInputError
from arena.league.qualifiers import Qualifiers
from arena.league.roster import Rostered, apply_roster
from arena.rating.settings import RatingSettings
from arena.run.config_file import league_folder, league_name, read_league
from arena.run.spec import RunSpec, spec_of
from arena.schedule.formats import ADAPTIVE, GAUNTLET, ROUND_ROBIN, Format, format_named
from arena.standings.scale import scale_of, why_no_scale
from arena.store.types import Qualifier
from arena.suggestions import suggest

USUAL_SEATS = 4


class Setup(RunSpec, frozen=True, kw_only=True):
    path: Path
    out: Path
    name: str
    seed: int | None
    ladder: bool
    format: Format
    blocks: int
    rating: RatingSettings
    states_order: bool = False  # if not, a started league keeps its own
    references: frozenset[str] = frozenset()  # names
    challenger: str | None  # in a gauntlet
    seats_follow_field: bool  # `players` was left out
    out_is_chosen: bool = False  # with --out
    from_file: bool = True  # if not, it is a match
    roster_ids: Mapping[str, str] = {}  # by name
    hand_ins: Mapping[str, str] = {}  # by name: the folder or archive that the roster matched
    absent: tuple[str, ...] = ()  # on the roster, with nothing handed in
    earlier_commitments: tuple[str, ...] = ()  # to the seeds of the qualifiers
    qualifiers: tuple[Qualifier, ...] = ()

    def require_all_matched(self, exclude_broken: bool) -> None:
        """A mistyped line of the roster would leave a student without a grade."""
        if not exclude_broken and (reasons := [s.reason for s in self.strays if s.unmatched]):
            raise BadInputError(
                "\n".join([*reasons, *self.warnings])
                + "\nCorrect the roster, or remove the hand-in. To go on without it, add "
                "--exclude-broken."
            )

    def require_scale(self, rules: str = RULES_VERSION) -> None:
        if self.from_file and self.has_anchors and scale_of(self.game, rules) is None:
            raise BadInputError(f"{self.path} has anchors. {why_no_scale(self.game, rules)}")

    def seated_for(self, sizes: tuple[int, ...]) -> "Setup":
        """With these table sizes, if the file left them open."""
        if self.seats_follow_field and len(sizes) == 1:
            return replace(self, game=replace(self.game, players=sizes))
        return self

    def rating_after(self, stored: RatingSettings) -> RatingSettings:
        """For a league that has started under `stored`."""
        if self.states_order or stored.order == "trueskill":  # which another model does not have
            return self.rating
        return replace(self.rating, order=stored.order)


def load_league(path: Path, flags: Flags = Flags()) -> Setup:  # noqa: B008 (frozen)
    setup = load_entries(path, flags)
    if len(setup.entries) + len(setup.refused) < 2:
        left_out = "".join(f"\nWarning: not entered: {each.reason}" for each in setup.strays[:10])
        raise BadInputError(
            f'{path}: a league needs at least two bots. Add a [[bots]] with plugin = "greedy".'
            + left_out
        )
    setup.require_scale()
    return setup


def load_entries(path: Path, flags: Flags) -> Setup:
    """Whether or not they are enough for a league."""
    if path.name == BOT_FILE:
        raise BadInputError(f"{path} describes one bot, not a league. `arena init` writes one.")
    file = read_league(path, flags)
    qualifiers = Qualifiers(path.parent)
    listed = entries_by_table(file.bots, path, qualifiers.entries)
    rostered = Rostered([item for _, item in listed])
    if file.roster is not None and any(table.path for table in file.bots):
        rostered = apply_roster(
            resolve_path(file.roster, path.parent), listed, file.roster_encoding
        )
    found = settled(rostered.found, path)
    field = [item for item in found if not is_stray(item)]
    flags = dataclasses.replace(flags, config=path, keep_logs=file.keep_logs or flags.keep_logs)
    has_anchors = any(table.anchor for table in file.bots)
    spec = spec_of(file, flags, usual_seats(len(field), has_anchors)).with_bots(found)
    try:
        rating = file.rating.resolve(has_anchors=has_anchors)
    except ValueError as error:
        raise BadInputError(f"{path}: in [rating]: {error}.") from None
    return Setup.of(
        spec,
        out=flags.out or league_folder(file, path),
        out_is_chosen=flags.out is not None,
        keeps_code=True,
        warnings=(*qualifiers.warnings, *rostered.warnings),
        name=league_name(file, path),
        seed=file.seed,
        ladder=file.ladder,
        format=_format(file),
        blocks=file.schedule.blocks,
        rating=rating,
        states_order=file.rating.order is not None,
        references=frozenset(item.name for t, item in listed if t.reference or t.anchor),
        challenger=_challenger(file, field, path),
        seats_follow_field=file.game.players is None,
        roster_ids=qualifiers.roster_ids | rostered.ids,
        hand_ins=rostered.hand_ins,
        absent=rostered.absent,
        earlier_commitments=tuple(qualifiers.commitments),
        qualifiers=tuple(dict.fromkeys(qualifiers.leagues)),
    )


def usual_seats(bots: int, has_anchors: bool) -> int:
    """Three seats have no scale."""
    return 2 if has_anchors and bots < USUAL_SEATS else max(2, min(bots, USUAL_SEATS))


def _format(file: LeagueFile) -> Format:
    if file.schedule.format is None:
        return ADAPTIVE if file.ladder else ROUND_ROBIN
    return format_named(file.schedule.format)


def _challenger(file: LeagueFile, found: Sequence[Entry | Refused], path: Path) -> str | None:
    written = file.schedule.challenger
    if not _format(file).has_challenger:
        if written is not None:
            raise BadInputError(
                f'{path}: "challenger" in [schedule] needs format = "{GAUNTLET.name}".'
            )
        return None
    names = [entry.name for entry in sorted(found, key=lambda entry: entry.archive)]
    if not names:
        return None
    name = names[0] if written is None else normalise(written)
    if name not in names:
        raise BadInputError(
            f'{path}: "challenger" in [schedule] is not one of the bots. {suggest(name, names)}'
        )
    return name
