"""A gate's flags and config file, read and checked, with the defaults filled in."""

import shlex
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from arena.config.flags import Flags
from arena.entrants.command_line_bots import NamedBot, find_bots
from arena.entrants.confinement import check_confinable
from arena.entrants.entries import Entry, Refused, entries_from_tables
from arena.entrants.names import normalise
from arena.entrants.packages.installation import limits_of
from arena.errors import BadInputError, BrokenBotError
from arena.gate import defaults
from arena.gate.config import GateFile, SideTable
from arena.gate.verdict import Terms
from arena.protocol.jobs import Clock, Limits
from arena.store import GameFacts

CANDIDATE, BASELINE = "candidate", "baseline"  # their names in the games
MAX_MARGIN = 800


@dataclass(frozen=True, kw_only=True)
class Request(Flags):
    """What the command line asked for."""

    candidate: str
    baseline: str
    expect: defaults.Expectation = defaults.EXPECT
    margin: float = defaults.MARGIN
    seed: int = defaults.SEED
    max_blocks: int = defaults.MAX_BLOCKS
    max_timeouts: str | None = None
    out: Path | None = None
    keep_logs: bool = False


@dataclass(frozen=True)
class Gate:
    terms: Terms
    game: GameFacts
    limits: Limits
    entries: tuple[Entry, ...]  # the candidate, the baseline, then the pool
    aliases: dict[str, tuple[str, ...]]  # what else the candidate and the baseline are called
    warnings: tuple[str, ...]
    command: str
    out: Path | None
    strays: tuple[Refused, ...] = ()


def load_gate(request: Request, scratch: Path) -> Gate:
    """Bots at a git revision are copied to `scratch`."""
    if request.keep_logs and request.out is None:
        raise BadInputError("--keep-logs needs --out, the folder to keep them in.")
    file = request.read(GateFile)
    game, clock = request.resolve(file, defaults.PLAYERS)
    pool, strays = _pool(request, file)
    terms = _terms(request, file, game, clock, pool)
    candidate, baseline = find_bots([request.candidate, request.baseline], scratch)
    return Gate(
        terms=terms,
        game=game,
        limits=replace(limits_of(file, request.config), keep_logs=request.keep_logs),
        entries=(
            _in_role(candidate, CANDIDATE, file.candidate),
            _in_role(baseline, BASELINE, file.baseline),
            *pool,
        ),
        aliases={CANDIDATE: _aliases(candidate), BASELINE: _aliases(baseline)},
        warnings=candidate.warnings + baseline.warnings,
        command=_command(request, candidate.pinned, baseline.pinned),
        out=request.out,
        strays=tuple(strays),
    )


def _aliases(bot: NamedBot) -> tuple[str, ...]:
    return tuple(dict.fromkeys([bot.entry.name, normalise(bot.typed)]))


def _in_role(bot: NamedBot, role: str, table: SideTable) -> Entry:
    return replace(bot.entry, name=role, options=bot.entry.options | table.options | bot.options)


def _pool(request: Request, file: GateFile) -> tuple[list[Entry], list[Refused]]:
    """Its bots, and what else its patterns matched."""
    if request.config is None:
        return [], []
    pool, strays = [], []
    for entry in entries_from_tables(file.bots, request.config):
        if isinstance(entry, Refused) and entry.stray:
            strays.append(entry)
            continue
        if isinstance(entry, Refused):
            raise BrokenBotError(f'The pool\'s "{entry.name}" is refused: {entry.reason}')
        if entry.name in (CANDIDATE, BASELINE):
            raise BadInputError(f'{request.config}: no bot of the pool may be "{entry.name}".')
        pool.append(entry)
    if file.limits.sandbox:
        check_confinable(pool, request.config, request.out)
    return pool, strays


def _terms(
    request: Request, file: GateFile, game: GameFacts, clock: Clock, pool: list[Entry]
) -> Terms:
    if not 0 < request.margin <= MAX_MARGIN:
        raise BadInputError(f"--margin: give a number of Elo above 0, and up to {MAX_MARGIN}.")
    return Terms(
        candidate=request.candidate,
        baseline=request.baseline,
        pool=tuple(entry.name for entry in pool),
        expect=request.expect,
        margin=float(request.margin),
        false_pass=file.test.false_pass,
        false_fail=file.test.false_fail,
        max_blocks=request.max_blocks,
        max_timeouts=_share(request.max_timeouts or "0"),
        max_void=file.test.max_void,
        seed=request.seed,
        players=game.players,
        expansions=game.expansions,
        clock=clock,
    )


def _share(written: str) -> float:
    number = written.strip().removesuffix("%")
    try:
        share = float(number) / (100 if number != written.strip() else 1)
    except ValueError:
        share = -1
    if not 0 <= share < 1:
        raise BadInputError(
            f'--max-timeouts: "{written}" is not a share below 100%. Write it like 2% or 0.02.'
        )
    return share


def _command(request: Request, candidate: str, baseline: str) -> str:
    words = ["arena", "gate", candidate, baseline]
    plain = Request(candidate=candidate, baseline=baseline)
    for name in ("expect", "margin", "max_blocks", "max_timeouts"):
        if (value := getattr(request, name)) != getattr(plain, name):
            words += [f"--{name.replace('_', '-')}", str(value).removesuffix(".0")]
    return shlex.join([*words, *request.words(), "--seed", str(request.seed)])
