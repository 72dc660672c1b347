"""The bundled bots and the starters, which an audit asks beside the entries."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from msgspec.structs import replace

from arena.entrants.command_line_bots import plugin_bot
from arena.entrants.entries import Entry, entry_from_argument
from arena.entrants.work_folders import remove, scratch_folder
from arena.kit.scaffold import write_starter
from arena.process.sandbox import bundled_bots
from arena.protocol.jobs import Clock, Limits
from arena.run.pipeline import Run, open_run
from arena.run.spec import RunSpec

PLUGINS = ("random", "greedy", "planner", "planner:depth=2", "mcts", "expert")
STARTERS = ("starter", "search-starter")
TIMED = ("planner", "mcts", "expert", "search-starter", "search-starter:compiled")

is_bundled = bundled_bots.includes


def family(yardstick: str) -> str:
    """The name that a finding gives it."""
    return yardstick.partition(":")[0]


@contextmanager
def open_yardsticks(like: RunSpec) -> Iterator[Run[RunSpec]]:
    """They are the arena's own, so they need no confinement, and none of the league's packages."""
    folder = scratch_folder()
    try:
        entries = [replace(plugin_bot(plugin).entry, name=plugin) for plugin in PLUGINS]
        # A starter's strategy is the same in every language, but a compiled one searches deeper.
        entries += [_starter(name, "python", folder) for name in STARTERS]
        if any(entry.build for entry in like.entries):
            entries.append(_starter("search-starter:compiled", "cpp", folder))
        clock = Clock(like.clock.move_ms, kind="cpu", speed=like.clock.speed)
        spec = RunSpec(game=like.game, clock=clock, limits=Limits(), jobs=like.jobs)
        with open_run(spec.with_bots(entries), stores=False) as run:
            run.build()
            yield run
    finally:
        remove(folder)


def _starter(name: str, language: str, parent: Path) -> Entry:
    folder = parent / language / family(name)
    write_starter(folder, language, search=family(name) == "search-starter")
    return replace(entry_from_argument(str(folder)), name=name)
