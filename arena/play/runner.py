"""One run of `arena play`: from the command's flags to a stored game."""

import secrets
from collections.abc import Sequence
from itertools import cycle, islice

from msgspec.structs import replace

from arena.config.flags import Flags
from arena.engine.base.constants import MAX_PLAYERS
from arena.entrants.command_line_bots import find_bots, plugin_bot
from arena.errors import BadInputError
from arena.play.dialogue import converse
from arena.play.table import PersonsTable
from arena.protocol.jobs import BlockJob, BotSpec
from arena.protocol.records import BlockRecord, GameRecord
from arena.protocol.seeds import block_seed
from arena.run.config_file import read_config
from arena.run.pipeline import open_run
from arena.run.resume import require_same, rules_in_force
from arena.run.spec import spec_of
from arena.store import Entrant, League, StoreWriter
from arena.terminal.messages import say

FORMAT = "play"
PERSON = BotSpec("you", "person")
ADVISER = "planner"
SEEDS = 10**6


def run_play(typed: Sequence[str], seat: int, hint: str | None, flags: Flags) -> int | None:
    """Returns the game's number in `flags.out`, if it was stored."""
    if len(typed) >= MAX_PLAYERS:
        raise BadInputError(f"A table has room for you and {MAX_PLAYERS - 1} bots.")
    spec = spec_of(read_config(flags), flags, len(typed) + 1)
    players = _table_size(len(typed) + 1, seat, spec.game.players)
    distinct = list(dict.fromkeys([*typed, hint]))  # the adviser may be one of the rivals
    found = find_bots([bot for bot in distinct if bot is not None], flags.with_untracked)
    spec = replace(spec, game=replace(spec.game, players=(players,)))
    spec = spec.with_bots([*found, plugin_bot(ADVISER)] if hint is None else found)
    if any(entry.name == PERSON.name for entry in spec.entries):
        raise BadInputError(f'"{PERSON.name}" is the name of your own seat. Rename that bot.')
    league = spec.as_league("arena play", FORMAT)
    seed = secrets.randbelow(SEEDS) if flags.seed is None else flags.seed
    with open_run(spec, continues=False) as run:
        if run.store is not None:
            require_same(run.store, spec, league, seed=None)
        run.start()
        ready = dict(zip(distinct, run.bots, strict=True))
        bots = [ready[bot] for bot in islice(cycle(typed), players - 1)]
        bots.insert(seat, PERSON)
        deal, settings = block_seed(str(seed), 0), spec.game.settings(players)
        rules = rules_in_force(run.store)
        job = BlockJob(0, deal, settings, tuple(bots), (), spec.clock, run.spec.limits, rules)
        say(f"To play this deal again, add --seed {seed}.")
        with PersonsTable(job, seat) as table:
            record = converse(table, ready[hint])
        return _store(run.store, league, job, record) if run.store and record else None


def _table_size(wanted: int, seat: int, sizes: Sequence[int]) -> int:
    """Of a config file's several sizes, the least that seats everyone."""
    if not (players := min((size for size in sizes if size >= wanted), default=0)):
        raise BadInputError(f"You and the bots need {wanted} seats, and the game has {max(sizes)}.")
    if seat >= players:
        raise BadInputError(f"--seat: this game has seats 0 to {players - 1}.")
    return players


def _store(store: StoreWriter, league: League, job: BlockJob, record: GameRecord) -> int:
    entrants = list(store.entrants) if store.block_count else []
    for bot in job.bots:
        if all((bot.name, bot.version) != (old.name, old.version) for old in entrants):
            entrants.append(Entrant.of(len(entrants), bot))
    playing = {bot.name: bot.version for bot in job.bots}
    for old in entrants:
        if old.name in playing:
            status = "active" if old.version in (playing[old.name], PERSON.version) else "replaced"
            entrants[old.id] = replace(old, status=status)
    store.describe(store.league if store.block_count else league, entrants)
    store.add_block(BlockRecord(store.block_count, job.seed, (record,)))
    return store.game_count - 1
