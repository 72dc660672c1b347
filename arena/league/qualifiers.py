"""A `[[bots]]` table with `from`: another league's best, in the versions that played there."""

import os
import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path

import msgspec
from msgspec.structs import replace

from arena.config.league_file import BotEntry
from arena.entrants.build.snapshots import copy_code
from arena.entrants.entries import SNAPSHOTS, Entry, entry_from_hand_in, plugin_named
from arena.entrants.generated_files import GeneratedFiles
from arena.entrants.names import resolve_path
from arena.entrants.permissions import rights_from
from arena.entrants.preparation import ReadyBot, identify, snapshot_folder
from arena.errors import BadInputError
from arena.league.owed_games import has_games_to_make_up
from arena.protocol.jobs import Limits, Rights
from arena.standings.types import BotStanding
from arena.standings.updater import read_standings
from arena.store import Entrant, Store
from arena.store.files import write_atomically
from arena.store.types import Qualifier
from arena.terminal.wording import some

RECIPES = f"{SNAPSHOTS}/entries.json"  # not in the database, which may be shared: it has paths
_BY_HAND = (
    "give each finalist a [[bots]] table of its own. Nothing is inherited then, so set "
    "`sandbox = true` in [limits], and copy the qualifier's other conditions."
)


class _Recipe(msgspec.Struct, omit_defaults=True):
    """How a bot was entered, unless its snapshot or its name says all of that."""

    plugin: str | None = None
    command: tuple[str, ...] = ()
    folder: bytes | None = None
    owns_folder: bool = True
    trusted: bool = False  # only to warn: a results folder grants no right


def keep_for_a_final(bots: Sequence[ReadyBot], out: Path, sandbox: bool) -> None:
    """A build, a mend or an unconfined bot may change a snapshot, so its source is kept too."""
    for bot in bots:
        if bot.entry.snapshot and (bot.entry.build or bot.entry.mends or not sandbox):
            source = _source_folder(bot.spec.name, bot.spec.version, out)
            if not source.exists():
                draft = source.with_suffix(".draft")
                shutil.rmtree(draft, ignore_errors=True)
                copy_code(bot.code, draft)
                draft.rename(source)
    recipes = {
        bot.spec.name: _recipe(bot.entry)
        for bot in bots
        if bot.entry.rights.trusted or not (bot.entry.snapshot or bot.entry.plugin == bot.spec.name)
    }
    if recipes:
        write_atomically(out / RECIPES, msgspec.json.encode(_read_recipes(out) | recipes))


class Qualifiers:
    """Reads each table with `from`, and gathers what else the league needs to know of them."""

    def __init__(self, base: Path) -> None:
        self._base = base
        self.roster_ids: dict[str, str] = {}
        self.leagues: list[Qualifier] = []
        self.warnings: list[str] = []
        self.commitments: list[str] = []  # to the seeds of their leagues

    def entries(self, table: BotEntry) -> list[Entry]:
        if replace(table, from_=None, top=None) != BotEntry():
            raise BadInputError('"from" goes only with "top": the bots are entered as they played.')
        folder = resolve_path(table.from_ or "", self._base)
        with Store.open(folder) as store:
            store.require_private("for it: a final needs the entrants' code")
            self.leagues.append(Qualifier(store.league.id, store.league.name))
            standings = read_standings(store)
            entrants = {entrant.name: entrant for entrant in store.entrants if entrant.ranked}
            self.commitments += filter(None, [store.league.commitment])
            if store.league.revealed_seed is None and has_games_to_make_up(store):
                self.warnings.append(
                    f"{folder} has games to make up since a disqualification, so its best may "
                    "still change. Play them with `arena run`."
                )
        rated = [bot for bot in standings.bots if bot.rank]
        if not rated:
            raise BadInputError(f"{folder} has no rated bot yet. Play that league first.")
        top = table.top or len(rated)
        self.warnings += _about_the_cut(folder, rated, top)
        chosen = [entrants[bot.name] for bot in rated[:top]]
        self.warnings += _about_trust(folder, chosen)
        self.roster_ids |= {bot.name: bot.roster_id for bot in chosen if bot.roster_id}
        return [_as_it_played(entrant, folder) for entrant in chosen]


def _about_the_cut(folder: Path, rated: Sequence[BotStanding], top: int) -> Iterator[str]:
    if top > len(rated):
        yield f"top = {top}, but {folder} has only {len(rated)} rated bots."
    inside = [bot.name for bot in rated[:top] if (bot.worst_rank or 0) > top]
    outside = [bot.name for bot in rated[top:] if (bot.best_rank or 0) <= top]
    if inside or outside:
        sides = {"In, but may belong out": inside, "Out, but may belong in": outside}
        doubts = " ".join(f"{side}: {some(names, 8)}." for side, names in sides.items() if names)
        yield (
            f"the cut after rank {top} of {folder} falls inside the error bars. {doubts} "
            'To settle it, raise that league\'s "blocks", or raise "top".'
        )


def _about_trust(folder: Path, chosen: Sequence[Entrant]) -> Iterator[str]:
    recipes = _read_recipes(folder)
    if names := [bot.name for bot in chosen if recipes.get(bot.name, _Recipe()).trusted]:
        yield (
            f"these finalists were trusted in {folder}, and are not here: {some(names, 8)}. "
            "In the sandbox they have no network and no key, and they cannot stop the run. "
            f"To trust them, {_BY_HAND}"
        )


def _as_it_played(entrant: Entrant, out: Path) -> Entry:
    name, version = entrant.name, entrant.version
    copies = [_source_folder(name, version, out), snapshot_folder(name, version, out)]
    if copy := next(filter(Path.is_dir, copies), None):
        entry = replace(entry_from_hand_in(copy, BotEntry(name=name)), mends=())
    else:
        recipe = _read_recipes(out).get(name, _Recipe(plugin=name))
        folder = Path(os.fsdecode(recipe.folder)) if recipe.folder else None
        entry = Entry(
            name,
            None,
            {},
            recipe.plugin,
            recipe.command,
            folder=folder,
            owns_folder=recipe.owns_folder,
        )
    # What its own bot.toml says grants it nothing.
    given = {
        key: value for key, value in entrant.options.items() if entry.options.get(key) != value
    }
    clock = replace(entrant.clock, kind=None)
    entry = replace(entry, owner=entrant.owner, options=entrant.options, rights=Rights(clock=clock))
    today = (
        bot.spec.version
        for limits in (Limits(sandbox=True), Limits())
        for bot in identify([entry], out, [out.resolve()], GeneratedFiles(out), limits).ready
    )
    if version not in today:
        raise BadInputError(
            f'the code that "{name}" played with in {out} (version {version}) has changed or is '
            f"gone. Put it back, or {_BY_HAND}"
        )
    plugin = plugin_named(entry.plugin) if entry.plugin else None
    rights = replace(rights_from(BotEntry(options=given), plugin), clock=clock)
    return replace(entry, stranger=True, rights=rights)


def _source_folder(name: str, version: str, out: Path) -> Path:
    return snapshot_folder(name, version, out).with_suffix(".source")


def _recipe(entry: Entry) -> _Recipe:
    folder = os.fsencode(entry.folder) if entry.folder else None
    return _Recipe(entry.plugin, entry.command, folder, entry.owns_folder, entry.rights.trusted)


def _read_recipes(out: Path) -> dict[str, _Recipe]:
    try:
        return msgspec.json.decode((out / RECIPES).read_bytes(), type=dict[str, _Recipe])
    except (FileNotFoundError, msgspec.DecodeError):
        return {}
