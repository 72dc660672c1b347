"""Keeping a league's entries as they played, and entering them again for a final or an audit."""

import os
import shutil
from collections.abc import Sequence
from pathlib import Path

import msgspec
from msgspec.structs import replace

from arena.config.league_file import BotEntry
from arena.entrants.build.snapshots import copy_code
from arena.entrants.entries import SNAPSHOTS, Entry, entry_from_hand_in, plugin_named
from arena.entrants.generated_files import GeneratedFiles
from arena.entrants.permissions import rights_from
from arena.entrants.preparation import ReadyBot, identify, snapshot_folder
from arena.errors import BadInputError
from arena.protocol.jobs import Limits, Rights
from arena.run.recorded import receipt
from arena.store import Entrant
from arena.store.files import write_atomically

RECIPES = f"{SNAPSHOTS}/entries.json"  # not in the database, which may be shared: it has paths
BY_HAND = (
    "give each finalist a [[bots]] table of its own. Nothing is inherited then, so set "
    "`sandbox = true` in [limits], and copy the qualifier's other conditions."
)


class Recipe(msgspec.Struct, omit_defaults=True):
    """How a bot was entered, unless its snapshot or its name says all of that."""

    plugin: str | None = None
    command: tuple[str, ...] = ()
    folder: bytes | None = None
    owns_folder: bool = True
    trusted: bool = False  # only to warn: a results folder grants no right
    waits: bool = False  # so an audit knows that it may spend tokens


def keep_entries(bots: Sequence[ReadyBot], out: Path, sandbox: bool) -> None:
    """A build, a mend or an unconfined bot may change a snapshot, so its source is kept too."""
    for bot in bots:
        if bot.entry.snapshot and (bot.entry.build or bot.entry.mends or not sandbox):
            source = _source_folder(bot.spec.name, bot.spec.version, out)
            if not source.exists():
                draft = source.with_suffix(".draft")
                shutil.rmtree(draft, ignore_errors=True)
                copy_code(bot.code, draft)
                draft.rename(source)
        if not sandbox:
            receipt("unconfined", bot.spec.version).touch()
    recipes = {
        bot.spec.name: _recipe(bot.entry)
        for bot in bots
        if bot.entry.rights.trusted
        or bot.entry.rights.waits
        or not (bot.entry.snapshot or bot.entry.plugin == bot.spec.name)
    }
    if recipes:
        write_atomically(out / RECIPES, msgspec.json.encode(read_recipes(out) | recipes))


def as_it_played(entrant: Entrant, out: Path) -> Entry:
    name, version = entrant.name, entrant.version
    copies = [_source_folder(name, version, out), snapshot_folder(name, version, out)]
    if copy := next(filter(Path.is_dir, copies), None):
        entry = replace(entry_from_hand_in(copy, BotEntry(name=name)), mends=())
    else:
        recipe = read_recipes(out).get(name, Recipe(plugin=name))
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
            f"gone. Put it back, or {BY_HAND}"
        )
    plugin = plugin_named(entry.plugin) if entry.plugin else None
    rights = replace(rights_from(BotEntry(options=given), plugin), clock=clock)
    return replace(entry, stranger=True, rights=rights)


def has_run_unconfined(entrant: Entrant) -> bool:
    """In a league of this user's, on this machine."""
    return receipt("unconfined", entrant.version).exists()


def _source_folder(name: str, version: str, out: Path) -> Path:
    return snapshot_folder(name, version, out).with_suffix(".source")


def _recipe(entry: Entry) -> Recipe:
    folder = os.fsencode(entry.folder) if entry.folder else None
    rights = entry.rights
    return Recipe(
        entry.plugin, entry.command, folder, entry.owns_folder, rights.trusted, rights.waits
    )


def read_recipes(out: Path) -> dict[str, Recipe]:
    try:
        return msgspec.json.decode((out / RECIPES).read_bytes(), type=dict[str, Recipe])
    except (FileNotFoundError, msgspec.DecodeError):
        return {}
