"""One run of `arena tune`: from its setup to a result."""

from collections.abc import Iterator

from arena.run.pipeline import Run, open_run
from arena.run.resume import changed_bots, rules_in_force
from arena.store import League
from arena.terminal import wording
from arena.terminal.messages import say
from arena.tune.result import Result
from arena.tune.setup import TUNED, Setup
from arena.tune.tuner import Tuner, entrant_of

FORMAT = "tune"


def run_tune(setup: Setup) -> Result:
    with open_run(setup) as run:
        assert run.store is not None
        tried = {entrant.name: entrant.options for entrant in run.store.entrants}
        tuner = Tuner(
            run.spec, run.bots, rules_in_force(run.store), tried if run.store.block_count else {}
        )
        title = f"Tuning {' '.join(map(str, setup.parameters))}"
        league = setup.as_league(title, FORMAT, blocks=setup.blocks)
        entrants = [entrant_of(number, bot) for number, bot in enumerate(run.bots)]
        run.resume(tuner, league, entrants, setup.seed, _changes(run, league))
        if tuner.done < setup.blocks:
            run.start().require_all()
            opponents = wording.listing(entry.name for entry in setup.entries[1:]) or "itself"
            conditions = f"{wording.variant(setup.game)}, {wording.clock(setup.clock)}"
            say(f"Tuning {setup.bot.name} against {opponents}: {conditions}")
            say(f"If it is stopped, continue with: {run.command}")
            run.play(tuner)
    return tuner.result()


def _changes(run: Run[Setup], wanted: League) -> Iterator[str]:
    store = run.store
    assert store is not None
    fixed = [bot for bot in store.entrants if bot.ranked and bot.name != TUNED]
    yield from changed_bots(fixed, run.bots)
    if store.league.name != wanted.name:
        yield f"--param was {store.league.name.removeprefix('Tuning ')}"
    if store.league.blocks != wanted.blocks:
        yield f"--games made {store.league.blocks:,} blocks, and now makes {wanted.blocks:,}"
