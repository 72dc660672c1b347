"""Remembers, beside a league file, the hash that was committed to and the folder that has its seed.

Without that, a run in any other folder would make a new seed, and the published hash would fail.
"""

import contextlib
import os
import shlex
from pathlib import Path

from msgspec import Struct

from arena.league.seed import SEED_FILE, Seed
from arena.league.setup import Setup
from arena.protocol.seeds import SEED_VARIABLE
from arena.store.files import write_atomically
from arena.terminal.messages import confirm


class Commitment(Struct, frozen=True):
    hash: str
    folder: Path

    @property
    def cure(self) -> str:
        if (self.folder / SEED_FILE).exists():
            return f"To keep to it, use --out {shlex.quote(str(self.folder))}, with no other seed."
        return f"To keep to it, put its seed in {SEED_VARIABLE}."


def confirm_seed(setup: Setup, seed: Seed) -> None:
    """Before a league's first game, which binds it to its seed."""
    if seed.commitment in setup.earlier_commitments:
        confirm(
            f"{setup.path} would get its qualifier's seed, and so deals that its bots have "
            f"already played. Change or unset {SEED_VARIABLE}, or remove {setup.out / SEED_FILE}.",
            setup.yes,
        )
    made = recall(setup.path) if setup.from_file else None
    if made and made.hash != seed.commitment:
        confirm(
            f"{setup.path} already has a secret seed, with the hash {made.hash}. The league in "
            f"{setup.out} would get another, so if that hash is published, the league could never "
            f"be verified against it. {made.cure}",
            setup.yes,
        )


def remember(league_file: Path, commitment: Commitment) -> None:
    text = os.fsencode(f"{commitment.hash} {os.path.realpath(commitment.folder)}\n")
    with contextlib.suppress(OSError):
        write_atomically(_note(league_file), text)


def recall(league_file: Path) -> Commitment | None:
    try:
        hashed, _, folder = os.fsdecode(_note(league_file).read_bytes()).partition(" ")
    except OSError:
        return None
    return Commitment(hashed, Path(folder.removesuffix("\n")))


def _note(league_file: Path) -> Path:
    return league_file.with_name(f".{league_file.name}.commitment")
