"""One run of `arena tune`: from its setup to a result."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from arena.entrants.preparation import Lineup
from arena.protocol.jobs import BotSpec
from arena.protocol.seeds import drawn_seed
from arena.run.pipeline import Run, open_run
from arena.run.resume import changed_bots, rules_in_force, seed_in_force
from arena.store import League, Store
from arena.terminal import wording
from arena.terminal.messages import say
from arena.tune.result import Result
from arena.tune.setup import START, TUNED, Setup
from arena.tune.tuner import Tuner, entrant_of

FORMAT = "tune"


def run_tune(setup: Setup) -> Result:
    with open_run(setup) as run:
        assert run.store is not None
        _require_all(run.lineup, setup.bot.name)
        tried = {entrant.name: entrant.options for entrant in run.store.entrants}
        bots, seed = _fixed_bots(run), seed_in_force(run.store, setup.seed, drawn_seed())
        tuner = Tuner(
            run.spec, seed, bots, rules_in_force(run.store), tried if run.store.block_count else {}
        )
        title = f"Tuning {' '.join(map(str, setup.parameters))}"
        league = setup.as_league(title, FORMAT, blocks=setup.blocks, seed=seed)
        entrants = [entrant_of(number, bot) for number, bot in enumerate(bots)]
        run.resume(tuner, league, entrants, str(seed), _changes(run.store, league, bots))
        if tuner.done < setup.blocks:
            _require_all(run.start(), setup.bot.name)
            opponents = wording.listing(setup.opponents) or "itself"
            conditions = f"{wording.variant(setup.game)}, {wording.clock(setup.clock)}, seed {seed}"
            say(f"Tuning {setup.bot.name} against {opponents}: {conditions}")
            say(f"If it is stopped, continue with: {run.command}")
            run.play(tuner)
    return tuner.result()


def _require_all(lineup: Lineup, name: str) -> None:
    """Before any game, the user knows the bot by its own name, not as START."""
    broken = [
        replace(bot, name=name, reason=bot.reason.replace(f'"{START}"', f'"{name}"', 1))
        if bot.name == START
        else bot
        for bot in lineup.broken
    ]
    replace(lineup, broken=broken).require_all()


def _fixed_bots(run: Run[Setup]) -> list[BotSpec]:
    """The final match's other side, then the opponents."""
    start, *others = run.bots
    opponents = [bot for bot in others if bot.name in run.spec.opponents]
    # The releases that recorded no seed had the search's starting values on that side.
    is_old = run.store and run.store.block_count and run.store.league.seed is None
    if is_old and opponents != others:
        start = replace(others[-1], name=START)
    return [start, *opponents]


def _changes(store: Store, wanted: League, bots: Sequence[BotSpec]) -> Iterator[str]:
    fixed = [bot for bot in store.entrants if bot.ranked and bot.name != TUNED]
    yield from changed_bots(fixed, bots)
    if store.league.name != wanted.name:
        yield f"--param was {store.league.name.removeprefix('Tuning ')}"
    if store.league.blocks != wanted.blocks:
        yield f"--games made {store.league.blocks:,} blocks, and now makes {wanted.blocks:,}"
