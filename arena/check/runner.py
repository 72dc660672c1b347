"""`arena check`: from its flags, and perhaps a league file, to what is checked and printed."""

import contextlib
import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from arena.check.checks import VARIANTS, Conditions, check_bot, findings_on, variants_of
from arena.check.findings import Checked, lines_of
from arena.check.parallel import check_all, not_checked
from arena.check.report import checks_json, print_checks
from arena.config.flags import ConfigFile, Flags
from arena.config.league_file import LeagueFile
from arena.config.toml_file import read_toml
from arena.engine.revisions import PLAYABLE
from arena.entrants.command_line_bots import find_bot, scratch_folder
from arena.entrants.entries import Entry, Refused
from arena.entrants.hand_ins.archives import is_archive
from arena.entrants.hand_ins.search import default_name
from arena.entrants.names import normalise
from arena.entrants.packages.installation import limits_of
from arena.entrants.preparation import Lineup, identify, with_packages
from arena.errors import BadInputError, BrokenBotError
from arena.escaping import plain
from arena.league.setup import USUAL_SEATS, Setup, load_league, results_folder
from arena.league.warnings import about_cost, about_entries
from arena.process.cores import core_count
from arena.process.host_checks import require_sandbox
from arena.store import DATABASE, Store
from arena.suggestions import suggest
from arena.terminal.messages import confirm, say
from arena.terminal.wording import count


@dataclass(frozen=True, kw_only=True)
class Request(Flags):
    bot: str | None
    league: Path | None
    sandbox: bool
    no_sandbox: bool
    as_json: bool
    seed: int
    jobs: int | None


def run_check(request: Request) -> None:
    _require_sense(request)
    with scratch_folder() as scratch:
        found, setup = _entries(request, scratch)
        conditions = _conditions(request, setup)
        if conditions.limits.sandbox:
            require_sandbox()
        entries = [entry for entry in found if isinstance(entry, Entry)]
        for cost in about_cost(entries, "a check asks each for several hundred decisions"):
            confirm(cost)
        checked = [not_checked(entry) for entry in found if isinstance(entry, Refused)]
        private = [scratch, *([setup.path, setup.out] if setup else [])]
        lineup = identify(entries, scratch, [path.resolve() for path in private])
        lineup = with_packages(lineup, conditions.limits, say)
        if request.league is None:
            lineup.require_all()
        if request.bot is not None and not request.as_json:
            return _check_one(found[0].name, lineup, checked, conditions)
        checked += check_all(entries, lineup, conditions, request.jobs or core_count(), say)
    checked.sort(key=lambda entry: (entry.result != "passed", entry.name.casefold()))
    if request.as_json:
        print(checks_json(checked))
    else:
        print_checks(checked)
    if failed := sum(bool(entry.checks("FAILED")) for entry in checked):
        advice = f" For the details of one, run: arena check --league {request.league} NAME"
        raise BrokenBotError(
            f"{count(failed, 'entry', 'entries')} cannot play.{'' if request.bot else advice}"
        )
    return None


def _require_sense(request: Request) -> None:
    if request.bot is None and request.league is None:
        raise BadInputError("Give a BOT to check, or --league and a league file.")
    if request.league and (flags := list(request.words())):
        raise BadInputError(f"{flags[0]} does not go with --league, whose file says how to play.")
    if request.no_sandbox and (request.sandbox or request.bot is None):
        raise BadInputError("--no-sandbox is for one BOT of your own, and without --sandbox.")


def _entries(request: Request, scratch: Path) -> tuple[Sequence[Entry | Refused], Setup | None]:
    """An entrant has the league file, but not its entries: those are read only if they must be."""
    if request.bot is not None:
        try:
            return [find_bot(request.bot, scratch).entry], None
        except BadInputError as error:
            if request.league is None:
                raise
            problem = error
        if os.path.lexists(source := Path(request.bot)):
            name, reason = normalise(default_name(source)), normalise(str(problem))
            return [Refused(name, reason, source, is_archive(source))], None
    assert request.league is not None
    setup = load_league(request.league)
    found: list[Entry | Refused] = [*setup.entries, *setup.refused, *setup.strays]
    if request.bot is None:
        for warning in about_entries(setup):
            say(f"Warning: {warning}")
        return found, setup
    if named := [entry for entry in found if entry.name == normalise(request.bot)]:
        return named, setup
    advice = suggest(request.bot, [entry.name for entry in found])
    raise BadInputError(
        f'"{request.bot}" is no folder, archive or plugin, and no entry of {setup.path}. {advice}'
    )


def _conditions(request: Request, setup: Setup | None) -> Conditions:
    league = read_toml(request.league, LeagueFile) if request.league else None
    if league is None:
        file = request.read(ConfigFile)
    else:
        file = ConfigFile(league.game, league.clock, league.limits, league.packages)
    confined = (file.limits.sandbox or request.sandbox) and not request.no_sandbox
    # Without the sandbox that the file asks for, its cap on memory still holds.
    file = replace(file, limits=replace(file.limits, sandbox=file.limits.sandbox or confined))
    path, hidden = request.league or request.config, setup.limits.hidden if setup else ()
    limits = replace(limits_of(file, path), sandbox=confined, hidden=hidden)
    game, clock = Flags(config=path).resolve(file, USUAL_SEATS)
    if league and request.league:
        rules = _rules_in_force(league, request.league)
        variants = variants_of(setup.game if setup else game, rules)
        return Conditions(clock, limits, variants, request.seed)
    if file.game.players is None:
        game = replace(game, players=(2, 3, 4, 5))
    names_a_variant = request.expansions is not None or file.game != ConfigFile().game
    return Conditions(
        clock, limits, variants_of(game) if names_a_variant else VARIANTS, request.seed
    )


def _rules_in_force(league: LeagueFile, path: Path) -> str | None:
    """Those that a started league keeps. None stands for the current ones."""
    folder = results_folder(league, path)
    if league.ladder or not (folder / DATABASE).exists():
        return None
    with contextlib.suppress(BadInputError), Store.open(folder) as store:  # it may not have begun
        return next((rules for rules in store.rules_versions[-1:] if rules in PLAYABLE), None)
    return None


def _check_one(
    name: str, lineup: Lineup, refused: Sequence[Checked], conditions: Conditions
) -> None:
    """Each finding is printed as soon as it is known, with its evidence."""
    if lineup.ready:
        due = check_bot(lineup.ready[0], conditions)
    else:
        due = iter(refused[0].findings) if refused else findings_on(lineup.broken[0])
    findings = []
    for finding in due:
        print(*lines_of(finding), sep="\n", flush=True)
        findings.append(finding)
    checked = Checked(name, tuple(findings))
    if checked.result != "passed":
        failed = checked.checks("FAILED") or ["hand-in"]
        raise BrokenBotError(f'The bot "{name}" failed: {", ".join(failed)}.')
    warned = ", ".join(checked.checks("warning"))
    print(plain(f'The bot "{name}" passed{warned and f", with warnings: {warned}"}.'))
