"""The stages that a league is to play: whose they are, and how many blocks each has."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction

from msgspec.structs import replace

from arena.engine import RULES_VERSION
from arena.errors import BadInputError, BrokenBotError
from arena.league.setup import Setup
from arena.run.resume import rules_in_force
from arena.schedule.formats import SAMPLED, format_named
from arena.store import Entrant, Stage, Store

MAX_ROUNDING = 10
MAX_PASS = 1_000_000


def stage_for(setup: Setup, entrants: Sequence[Entrant], first_block: int) -> Stage:
    field = [entrant for entrant in entrants if entrant.ranked]
    field.sort(key=lambda entrant: entrant.name != setup.challenger)
    if len(field) < 2:
        raise BrokenBotError(f"{setup.path}: fewer than two bots are left to play.")
    if setup.challenger not in (None, field[0].name):
        raise BrokenBotError(f'The challenger "{setup.challenger}" is out of the gauntlet.')
    return Stage(
        first_block,
        RULES_VERSION,
        setup.format.name,
        setup.game.players,
        tuple(entrant.id for entrant in field),
        tuple(entrant.owner for entrant in field),
    )


def extend(setup: Setup, entrants: Sequence[Entrant], store: Store) -> tuple[list[Stage], int]:
    """The league's stages, those to come included, and the block at which this run ends."""
    played = store.block_count
    stage = replace(stage_for(setup, entrants, played), rules=rules_in_force(store))
    stages = [old for old in store.stages if old.first_block < played]
    if setup.ladder:
        _continue_with(stages, stage)
        if stages[-1].first_block < played < store.league.blocks:  # the last run was cut short
            return stages, store.league.blocks
        return stages, played + whole_passes(setup, stage, setup.blocks)

    end, missed = played, missed_by(store, stage.field)
    if stages and _is_alike(replace(stages[-1], late=(), blocks=0), stage):
        end = max(end, stages[-1].first_block + stages[-1].blocks)  # an unfinished catch-up
        missed = {bot: amount for bot, amount in missed.items() if bot not in stages[-1].late}
    for amount in sorted(set(missed.values())):
        late = tuple(bot for bot in missed if missed[bot] == amount)
        stages.append(_catch_up(replace(stage, first_block=end, late=late), amount))
        end += stages[-1].blocks
    if not _has_its_blocks(setup, store):
        _continue_with(stages, replace(stage, first_block=end))
        end = _end_of_last(setup, stages)
    return stages, end


def is_finished(setup: Setup, store: Store) -> bool:
    """Whether all that is asked for has been played, and no entrant is behind."""
    field = [entrant.id for entrant in store.entrants if entrant.ranked]
    return not setup.ladder and _has_its_blocks(setup, store) and not missed_by(store, field)


def spans(stages: Sequence[Stage], end: int) -> Iterator[tuple[Stage, range]]:
    """Each stage that begins before block `end`, with its blocks up to there."""
    begun = [stage for stage in stages if stage.first_block < end]
    stops = [stage.first_block for stage in begun[1:]] + [end]
    for stage, stop in zip(begun, stops, strict=False):
        yield stage, range(stage.first_block, stop)


def whole_passes(setup: Setup, stage: Stage, blocks: int) -> int:
    """Round-robin and gauntlet stop only where everyone has had the same tables."""
    pass_length = format_named(stage.format).pass_length
    if pass_length is None:
        return max(blocks, 0)
    length = pass_length(stage)
    if length > min(MAX_ROUNDING * setup.blocks, MAX_PASS):
        raise BadInputError(
            f"{setup.path}: one pass of this {stage.format} has {length:,} tables, and "
            f'"blocks" in [schedule] asks for {setup.blocks:,}. Use format = "{SAMPLED.name}"'
            + (f", or set blocks = {length}." if length <= MAX_PASS else ".")
        )
    return max(1, -(-blocks // length)) * length


def _is_alike(one: Stage, other: Stage) -> bool:
    return replace(one, first_block=other.first_block) == other


def _continue_with(stages: list[Stage], stage: Stage) -> None:
    if not stages or not _is_alike(stages[-1], stage):
        stages.append(stage)


def _end_of_last(setup: Setup, stages: Sequence[Stage]) -> int:
    """Blocks for catching up come on top of the league's `blocks`."""
    first = stages[-1].first_block
    before = sum(len(blocks) for stage, blocks in spans(stages, first) if not stage.late)
    return first + whole_passes(setup, stages[-1], setup.blocks - before)


def _has_its_blocks(setup: Setup, store: Store) -> bool:
    regular = [span for span in spans(store.stages, store.block_count) if not span[0].late]
    if not regular:
        return False
    last, blocks = regular[-1]
    return blocks.stop >= _end_of_last(setup, store.stages[: store.stages.index(last) + 1])


def missed_by(store: Store, field: Sequence[int]) -> dict[int, Fraction]:
    """What those of `field` have yet to make up: in passes, or else in blocks for each."""
    missed: dict[int, Fraction] = defaultdict(Fraction)
    for stage, blocks in spans(store.stages, store.block_count):
        for bot in set(field).difference(stage.field):
            missed[bot] += 0 if stage.late else len(blocks) * _worth_of_a_block(stage)
        for bot in stage.late:
            missed[bot] *= 1 - Fraction(len(blocks), stage.blocks)
    return {bot: missed[bot] for bot in field if missed[bot]}


def _worth_of_a_block(stage: Stage) -> Fraction:
    if pass_length := format_named(stage.format).pass_length:
        return Fraction(1, pass_length(stage))
    seated = sum(min(size, len(stage.field)) for size in stage.sizes)
    return Fraction(seated, len(stage.sizes) * len(stage.field))


def _catch_up(stage: Stage, missed: Fraction) -> Stage:
    if pass_length := format_named(stage.format).pass_length:
        return replace(stage, blocks=math.ceil(missed * pass_length(stage)))
    all_sit_together = len(stage.field) <= min(stage.sizes)
    return replace(stage, blocks=math.ceil(missed) * (1 if all_sit_together else len(stage.late)))
