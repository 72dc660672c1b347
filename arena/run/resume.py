"""Whether a results folder may be continued. Games under other conditions must not join it."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from arena.config.units import format_duration, format_size
from arena.engine import RULES_VERSION
from arena.engine.revisions import PLAYABLE
from arena.errors import BadInputError
from arena.protocol.jobs import BotSpec
from arena.protocol.seeds import block_seed
from arena.run.spec import RunSpec
from arena.store import Entrant, League, Store
from arena.terminal.wording import some

MAX_LISTED = 20

# By their format
_KINDS = {"gate": "a gate", "tune": "a tuning run", "play": "`arena play`", "rate": "`arena rate`"}


def require_same(
    store: Store,
    spec: RunSpec,
    wanted: League,
    seed: str | None,
    changes: Iterable[str] = (),
    cure: str = "",
) -> None:
    """`changes` are those that the command has found itself, and `cure` is its other way out."""
    if not store.block_count:
        return
    require_kind(store, wanted.format)
    before, after = _conditions(_confinable(store, spec)), _conditions(wanted)
    found = [
        f"{key} was {was}, and is now {after[key]}"
        for key, was in before.items()
        if was != after[key]
    ]
    if seed is not None and store.game(0).seed != block_seed(seed, 0):
        found.append("the seed is another one")
    if (rules := rules_in_force(store)) not in PLAYABLE:
        found.append(f"the rules version was {rules}, and is now {RULES_VERSION}")
    refuse_changes(store, [*found, *changes], cure)


def refuse_changes(store: Store, found: Sequence[str], cure: str = "") -> None:
    if found:
        more = [f"and {len(found) - MAX_LISTED:,} more"] if found[MAX_LISTED:] else []
        heading = f"This run no longer matches the games in {store.folder}:"
        raise BadInputError(
            "\n  ".join([heading, *found[:MAX_LISTED], *more])
            + f"\nUndo that to continue{cure}. To start afresh, give another folder with --out."
        )


def _confinable(store: Store, spec: RunSpec) -> League:
    """The stored league, in the sandbox if its strangers are to be confined from now on."""
    league = store.league
    if league.limits.sandbox or not (spec.has_strangers and spec.limits.sandbox):
        return league
    if not spec.sandbox_is_stated:
        raise BadInputError(
            f"The games in {store.folder} were played without the sandbox, and this run has "
            "strangers' code. To confine it from now on, set `sandbox = true` in [limits]. To go "
            "on as before, set `sandbox = false`. A command with no league file takes --sandbox "
            "or --no-sandbox."
        )
    memory = league.limits.memory_bytes or spec.limits.memory_bytes
    return replace(league, limits=replace(spec.limits, memory_bytes=memory))


def require_kind(store: Store, format_: str) -> None:
    if store.block_count and (held := _KINDS.get(store.league.format)) != _KINDS.get(format_):
        raise BadInputError(
            f"{store.folder} holds the games of {held or 'a league'}. "
            "Give another folder with --out."
        )


def rules_in_force(store: Store | None) -> str:
    """A folder keeps the rules that it began under. A ladder moves on to the current ones."""
    has_own = store is not None and store.block_count and not store.league.ladder
    return store.rules_versions[-1] if store and has_own else RULES_VERSION


def seed_in_force(store: Store | None, given: int | None, fresh: int) -> int:
    """That of --seed, or else the folder's. If a folder has recorded none, the default was 0."""
    if given is not None:
        return given
    return (store.league.seed or 0) if store and store.block_count else fresh


def changed_bots(stored: Sequence[Entrant], bots: Sequence[BotSpec]) -> Iterator[str]:
    """Where the bots and their order are fixed."""
    before, after = ([f'"{bot.name}"' for bot in side] for side in (stored, bots))
    if before != after:
        yield f"the bots were {some(before, MAX_LISTED)}, and are now {some(after, MAX_LISTED)}"
        return
    for old, new in zip(stored, bots, strict=True):
        yield from changes_of(old, new)


def changes_of(old: Entrant, new: BotSpec) -> Iterator[str]:
    if old.version != new.version:
        versions = f"version {old.version}, now {new.version}"
        yield f'the code or the entry of the bot "{old.name}" has changed ({versions})'
    elif old.clock.kind != new.rights.clock.kind:  # which only one that waits has of its own
        since = "no longer" if old.clock.kind else "now"
        yield f'the bot "{old.name}" {since} has the wall clock, as an entry that waits'


def _conditions(league: League) -> dict[str, object]:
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
        "[clock] speed": clock.speed or "none",
        "[limits] sandbox": str(limits.sandbox).lower(),
        "[limits] memory": format_size(limits.memory_bytes),
        "[limits] bundled_bots": str(limits.bundled_bots or not limits.sandbox).lower(),
    }
