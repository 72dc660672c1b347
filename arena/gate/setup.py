"""A gate's flags and config file, read and checked, with the defaults filled in."""

import shlex
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from arena.config.flags import Flags
from arena.entrants.command_line_bots import NamedBot, find_bots
from arena.entrants.entries import Entry, Refused, entries_from_tables
from arena.entrants.names import normalise
from arena.errors import BadInputError, BrokenBotError
from arena.gate import defaults
from arena.gate.config import GateFile, SideTable
from arena.gate.verdict import Terms
from arena.run.config_file import read_config
from arena.run.spec import RunSpec, spec_of

CANDIDATE, BASELINE = "candidate", "baseline"  # their names in the games
MAX_MARGIN = 800


@dataclass(frozen=True)
class Request:
    """What the command line asked for, beside the shared flags."""

    candidate: str
    baseline: str
    expect: defaults.Expectation = defaults.EXPECT
    margin: float = defaults.MARGIN
    max_blocks: int = defaults.MAX_BLOCKS
    max_timeouts: str | None = None


class Gate(RunSpec, frozen=True, kw_only=True):
    """Its entries are the candidate, the baseline, then the pool."""

    terms: Terms  # but for the seed and the slack, which wait for the versions and the folder
    seed: int | None  # as it was typed
    aliases: dict[str, tuple[str, ...]]  # what else the candidate and the baseline are called
    command: str  # without the seed


def load_gate(request: Request, flags: Flags) -> Gate:
    if flags.keep_logs and flags.out is None:
        raise BadInputError("--keep-logs needs --out, the folder to keep them in.")
    config = read_config(flags, GateFile)
    file = config if isinstance(config, GateFile) else GateFile()  # a league's bots are no pool
    spec = spec_of(config, flags, defaults.PLAYERS).with_bots(_pool(file, flags.config))
    terms = _terms(request, file, spec)
    candidate, baseline = find_bots([request.candidate, request.baseline], flags.with_untracked)
    sides = [
        _in_role(candidate, CANDIDATE, file.candidate),
        _in_role(baseline, BASELINE, file.baseline),
    ]
    return Gate.of(
        spec.with_bots([*sides, *spec.entries, *spec.strays]),
        terms=terms,
        seed=flags.seed,
        aliases={CANDIDATE: _aliases(candidate), BASELINE: _aliases(baseline)},
        command=_command(request, candidate.pinned, baseline.pinned, flags),
    )


def _aliases(bot: NamedBot) -> tuple[str, ...]:
    return tuple(dict.fromkeys([bot.entry.name, normalise(bot.typed)]))


def _in_role(bot: NamedBot, role: str, table: SideTable) -> Entry:
    return replace(bot.entry, name=role, options=bot.entry.options | table.options | bot.options)


def _pool(file: GateFile, path: Path | None) -> list[Entry | Refused]:
    """Its bots, and what else its patterns matched."""
    found = entries_from_tables(file.bots, path) if path else []
    for entry in found:
        if isinstance(entry, Refused) and not entry.stray:
            raise BrokenBotError(f'The pool\'s "{entry.name}" is refused: {entry.reason}')
        if isinstance(entry, Entry) and entry.name in (CANDIDATE, BASELINE):
            raise BadInputError(f'{path}: no bot of the pool may be "{entry.name}".')
    return found


def _terms(request: Request, file: GateFile, spec: RunSpec) -> Terms:
    if not 0 < request.margin <= MAX_MARGIN:
        raise BadInputError(f"--margin: give a number of Elo above 0, and up to {MAX_MARGIN}.")
    return Terms(
        candidate=request.candidate,
        baseline=request.baseline,
        pool=tuple(entry.name for entry in spec.entries),
        expect=request.expect,
        margin=float(request.margin),
        false_pass=file.test.false_pass,
        false_fail=file.test.false_fail,
        max_blocks=request.max_blocks,
        max_timeouts=_share(request.max_timeouts or "0"),
        max_void=file.test.max_void,
        players=spec.game.players,
        expansions=spec.game.expansions,
        clock=spec.clock,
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


def _command(request: Request, candidate: str, baseline: str, flags: Flags) -> str:
    words = ["arena", "gate", candidate, baseline]
    plain = Request(candidate=candidate, baseline=baseline)
    for name in ("expect", "margin", "max_blocks", "max_timeouts"):
        if (value := getattr(request, name)) != getattr(plain, name):
            words += [f"--{name.replace('_', '-')}", str(value).removesuffix(".0")]
    return shlex.join([*words, *flags.words()])
