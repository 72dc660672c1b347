"""`arena check`: from its flags, and perhaps a league file, to what is checked and printed."""

import contextlib
import dataclasses
import os
from pathlib import Path

from msgspec.structs import replace

from arena.check.checks import VARIANTS, Conditions, check_bot, findings_on, variants_of
from arena.check.findings import Checked, lines_of
from arena.check.json_report import checks_json
from arena.check.parallel import check_all, not_checked
from arena.check.report import print_checks
from arena.config.flags import Flags
from arena.config.league_file import ConfigFile, LeagueFile
from arena.engine import Game
from arena.engine.revisions import PLAYABLE
from arena.entrants.command_line_bots import find_bot
from arena.entrants.entries import Entry, Refused
from arena.entrants.entry_warnings import same_code
from arena.entrants.hand_ins.archives import is_archive
from arena.entrants.hand_ins.search import default_name
from arena.entrants.names import normalise
from arena.errors import BadInputError, BrokenBotError
from arena.escaping import plain
from arena.league.setup import USUAL_SEATS, load_league
from arena.run.config_file import league_folder, read_config, read_league
from arena.run.pipeline import Run, open_run
from arena.run.resume import rules_in_force
from arena.run.spec import RunSpec, spec_of
from arena.store import Store
from arena.suggestions import suggest
from arena.terminal.wording import count


def run_check(bot: str | None, league: Path | None, as_json: bool, flags: Flags) -> None:
    _require_sense(bot, league, flags)
    if league is None:
        file = read_config(flags)
    else:
        flags = dataclasses.replace(flags, config=league)
        file = read_league(league, flags)
    with open_run(_spec(bot, league, file, flags), stores=False) as run:
        spec = run.spec
        variants = _variants(spec, file, flags)
        conditions = Conditions(spec.clock, spec.limits, variants, flags.seed or 0)
        run.confirm_cost("a check asks each for several hundred decisions")
        copies = same_code((bot.entry, bot.fingerprint) for bot in run.lineup.ready)
        run.build()
        if league is None:
            run.lineup.require_none_refused()
        if bot is not None and not as_json:
            return _check_one(run, conditions)
        checked = [*map(not_checked, (*spec.refused, *spec.strays))]
        checked += check_all(run, conditions, copies)
        if bot is None:
            from arena.check.likenesses import with_likenesses  # SciPy is slow to import

            checked = with_likenesses(run, conditions, checked)
    checked.sort(key=lambda entry: (entry.result != "passed", entry.name.casefold()))
    if as_json:
        print(checks_json(checked))
    else:
        print_checks(checked)
    if failed := sum(bool(entry.checks("FAILED")) for entry in checked):
        advice = f" For the details of one, run: arena check --league {league} NAME"
        raise BrokenBotError(
            f"{count(failed, 'entry', 'entries')} failed the check.{'' if bot else advice}"
        )
    return None


def _require_sense(bot: str | None, league: Path | None, flags: Flags) -> None:
    if bot is None and league is None:
        raise BadInputError("Give a BOT to check, or --league and a league file.")
    if league and (
        words := list(dataclasses.replace(flags, sandbox=None, with_untracked=None).words())
    ):
        raise BadInputError(f"{words[0]} does not go with --league, whose file says how to play.")
    if flags.sandbox is False and bot is None:
        raise BadInputError("--no-sandbox is for one BOT of your own.")


def _spec(bot: str | None, league: Path | None, file: ConfigFile, flags: Flags) -> RunSpec:
    """An entrant has the league file, but not its entries: those are read only if they must be."""
    if bot is not None:
        spec = spec_of(file, flags, USUAL_SEATS)
        try:
            return spec.with_bots([find_bot(bot, flags.with_untracked)])
        except BadInputError as error:
            if league is None:
                raise
            if os.path.lexists(source := Path(bot)):
                name, reason = normalise(default_name(source)), normalise(str(error))
                return spec.with_bots([Refused(name, reason, source, is_archive(source))])
    assert league is not None
    setup = load_league(league, flags)
    if bot is None:
        return setup
    found: list[Entry | Refused] = [*setup.entries, *setup.refused, *setup.strays]
    if named := [entry for entry in found if entry.name == normalise(bot)]:
        others = tuple(entry.source for entry in found if entry.source)
        return replace(setup, warnings=(), private=setup.private + others).with_bots(named)
    advice = suggest(bot, [entry.name for entry in found])
    raise BadInputError(
        f'"{bot}" is no folder, archive or plugin, and no entry of {setup.path}. {advice}'
    )


def _variants(spec: RunSpec, file: ConfigFile, flags: Flags) -> tuple[Game, ...]:
    if isinstance(file, LeagueFile) and spec.path:
        return variants_of(spec.game, _rules_in_force(file, spec.path))
    if flags.expansions is None and file.game == ConfigFile().game:
        return VARIANTS
    return variants_of(spec.game if file.game.players else replace(spec.game, players=(2, 3, 4, 5)))


def _rules_in_force(league: LeagueFile, path: Path) -> str | None:
    """Those that a started league keeps. None stands for the current ones."""
    with contextlib.suppress(BadInputError), Store.open(league_folder(league, path)) as store:
        return rules if (rules := rules_in_force(store)) in PLAYABLE else None
    return None  # It has not begun.


def _check_one(run: Run[RunSpec], conditions: Conditions) -> None:
    """Each finding is printed as soon as it is known, with its evidence."""
    if refused := [*run.spec.refused, *run.spec.strays]:
        name, due = refused[0].name, iter(not_checked(refused[0]).findings)
    elif ready := run.lineup.ready:
        name, due = ready[0].spec.name, check_bot(ready[0], conditions)
    else:
        name, due = run.lineup.broken[0].name, findings_on(run.lineup.broken[0])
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
