"""The flags of `arena tune`, read and checked."""

import math
from collections.abc import Sequence
from pathlib import Path
from statistics import mean

from msgspec.structs import replace

from arena.config.flags import Flags
from arena.config.league_file import MAX_BLOCKS
from arena.entrants.command_line_bots import find_bots
from arena.entrants.entries import Entry
from arena.errors import BadInputError
from arena.run.config_file import read_config
from arena.run.spec import RunSpec, spec_of
from arena.tune.confirmation import split_budget
from arena.tune.parameters import Parameter, parse_parameters, starting_value
from arena.tune.search import Values

START, TUNED, TRIAL = "start", "tuned", "trial-"  # their names in the games
PLAYERS = 2


class Setup(RunSpec, frozen=True, kw_only=True):
    """Its entries are the bot as it was given, as START, then the opponents.

    If the search begins from values that the bot was not given, the bot with those comes last.
    So a name that the bot does not know is refused before any game.
    """

    out: Path
    bot: Entry  # with all the starting values among its options
    parameters: tuple[Parameter, ...]
    start: Values
    search_blocks: int
    confirming_blocks: int
    opponents: tuple[str, ...]
    seed: int | None  # as it was typed

    @property
    def blocks(self) -> int:
        return self.search_blocks + self.confirming_blocks

    @property
    def pooled(self) -> bool:
        return bool(self.opponents)


def load_setup(
    typed: str, ranges: Sequence[str], games: int, against: Sequence[str], flags: Flags
) -> Setup:
    parameters = parse_parameters(ranges)
    spec = spec_of(read_config(flags), flags, PLAYERS)
    spec = spec.with_bots(
        [*find_bots([typed], flags.with_untracked), *find_bots(against, flags.with_untracked)]
    )
    given, opponents = spec.entries[0], [_opponent(entry) for entry in spec.entries[1:]]
    start = {parameter.name: starting_value(parameter, given.options) for parameter in parameters}
    bot = replace(given, options=given.options | start)
    games_in_a_block = mean(spec.game.players) * (2 if against else 1)
    if games > MAX_BLOCKS * games_in_a_block:
        raise BadInputError(f"--games: that is over the limit of {MAX_BLOCKS:,} blocks.")
    search_blocks, confirming_blocks = split_budget(math.ceil(games / games_in_a_block))
    warnings = filter(None, (_warning(p, start[p.name], given) for p in parameters))
    added = ", ".join(f"{name}={start[name]}" for name in start if name not in given.options)
    first_trial = [replace(bot, name=f"{bot.name} with {added}")] if added else []
    return Setup.of(
        spec.with_default_out(f"tune-{bot.name}"),
        entries=(replace(given, name=START), *opponents, *first_trial),
        warnings=(*spec.warnings, *warnings),
        bot=bot,
        parameters=parameters,
        start=start,
        search_blocks=search_blocks,
        confirming_blocks=confirming_blocks,
        opponents=tuple(entry.name for entry in opponents),
        seed=flags.seed,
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
            f'"{name}" is {start}, but only whole numbers will be tried. '
            f"For reals, write {name}={parameter.low}.0..{parameter.high}.0."
        )
    if not parameter.low <= start <= parameter.high:
        return f'"{name}" starts at {start}, outside its range.'
    return None
