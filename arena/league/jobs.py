"""A league's schedule as a stream of jobs."""

import secrets
from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from arena.league.setup import Setup
from arena.league.stages import stage_for, whole_passes
from arena.protocol.jobs import BlockJob, BotSpec
from arena.schedule.formats import tables
from arena.schedule.seating import make_job
from arena.schedule.tables import Table, spans
from arena.store import Entrant, Result, Stage, Store


def league_jobs(
    setup: Setup, seed: str, specs: Mapping[int, BotSpec], store: Store
) -> Iterator[BlockJob | None]:
    """The blocks that are planned and not stored. None asks for another to be stored first."""
    block = store.block_count
    for stage, blocks in spans(store.stages, store.league.blocks):
        if block >= blocks.stop:
            continue
        while store.block_count < stage.first_block:  # its schedule may rest on all before it
            yield None
        upcoming = tables(stage, seed, store, block)
        while block < blocks.stop:
            if (table := next(upcoming)) is None:
                yield None
            else:
                yield replace(_job(setup, seed, block, table, specs), rules=stage.rules)
                block += 1


def planned_blocks(setup: Setup) -> int:
    """The blocks that a first run would play."""
    stage = _first_stage(setup, [entry.name for entry in setup.entries])
    return whole_passes(setup, stage, setup.blocks)


def trial_jobs(setup: Setup, specs: Sequence[BotSpec]) -> Iterator[BlockJob]:
    """Blocks like the league's, without end, under a seed that is thrown away."""
    stage = _first_stage(setup, [spec.name for spec in specs])
    if stand_in := setup.format.without_results:
        stage = replace(stage, format=stand_in.name)
    seed, by_number = secrets.token_hex(16), dict(enumerate(specs))
    for block, table in enumerate(tables(stage, seed, _NoGames(), 0)):
        assert table is not None
        yield _job(setup, seed, block, table, by_number)


def _job(
    setup: Setup, seed: str, block: int, table: Table, specs: Mapping[int, BotSpec]
) -> BlockJob:
    bots = [specs[entrant] for entrant in table]
    return make_job(block, seed, bots, setup.game.settings(len(bots)), setup.clock, setup.limits)


def _first_stage(setup: Setup, names: Sequence[str]) -> Stage:
    owners = {entry.name: entry.owner for entry in setup.entries}
    entrants = [Entrant(number, name, "", owners[name]) for number, name in enumerate(names)]
    return stage_for(setup, entrants, first_block=0)


class _NoGames:
    block_count = 0

    def stored_blocks(self, start: int = 0) -> Iterator[list[Result]]:
        return iter(())
