"""What an entry's author or the organiser should hear, though it keeps nobody from playing."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from pathlib import PurePath

from arena.entrants.entries import Entry
from arena.entrants.hand_ins.files import is_bot_file
from arena.entrants.litter import is_litter
from arena.entrants.names import normalise
from arena.entrants.versioning import Code
from arena.store import DATABASE
from arena.terminal.wording import some


def notes_on(entry: Entry, code: Code) -> tuple[str, ...]:
    """Where weights may lie is named at once, since the bot might play on without them."""
    for folder in (code.root / name for name in ("results", ".cache") if name in code.left_out):
        if not (folder / DATABASE).exists() and not any(folder.glob(f"*/{DATABASE}")):
            return (*entry.mends, *omissions(entry, code))
    return entry.mends


def omissions(entry: Entry, code: Code) -> Iterator[str]:
    if entry.snapshot and code.left_out:
        names = [name + "/" * (code.root / name).is_dir() for name in code.left_out]
        yield normalise(
            f"Its snapshot leaves out {some(names)}. Keep what the bot needs elsewhere."
        )


def fingerprint(hashes: Mapping[str, str]) -> str:
    """Of the contents alone, and without the bot.toml, which a copy would change first."""
    contents = sorted(
        hashed
        for name, hashed in hashes.items()
        if not is_bot_file(name) and not any(map(is_litter, PurePath(name).parts))
    )
    return hashlib.sha256(ascii(contents).encode()).hexdigest() if contents else ""


def same_code(fingerprints: Iterable[tuple[Entry, str]]) -> list[list[str]]:
    """One folder that the organiser enters twice is no copy."""
    groups: defaultdict[str, list[Entry]] = defaultdict(list)
    for entry, mark in fingerprints:
        if entry.source and mark:
            groups[mark].append(entry)
    return [
        [entry.name for entry in group]
        for group in groups.values()
        if len({entry.source for entry in group}) > 1
    ]
