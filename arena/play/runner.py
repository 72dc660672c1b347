"""One run of `arena play`: from the command's flags to a stored game."""

import secrets
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import cycle, islice
from pathlib import Path

from msgspec.structs import replace

from arena.config.flags import ConfigFile, Flags
from arena.engine import RULES_VERSION
from arena.engine.base.constants import MAX_PLAYERS
from arena.entrants.command_line_bots import find_bots, scratch_folder
from arena.entrants.entries import require_no_bot_in
from arena.entrants.packages.installation import limits_of
from arena.entrants.preparation import prepare
from arena.errors import BadInputError
from arena.play.dialogue import converse
from arena.play.game_loop import Table
from arena.protocol.jobs import BlockJob, BotSpec, Limits
from arena.protocol.records import BlockRecord, GameRecord
from arena.protocol.seeds import block_seed
from arena.store import Entrant, League, StoreWriter

FORMAT = "play"
PERSON = BotSpec("you", "person")
SEEDS = 10**6


@dataclass(frozen=True, kw_only=True)
class Request(Flags):
    bots: Sequence[str]
    seat: int
    hint: str
    seed: int | None
    out: Path | None


def run_play(request: Request, say: Callable[[str], None]) -> int | None:
    """Returns the game's number in `request.out`, if it was stored."""
    config = request.read(ConfigFile)
    if len(request.bots) >= MAX_PLAYERS:
        raise BadInputError(f"A table has room for you and {MAX_PLAYERS - 1} bots.")
    facts, clock = request.resolve(config, len(request.bots) + 1)
    players, limits = _table_size(request, facts.players), limits_of(config, request.config)
    league = League("arena play", replace(facts, players=(players,)), clock, limits.public())
    seed = secrets.randbelow(SEEDS) if request.seed is None else request.seed
    with ExitStack() as stack:
        scratch = stack.enter_context(scratch_folder())
        *rivals, adviser = _ready_bots(request, league, limits, scratch, say)
        store = stack.enter_context(StoreWriter.open(request.out)) if request.out else None
        if store is not None:
            _require_room(store, league)
        bots = list(islice(cycle(rivals), players - 1))
        bots.insert(request.seat, PERSON)
        deal, settings = block_seed(str(seed), 0), facts.settings(players)
        job = BlockJob(0, deal, settings, tuple(bots), (), clock, limits)
        say(f"To play this deal again, add --seed {seed}.")
        record = converse(stack.enter_context(Table(job, request.seat)), adviser)
        if store is None or record is None:
            return None
        return _store(store, league, job, record)


def _table_size(request: Request, sizes: Sequence[int]) -> int:
    """Of a config file's several sizes, the least that seats everyone."""
    wanted = len(request.bots) + 1
    if not (players := min((size for size in sizes if size >= wanted), default=0)):
        raise BadInputError(f"You and the bots need {wanted} seats, and the game has {max(sizes)}.")
    if request.seat >= players:
        raise BadInputError(f"--seat: this game has seats 0 to {players - 1}.")
    return players


def _ready_bots(
    request: Request, league: League, limits: Limits, scratch: Path, say: Callable[[str], None]
) -> list[BotSpec]:
    """The rivals, and then the bot that gives hints, which may be one of them."""
    typed = list(dict.fromkeys([*request.bots, request.hint]))
    found = find_bots(typed, scratch)
    for warning in (warning for bot in found for warning in bot.warnings):
        say(warning)
    entries = [bot.entry for bot in found]
    if request.out:
        require_no_bot_in(request.out, entries)
    lineup = prepare(entries, scratch, league.clock, limits, say)
    lineup.require_all()
    ready = {bot.spec.name: bot.spec for bot in lineup.ready}
    return [ready[entries[typed.index(bot)].name] for bot in [*request.bots, request.hint]]


def _require_room(store: StoreWriter, league: League) -> None:
    """A folder takes more games of the same kind, so that the same command can be run again."""
    if store.is_new:
        return
    if store.league.format != FORMAT:
        raise BadInputError(
            f"{store.folder} holds a league, a gate or a tuning run. Give another --out."
        )
    stored = (store.league.game, store.league.clock, store.rules_versions or [RULES_VERSION])
    if stored != (league.game, league.clock, [RULES_VERSION]):
        raise BadInputError(
            f"{store.folder} holds games with other settings, clocks or rules. Give another --out."
        )


def _store(store: StoreWriter, league: League, job: BlockJob, record: GameRecord) -> int:
    entrants = [] if store.is_new else list(store.entrants)
    for bot in job.bots:
        if all((bot.name, bot.version) != (old.name, old.version) for old in entrants):
            entrants.append(Entrant(len(entrants), bot.name, bot.version, options=bot.options))
    playing = {bot.name: bot.version for bot in job.bots}
    for old in entrants:
        if old.name in playing:
            status = "active" if old.version in (playing[old.name], PERSON.version) else "replaced"
            entrants[old.id] = replace(old, status=status)
    store.describe(replace(league, format=FORMAT) if store.is_new else store.league, entrants)
    store.add_block(BlockRecord(store.block_count, job.seed, (record,)))
    return store.game_count - 1
