"""A stored league's entries, to be run again under its own conditions."""

import dataclasses
import functools

from msgspec.structs import replace

from arena.audit.yardsticks import is_bundled
from arena.config.flags import Flags
from arena.config.league_file import ConfigFile
from arena.entrants.entries import Entry
from arena.errors import BadInputError
from arena.league.kept_entries import Recipe, as_it_played, has_run_unconfined, read_recipes
from arena.run.recorded import HOST_SETTINGS, conditions_of
from arena.run.spec import RunSpec, spec_of
from arena.store import Store
from arena.terminal.wording import some


def stored_field(store: Store, flags: Flags) -> tuple[RunSpec, list[str]]:
    """The run of those that can be asked, and a sentence on each group of the others."""
    entries, gone = _entries(store)
    paid = [] if flags.yes else [entry.name for entry in entries if entry.rights.may_be_paid]
    reasons = []
    if gone:
        reasons.append(f"It runs the entries, and the code is gone or has changed: {some(gone)}.")
    if paid:
        reasons.append(f"These may spend tokens, and are asked only with --yes: {some(paid)}.")
    file, withheld = conditions_of(store.league, store.folder)
    reasons += (
        f'The league\'s "{key}" are left out, as no run of yours on this machine had them.'
        for key in withheld
    )
    spec = _spec(store, file, flags)
    return spec.with_bots([entry for entry in entries if entry.name not in paid]), reasons


def _entries(store: Store) -> tuple[list[Entry], list[str]]:
    """Also the names of those whose code is not to be had."""
    recipes, spenders = read_recipes(store.folder), functools.cache(lambda: _spenders(store))
    entries, gone = [], []
    for entrant in store.entrants:
        recipe = recipes.get(entrant.name, Recipe())
        if not entrant.ranked or entrant.reference or is_bundled(recipe.plugin):
            continue
        try:
            entry = as_it_played(entrant, store.folder)
        except BadInputError:
            gone.append(entrant.name)
            continue
        if not is_bundled(entry.plugin):
            waits = entry.rights.waits or recipe.waits or entrant.id in spenders()
            stranger = not (entry.plugin or has_run_unconfined(entrant))
            entries.append(
                replace(entry, stranger=stranger, rights=replace(entry.rights, waits=waits))
            )
    return entries, gone


def _spenders(store: Store) -> set[int]:
    """Those that counted tokens. Where the league is confined, none can reach a service."""
    games = () if store.league.limits.sandbox else store.results()
    return {seat.entrant for game in games for seat in game.seats if "tokens" in seat.counters}


def _spec(store: Store, file: ConfigFile, flags: Flags) -> RunSpec:
    limits = store.league.limits
    sandbox = (limits.sandbox or None) if flags.sandbox is None else flags.sandbox
    shown = limits.bundled_bots or not limits.sandbox
    file = replace(file, limits=replace(file.limits, sandbox=sandbox, bundled_bots=shown))
    flags = dataclasses.replace(flags, config=store.folder / HOST_SETTINGS, out=store.folder)
    return replace(spec_of(file, flags, default_players=2), path=None)
