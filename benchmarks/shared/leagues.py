"""League files for `arena run`, and the bots to enter in them."""

import json
import sys
from pathlib import Path

from arena.store import Store
from benchmarks.shared.commands import arena

TRIVIAL_BOT = Path(__file__).with_name("trivial_bot")
BOARDS = {"base": [], "bazaar": ["mocha", "letters"]}
NO_HURRY = {"move": "60s", "startup": "60s"}  # a clock that no loaded machine overruns


def toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key} = {toml(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(toml, value)) + "]"
    return json.dumps(str(value) if isinstance(value, Path) else value)


def write_toml(file, **keys):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text("".join(f"{key} = {toml(value)}\n" for key, value in keys.items()))
    return file


def league_file(folder, bots, **keys):
    """Its results go to `folder / "out"`."""
    return write_toml(folder / "league.toml", **{"seed": 1, "out": "out", "bots": bots} | keys)


def play_league(folder, bots, jobs, **keys):
    """Returns the results folder."""
    arena("run", league_file(folder, bots, **keys), "--jobs", jobs)
    return folder / "out"


def trivial(name, **options):
    return {"name": name, "path": TRIVIAL_BOT, "options": options}


def faultless_results(results):
    with Store.open(results) as store:
        games = list(store.results())
    if faults := [fault for game in games for fault in game.faults]:
        sys.exit(f"A bot faulted, so the figures would be wrong: {faults[0]}")
    return games


def requests_in(results):
    return sum(seat.decisions for game in faultless_results(results) for seat in game.seats)
