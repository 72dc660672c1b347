"""Settings that are allowed, but probably not what was meant."""

import os
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from arena.engine import COMPILED
from arena.league.seed import Seed
from arena.league.setup import Setup
from arena.protocol.seeds import SEED_VARIABLE

SHORTEST_SAFE_SEED = 24


def about_seed(setup: Setup, seed: Seed) -> Iterator[str]:
    if not setup.from_file:
        return
    if seed.kind == "written" and setup.limits.sandbox:
        yield about_written_seed(setup.path)
    if seed.kind == "written" and SEED_VARIABLE in os.environ:
        yield f'{SEED_VARIABLE} is not used, since {setup.path} has a "seed".'
    if seed.kind != "written" and len(seed.text) < SHORTEST_SAFE_SEED:
        yield "the secret seed is short enough to guess. Use 32 random hex digits."


def about_written_seed(league_file: Path) -> str:
    return (
        f'{league_file} has a written "seed", which a bot could guess and so know the deals. '
        "Remove it to get a secret one."
    )


def about_speed(setup: Setup) -> Iterator[str]:
    if setup.from_file and not COMPILED:
        yield (
            "the engine is not compiled, so games are several times slower. Install a C compiler "
            "and Python's headers (on Debian, gcc and python3-dev), and then run `pip install .` "
            "again, without -e."
        )


def about_owners(setup: Setup) -> Iterator[str]:
    owned = Counter(entry.owner.casefold() for entry in setup.entries if entry.owner)
    most = max(owned.values(), default=0)
    owners = len(owned) + sum(not entry.owner for entry in setup.entries)
    seats = max(setup.game.players)
    too_many = setup.format.seats_all_equally and most * seats > len(setup.entries)
    if most > 1 and (owners < seats or too_many):
        yield "in this field, entries with the same owner will have to share some tables."
