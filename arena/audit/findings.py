"""What an audit found, and what it tested. These are also its JSON."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

Kind = Literal["copy", "bundled", "team"]


class Position(Struct, frozen=True):
    """A decision in a stored game."""

    game: int
    round: int
    seat: int


class Finding(Struct, frozen=True):
    kind: Kind
    bots: tuple[str, ...]  # the entry, then the plugin; the bot that gains, then its helper
    evidence: tuple[str, ...]  # sentences; the first says what was found
    chance: float  # that an honest field shows evidence this strong for any of its pairs
    games: tuple[int, ...] = ()  # to look at, the most telling first
    positions: tuple[Position, ...] = ()
    figures: dict[str, float] = {}  # those of the evidence, for programs


class Skipped(Struct, frozen=True):
    kinds: tuple[Kind, ...]
    reason: str  # a sentence
    no_sandbox: bool = False  # another host could have run the test


class Audit(Struct, frozen=True):
    findings: tuple[Finding, ...] = ()
    tested: tuple[str, ...] = ()  # a sentence for each test that ran: what it covered
    skipped: tuple[Skipped, ...] = ()


def joined(parts: Iterable[Audit]) -> Audit:
    whole = Audit()
    for part in parts:
        whole = Audit(
            whole.findings + part.findings, whole.tested + part.tested, whole.skipped + part.skipped
        )
    return whole
