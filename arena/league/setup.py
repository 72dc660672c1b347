"""A league file, read and checked, with its defaults filled in."""

import os
from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from arena.config.league_file import LeagueFile
from arena.config.toml_file import read_toml
from arena.entrants.confinement import check_confinable
from arena.entrants.entries import Entry, Refused, entries_by_table, settled
from arena.entrants.hand_ins.search import BOT_FILE
from arena.entrants.names import file_name, normalise, resolve_path
from arena.entrants.packages.installation import limits_of
from arena.errors import BadInputError
from arena.league.qualifiers import Qualifiers
from arena.league.roster import Rostered, apply_roster
from arena.protocol.jobs import Clock, Limits
from arena.rating.settings import RatingSettings
from arena.schedule.formats import ADAPTIVE, GAUNTLET, ROUND_ROBIN, Format, format_named
from arena.store import GameFacts
from arena.suggestions import suggest

USUAL_SEATS = 4


class Setup(Struct, frozen=True):
    path: Path
    name: str
    out: Path
    seed: int | None
    ladder: bool
    game: GameFacts
    format: Format
    blocks: int
    clock: Clock
    limits: Limits
    rating: RatingSettings
    entries: tuple[Entry, ...]
    refused: tuple[Refused, ...]
    challenger: str | None  # in a gauntlet
    seats_follow_field: bool  # `players` was left out
    strays: tuple[Refused, ...] = ()  # matched by a pattern, but no entries
    from_file: bool = True  # if not, it is a match
    roster_ids: dict[str, str] = {}  # by name
    hand_ins: dict[str, str] = {}  # by name: the folder or archive that the roster matched
    absent: tuple[str, ...] = ()  # on the roster, with nothing handed in
    warnings: tuple[str, ...] = ()  # about the roster and the qualifiers
    earlier_commitments: tuple[str, ...] = ()  # to the seeds of the qualifiers
    usual_out: Path | None = None  # the folder that the file names, whatever --out says

    def seated_for(self, sizes: tuple[int, ...]) -> "Setup":
        """With these table sizes, if the file left them open."""
        if self.seats_follow_field and len(sizes) == 1:
            return replace(self, game=replace(self.game, players=sizes))
        return self


def load_league(path: Path, out: Path | None = None) -> Setup:
    if path.name == BOT_FILE:
        raise BadInputError(f"{path} describes one bot, not a league. `arena init` writes one.")
    file = read_toml(path, LeagueFile)
    qualifiers = Qualifiers(path.parent)
    listed = entries_by_table(file.bots, path, qualifiers.entries)
    rostered = Rostered([item for _, item in listed])
    if file.roster is not None and any(table.path for table in file.bots):
        rostered = apply_roster(resolve_path(file.roster, path.parent), listed)
    return replace(
        league_setup(file, settled(rostered.found, path), path, out),
        roster_ids=qualifiers.roster_ids | rostered.ids,
        hand_ins=rostered.hand_ins,
        absent=rostered.absent,
        warnings=(*qualifiers.warnings, *rostered.warnings),
        earlier_commitments=tuple(qualifiers.commitments),
        usual_out=results_folder(file, path),
    )


def league_setup(
    file: LeagueFile, found: Sequence[Entry | Refused], path: Path, out: Path | None
) -> Setup:
    strays = tuple(entry for entry in found if isinstance(entry, Refused) and entry.stray)
    found = [entry for entry in found if not (isinstance(entry, Refused) and entry.stray)]
    try:
        game = file.game.resolve(default_players=usual_seats(len(found)))
    except ValueError as error:
        raise BadInputError(f"{path}: in [game]: {error}") from None
    try:
        rating = file.rating.resolve()
    except ValueError as error:
        raise BadInputError(f"{path}: in [rating]: {error}.") from None
    if len(found) < 2:
        left_out = "".join(f"\n{stray.warning}" for stray in strays[:10])
        raise BadInputError(
            f'{path}: a league needs at least two bots. Add a [[bots]] with plugin = "greedy".'
            + left_out
        )
    setup = Setup(
        path=path,
        name=_name(file, path),
        out=out or results_folder(file, path),
        seed=file.seed,
        ladder=file.ladder,
        game=game,
        format=_format(file),
        blocks=file.schedule.blocks,
        clock=file.clock.resolve(),
        limits=replace(limits_of(file, path), keep_logs=file.keep_logs),
        rating=rating,
        entries=tuple(entry for entry in found if isinstance(entry, Entry)),
        refused=tuple(entry for entry in found if isinstance(entry, Refused)),
        challenger=_challenger(file, found, path),
        seats_follow_field=file.game.players is None,
        strays=strays,
    )
    return _confined(setup) if setup.limits.sandbox else setup


def usual_seats(bots: int) -> int:
    return max(2, min(bots, USUAL_SEATS))


def results_folder(file: LeagueFile, path: Path) -> Path:
    if file.out is not None:
        return resolve_path(file.out, path.parent)
    return Path("results", file_name(_name(file, path)))


def _name(file: LeagueFile, path: Path) -> str:
    return normalise(file.name or path.stem)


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
    # Archives last, since a league that began before they were entered must keep its challenger.
    names = [entry.name for entry in sorted(found, key=lambda entry: entry.archive)]
    name = names[0] if written is None else normalise(written)
    if name not in names:
        raise BadInputError(
            f'{path}: "challenger" in [schedule] is not one of the bots. {suggest(name, names)}'
        )
    return name


def _confined(setup: Setup) -> Setup:
    """Tell the sandbox what to mask, should it lie among the system's files that a bot sees."""
    check_confinable(setup.entries, setup.path, setup.out)
    private = [setup.path, setup.out]
    private += [e.source or e.folder for e in setup.entries if e.snapshot and e.folder]
    private += [entry.source for entry in (*setup.refused, *setup.strays) if entry.source]
    hidden = tuple(os.path.realpath(path) for path in private)
    return replace(setup, limits=replace(setup.limits, hidden=hidden))
