"""What a gate tests and what it finds, as it is handed to the reports."""

from typing import Literal

from msgspec import Struct

from arena.gate import defaults
from arena.protocol.jobs import Clock
from arena.protocol.records import Fault
from arena.rating.sprt import SLACK
from arena.schedule.duel import Gain

Outcome = Literal["running", "passed", "failed", "undecided", "broken"]

EXIT_CODES: dict[Outcome, int] = {"passed": 0, "failed": 3, "undecided": 4, "broken": 5}


class Terms(Struct, frozen=True, kw_only=True):
    """What a gate tests, and how."""

    candidate: str
    baseline: str
    pool: tuple[str, ...] = ()
    expect: defaults.Expectation = defaults.EXPECT
    margin: float = defaults.MARGIN  # Elo
    false_pass: float = defaults.ERROR_RATE
    false_fail: float = defaults.ERROR_RATE
    max_blocks: int = defaults.MAX_BLOCKS
    max_timeouts: float = 0.0  # as a share of the candidate's games
    max_void: float = defaults.MAX_VOID  # as a share of the blocks
    slack: float = SLACK  # how far the bounds lie beyond Wald's
    seed: int = 0
    players: tuple[int, ...] = (defaults.PLAYERS,)
    expansions: tuple[str, ...] = ()
    clock: Clock = Clock()


class Incident(Struct, frozen=True):
    """A fault, and the game in which it came."""

    game: int
    block: int
    bots: tuple[str, ...]  # by seat
    fault: Fault
    last_actions: tuple[tuple[int, int, str], ...]  # round, seat and name


class Verdict(Struct, frozen=True, kw_only=True):
    """These are the keys of the gate's JSON report."""

    outcome: Outcome
    reason: str = ""  # if "broken": which bot, and how
    terms: Terms
    llr: float
    lower_bound: float
    upper_bound: float
    gain: Gain | None
    games: int
    blocks: int  # the void ones too
    ahead: int  # blocks in which the candidate scored more than the baseline
    level: int
    behind: int
    void: int
    spoiled_by: dict[str, int]  # void blocks, by the bot that faulted
    timeouts: int  # the candidate's
    incident: Incident | None  # the fault that ended the test, or else the first
    seconds: float = 0.0
    command: str = ""  # repeats the run


class Outlook(Struct, frozen=True):
    """How many blocks a gate may take."""

    left: float  # at the rate so far
    if_alike: float  # in all, if every block is level
    if_equal: float  # in all, if the bots are as strong as each other but play differently
