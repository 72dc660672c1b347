"""A match: a league whose bots and settings come from the command line."""

import contextlib
import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from arena.config.flags import ConfigFile, Flags
from arena.config.league_file import MAX_BLOCKS, LeagueFile, ScheduleTable
from arena.entrants.command_line_bots import find_bots, scratch_folder
from arena.entrants.names import file_name
from arena.errors import BadInputError
from arena.league.setup import Setup, league_setup, usual_seats
from arena.schedule.formats import SAMPLED
from arena.store.folders import results_folder


@dataclass(frozen=True, kw_only=True)
class Request(Flags):
    bots: Sequence[str]
    games: int
    seed: int
    keep_logs: bool
    out: Path | None


@contextlib.contextmanager
def load_match(request: Request, say: Callable[[str], None]) -> Iterator[Setup]:
    """Its bots at git revisions last until the `with` block ends."""
    if len(request.bots) < 2:
        raise BadInputError("A match needs at least two bots. Add another, such as greedy.")
    config = request.read(ConfigFile)
    game, _ = request.resolve(config, usual_seats(len(request.bots)))
    with scratch_folder() as scratch:
        bots = find_bots(request.bots, scratch)
        for warning in (warning for bot in bots for warning in bot.warnings):
            say(warning)
        entries = [bot.entry for bot in bots]
        file = LeagueFile(
            bots=[],
            name=" vs ".join(entry.name for entry in entries),
            seed=request.seed,
            keep_logs=request.keep_logs,
            game=config.game,
            # Unlike a round-robin, it can stop after any block.
            schedule=ScheduleTable(SAMPLED.name, _blocks(request.games, game.players)),
            clock=config.clock,
            limits=config.limits,
            packages=config.packages,
        )
        folder = file_name("-vs-".join(entry.name for entry in entries[:3]).replace(":", "-"))
        with results_folder(request.out, folder) as out:
            setup = league_setup(file, entries, request.config or Path("The command"), out)
            yield replace(setup, from_file=False)


def _blocks(games: int, sizes: Sequence[int]) -> int:
    """A block has a game for each seat, and the table sizes take turns."""
    turns, rest = divmod(games, sum(sizes))
    more = sum(played < rest for played in itertools.accumulate(sizes, initial=0))
    if (blocks := turns * len(sizes) + more) > MAX_BLOCKS:
        raise BadInputError(f"--games: that is over the limit of {MAX_BLOCKS:,} blocks.")
    return blocks
