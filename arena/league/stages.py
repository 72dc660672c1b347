"""The stages that a league is to play: whose they are, and how many blocks each has."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from fractions import Fraction

from msgspec.structs import replace

from arena.engine import RULES_VERSION
from arena.errors import BadInputError, BrokenBotError
from arena.league.owed_games import games_owed, has_games_to_make_up, taken_out_of_the_field
from arena.league.setup import Setup
from arena.run.resume import rules_in_force
from arena.schedule.formats import SAMPLED, format_named, tables
from arena.schedule.tables import spans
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


def extend(
    setup: Setup, entrants: Sequence[Entrant], store: Store, seed: str
) -> tuple[list[Stage], int]:
    """The league's stages, those to come included, and the block at which this run ends."""
    played = store.block_count
    stage = stage_for(setup, entrants, played)
    stage = replace(stage, rules=rules_in_force(store), without=taken_out_of_the_field(store))
    stages = [old for old in store.stages if old.first_block < played]
    end, missed = played, {} if setup.ladder else missed_by(store, stage.field)
    if stages and _is_alike(replace(stages[-1], late=(), owed=(), blocks=0), stage):
        end = max(end, stages[-1].first_block + stages[-1].blocks)  # it may be unfinished
        missed = {bot: amount for bot, amount in missed.items() if bot not in stages[-1].late}
    if end == played and any(owed := games_owed(store, stage.field, stage.without, played)):
        stages.append(_make_up(replace(stage, owed=owed), seed, store))
        end += stages[-1].blocks
    if setup.ladder:
        _continue_with(stages, replace(stage, first_block=end))
        if stages[-1].first_block < played < store.league.blocks:  # the last run was cut short
            return stages, store.league.blocks
        return stages, end + whole_passes(setup, stage, setup.blocks)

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
    if setup.ladder or missed_by(store, field) or has_games_to_make_up(store):
        return False
    return _has_its_blocks(setup, store)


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
    """Blocks for catching up and making up come on top of the league's `blocks`."""
    first = stages[-1].first_block
    before = sum(len(blocks) for stage, blocks in spans(stages, first) if not stage.blocks)
    return first + whole_passes(setup, stages[-1], setup.blocks - before)


def _has_its_blocks(setup: Setup, store: Store) -> bool:
    regular = [span for span in spans(store.stages, store.block_count) if not span[0].blocks]
    if not regular:
        return False
    last, blocks = regular[-1]
    return blocks.stop >= _end_of_last(setup, store.stages[: store.stages.index(last) + 1])


def missed_by(store: Store, field: Sequence[int]) -> dict[int, Fraction]:
    """What those of `field` have yet to make up: in passes, or else in blocks for each."""
    missed: dict[int, Fraction] = defaultdict(Fraction)
    for stage, blocks in spans(store.stages, store.block_count):
        for bot in set(field).difference(stage.field):
            missed[bot] += len(blocks) * _worth_of_a_block(stage) if _adds(stage, store) else 0
        for bot in stage.late:
            missed[bot] *= 1 - Fraction(len(blocks), stage.blocks)
    return {bot: missed[bot] for bot in field if missed[bot]}


def _adds(stage: Stage, store: Store) -> bool:
    """Whether it gave its field more than they had. Games that are made up only replace others."""
    in_passes = format_named(stage.format).pass_length is not None
    replaces = bool(stage.owed) and not in_passes and store.taken_out >= set(stage.without)
    return not (stage.late or replaces)


def _worth_of_a_block(stage: Stage) -> Fraction:
    if pass_length := format_named(stage.format).pass_length:
        return Fraction(1, pass_length(stage))
    seated = sum(min(size, len(stage.field)) for size in stage.sizes)
    return Fraction(seated, len(stage.sizes) * len(stage.field))


def _make_up(stage: Stage, seed: str, store: Store) -> Stage:
    """It lasts until nobody is owed a game, and then to the end of a pass."""
    owed, blocks = Counter(dict(zip(stage.field, stage.owed, strict=True))), 0
    drawn = tables(stage, seed, store, stage.first_block)
    while +owed:
        table = next(drawn) or ()
        owed.subtract(dict.fromkeys(table, len(table)))
        blocks += 1
    pass_length = format_named(stage.format).pass_length
    length = pass_length(stage) if pass_length else 1
    return replace(stage, blocks=math.ceil(blocks / length) * length)


def _catch_up(stage: Stage, missed: Fraction) -> Stage:
    if pass_length := format_named(stage.format).pass_length:
        return replace(stage, blocks=math.ceil(missed * pass_length(stage)))
    all_sit_together = len(stage.field) <= min(stage.sizes)
    return replace(stage, blocks=math.ceil(missed) * (1 if all_sit_together else len(stage.late)))
