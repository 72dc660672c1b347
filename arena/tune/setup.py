"""The flags of `arena tune`, read and checked."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import mean

from msgspec.structs import replace

from arena.config.flags import ConfigFile, Flags
from arena.config.league_file import MAX_BLOCKS
from arena.entrants.command_line_bots import find_bots
from arena.entrants.entries import Entry
from arena.entrants.packages.installation import limits_of
from arena.errors import BadInputError
from arena.protocol.jobs import Clock, Limits
from arena.store import GameFacts
from arena.tune.confirmation import split_budget
from arena.tune.parameters import Parameter, parse_parameters, starting_value
from arena.tune.search import Values

START, TUNED, TRIAL = "start", "tuned", "trial-"  # their names in the games
PLAYERS = 2


@dataclass(frozen=True, kw_only=True)
class Request(Flags):
    """What the command line asked for."""

    bot: str
    parameters: Sequence[str]
    games: int
    against: Sequence[str] = ()
    seed: int = 0
    out: Path | None = None


@dataclass(frozen=True)
class Setup:
    bot: Entry  # with all the starting values among its options
    opponents: tuple[Entry, ...]
    parameters: tuple[Parameter, ...]
    start: Values
    search_blocks: int
    confirming_blocks: int
    seed: str
    game: GameFacts
    clock: Clock
    limits: Limits
    warnings: tuple[str, ...]

    @property
    def blocks(self) -> int:
        return self.search_blocks + self.confirming_blocks

    @property
    def pooled(self) -> bool:
        return bool(self.opponents)


def load_setup(request: Request, scratch: Path) -> Setup:
    """Bots at a git revision are copied to `scratch`."""
    parameters = parse_parameters(request.parameters)
    file = request.read(ConfigFile)
    game, clock = request.resolve(file, PLAYERS)
    (named,), opponents = find_bots([request.bot], scratch), find_bots(request.against, scratch)
    bot = named.entry
    start = {parameter.name: starting_value(parameter, bot.options) for parameter in parameters}
    games_in_a_block = mean(game.players) * (2 if request.against else 1)
    if request.games > MAX_BLOCKS * games_in_a_block:
        raise BadInputError(f"--games: that is over the limit of {MAX_BLOCKS:,} blocks.")
    search_blocks, confirming_blocks = split_budget(math.ceil(request.games / games_in_a_block))
    return Setup(
        bot=replace(bot, options=bot.options | start),
        opponents=tuple(_opponent(found.entry) for found in opponents),
        parameters=parameters,
        start=start,
        search_blocks=search_blocks,
        confirming_blocks=confirming_blocks,
        seed=str(request.seed),
        game=game,
        clock=clock,
        limits=limits_of(file, request.config),
        warnings=(
            *(warning for found in (named, *opponents) for warning in found.warnings),
            *filter(None, (_warning(p, start[p.name], bot) for p in parameters)),
        ),
    )


def _opponent(entry: Entry) -> Entry:
    is_taken = entry.name in (START, TUNED) or entry.name.startswith(TRIAL)
    return replace(entry, name=f"opponent-{entry.name}") if is_taken else entry


def _warning(parameter: Parameter, start: float, bot: Entry) -> str | None:
    name = parameter.name
    if name not in bot.options:
        return (
            f'"{name}" is not among the options given to {bot.name}, so it starts from the middle, '
            f"{start}. To start from another value, write {bot.name}:{name}=VALUE."
        )
    if parameter.is_whole and isinstance(start, float):
        return (
            f'Warning: "{name}" is {start}, but only whole numbers will be tried. '
            f"For reals, write {name}={parameter.low}.0..{parameter.high}.0."
        )
    if not parameter.low <= start <= parameter.high:
        return f'Warning: "{name}" starts at {start}, outside its range.'
    return None
