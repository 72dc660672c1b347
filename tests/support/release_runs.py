"""The commands behind the folders in tests/release/6259abd, and how stored folders are compared."""

import json

import pytest
from in_process import invoke
from msgspec.structs import replace

from arena.entrants.entries import entry_from_argument
from arena.entrants.preparation import identify
from arena.store import StoreWriter

UNDECIDED = 4

_SHORT = ["--config", "short.toml"]
_GATE = ["gate", "walker:salt=1", "walker", *_SHORT, "--max-blocks"]
_MATCH = ["match", "walker", "random", *_SHORT, "--games"]
_TUNE = ["tune", "walker:salt=1", "--param", "salt=0..9", "--games", 20, *_SHORT]
_PASSED = ["gate", "walker", "walker", *_SHORT, "--margin", 150]
_TUNE_UNSET = ["tune", "walker", "--param", "salt=0..8", "--games", 10, *_SHORT]

# By folder: the first run, the one that continues it, and the exit code of both.
RUNS = {
    "event": (["run", "event.toml", "--exclude-broken"], ["run", "event.toml"], 0),
    "ladder": (["run", "ladder.toml"], ["run", "ladder.toml"], 0),
    "match": ([*_MATCH, 4], [*_MATCH, 8], 0),
    "gate": ([*_GATE, 2], [*_GATE, 4], UNDECIDED),
    "passed-gate": (_PASSED, _PASSED, 0),  # a block before today's bounds would pass it
    "tune": (_TUNE, _TUNE, 0),
    "tune-unset": (_TUNE_UNSET, _TUNE_UNSET, 0),
}


def lengthen_the_event(project):
    file = project / "event.toml"
    file.write_text(file.read_text().replace("blocks = 6", "blocks = 9"))


def assert_holds(new, old):
    """Keys may be added. Floats may differ in their last digits between machines."""
    if isinstance(old, dict):
        for key in old:
            assert_holds(new[key], old[key])
    elif isinstance(old, list):
        for new_item, old_item in zip(new, old, strict=True):
            assert_holds(new_item, old_item)
    else:
        assert new == (pytest.approx(old) if isinstance(old, float) else old)


def games(folder):
    return list(map(json.loads, invoke("games", folder, "--format", "jsonl").stdout.splitlines()))


def standings(folder):
    return json.loads(invoke("leaderboard", folder, "--format", "json").stdout)


def recorded_standings(path):
    """The releases gave a bot with no game a newcomer's rating and its rank. It now has neither."""
    board = json.loads(path.read_text())
    board["bots"].sort(key=lambda bot: not bot["games"])
    for rank, bot in enumerate(board["bots"], 1):
        bot["rank"] = rank
    for bot in board["bots"] + board["unranked"]:
        if not bot["games"]:
            bot.update(rank=None, mu=None, sigma=None, score=None)
    return board


def with_todays_bundled_bots(folder):
    """As if today's versions had played there, so that the folder goes on with no --admit."""
    plugins = {"careless": "greedy", "candidate": "greedy", "baseline": "random"}
    with StoreWriter.open(folder) as store:
        entries = [
            entry_from_argument(plugins.get(old.name, old.name), options=old.options)
            for old in store.entrants
        ]
        today = zip(store.entrants, identify(entries, folder, ()).ready, strict=True)
        entrants = [replace(old, version=bot.spec.version) for old, bot in today]
        store.describe(store.league, entrants, store.stages)
    return folder
