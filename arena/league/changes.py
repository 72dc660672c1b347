"""What differs between a league file and the league that a results folder holds."""

from collections.abc import Sequence

from arena.engine import RULES_VERSION
from arena.errors import BadInputError
from arena.league.roster import Roster
from arena.league.secret import Seed
from arena.league.setup import Setup
from arena.league.units import format_duration, format_size
from arena.protocol.seeds import block_seed
from arena.store import League, Store

MAX_LISTED = 20


def require_unchanged(setup: Setup, seed: Seed, roster: Roster, store: Store) -> None:
    """Games under different conditions must not end up in one ranking."""
    before, after = _conditions(store.league), _conditions(setup)
    changes = [
        f"{key} was {before[key]}, and is now {after[key]}"
        for key in before
        if before[key] != after[key]
    ]
    if store.game(0).seed != block_seed(seed.text, 0):
        changes.append("the seed is another one")
    if not setup.ladder:
        changes += _schedule_changes(setup, store) + _bot_changes(roster, store)
    if changes:
        raise BadInputError(_refusal(changes, setup))


def _conditions(league: League | Setup) -> dict[str, object]:
    game, clock, limits = league.game, league.clock, league.limits
    return {
        "ladder": str(league.ladder).lower(),
        "[game] players": ", ".join(map(str, game.players)),
        "[game] expansions": ", ".join(game.expansions) or "none",
        "[game] layout": game.layout,
        "[game] max_rounds": game.max_rounds,
        "[game] bonus_cards": game.bonus_cards,
        "[clock] move": format_duration(clock.move_ms),
        "[clock] bank": format_duration(clock.bank_ms),
        "[clock] startup": format_duration(clock.startup_ms),
        "[clock] kind": clock.kind,
        "[limits] sandbox": str(limits.sandbox).lower(),
        "[limits] memory": format_size(limits.memory_bytes),
    }


def _schedule_changes(setup: Setup, store: Store) -> list[str]:
    changes = []
    if (rules := store.rules_versions[-1]) != RULES_VERSION:
        changes.append(f"the rules version was {rules}, and is now {RULES_VERSION}")
    if setup.format != store.league.format:
        changes.append(f"[schedule] format was {store.league.format}, and is now {setup.format}")
    elif setup.challenger:
        challenger = store.entrants[store.stages[0].field[0]].name
        if challenger != setup.challenger:
            changes.append(f'the challenger was "{challenger}", and is now "{setup.challenger}"')
    return changes


def _bot_changes(roster: Roster, store: Store) -> list[str]:
    """Bots that are out of the league may change or go. A broken one is reported elsewhere."""
    stored = {entrant.name: entrant for entrant in store.entrants}
    present = {bot.spec.name for bot in roster.ready} | {bot.name for bot in roster.broken}
    changes = [f'the bot "{name}" is new' for name in sorted(present - stored.keys())]
    changes += [
        f'the bot "{name}" is gone'
        for name in stored
        if stored[name].ranked and name not in present
    ]
    for bot in roster.ready:
        entrant = stored.get(bot.spec.name)
        if entrant is None or not entrant.ranked:
            continue
        if entrant.version != bot.spec.version:
            changes.append(
                f'the code or the entry of the bot "{entrant.name}" has changed '
                f"(version {entrant.version}, now {bot.spec.version})"
            )
        if entrant.owner != bot.entry.owner:
            changes.append(f'the owner of the bot "{entrant.name}" has changed')
    return changes


def _refusal(changes: Sequence[str], setup: Setup) -> str:
    listed = list(changes[:MAX_LISTED])
    if len(changes) > MAX_LISTED:
        listed.append(f"and {len(changes) - MAX_LISTED} more")
    return "\n  ".join([f"{setup.path} no longer matches the league in {setup.out}:", *listed]) + (
        "\nUndo that to continue. To start afresh, give another folder with --out."
    )
