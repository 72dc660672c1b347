"""Near-copies, and entries that play like a bundled bot or a starter.

Every entry is asked in haste. Only suspects are asked again with time to think, since bots that
are short of time may fall back on the same moves. A finding rests on those second answers.
"""

from collections.abc import Collection, Sequence

from arena.audit.agreement import LEVEL, Match, near_copies, nearest_yardsticks
from arena.audit.copy_evidence import Evidence
from arena.audit.findings import Audit, Kind, Skipped, joined
from arena.audit.questions import (
    UNSURE,
    Choices,
    PlayedGame,
    Question,
    draw_questions,
    firm_choices,
    stored_games,
    twice,
)
from arena.audit.stored_entries import stored_field
from arena.audit.yardsticks import TIMED, family, is_bundled, open_yardsticks
from arena.config.flags import Flags
from arena.entrants.entries import Entry
from arena.errors import NoSandboxError
from arena.run.pipeline import Run, open_run
from arena.run.positions import Haste, ask_bots
from arena.run.spec import RunSpec
from arena.store import Store
from arena.terminal.wording import count, listing, some

KINDS: tuple[Kind, ...] = ("copy", "bundled")
SCREENING = Haste(move_ms=3, bank_ms=60, seconds=45, faults=20)
SECOND_LOOK = Haste(move_ms=50, bank_ms=1_000, seconds=120, faults=20)
FEWEST_POSITIONS = 20
PASSES = ("the entries", "the bundled bots", "the suspects", "the bundled bots that they resemble")


def audit_stored_entries(store: Store, flags: Flags) -> Audit:
    if store.is_public:  # whatever lies beside a record is a stranger's
        return _skipping([f"It runs the entries, and {store.folder} is a site, with no code."])
    spec, reasons = stored_field(store, flags)
    if not spec.entries:
        return _skipping(reasons or ["Every entry is a bundled bot or a reference."])
    try:
        with open_run(spec, stores=False) as run:
            run.confirm_cost("an audit asks each for up to 800 decisions")
            if broken := [bot.name for bot in run.build().broken]:
                reasons.append(f"These could not be built: {some(broken)}.")
            names = [entry.name for entry in spec.entries]
            found = audit_entries(run, names, stored_games(store))
    except NoSandboxError as error:
        reason = " ".join(str(error).splitlines())
        found = Audit(skipped=(Skipped(KINDS, reason, no_sandbox=True),))
    return joined([_skipping(reasons), found])


def audit_entries(run: Run[RunSpec], names: Collection[str], games: Sequence[PlayedGame]) -> Audit:
    """Of the run's bots with these names. They must have been built."""
    ready = [bot for bot in run.lineup.ready if bot.spec.name in names]
    bots = {bot.spec.name: bot for bot in ready if not is_bundled(bot.entry.plugin)}
    if not bots:
        return Audit()
    if len(questions := draw_questions(games)) < FEWEST_POSITIONS:
        return _skipping([f"The games hold only {count(len(questions), 'position')} to ask."])
    with open_yardsticks(run.spec) as yardsticks:
        entries, copies, wrappers = _compare(run, bots, yardsticks, questions)
        families = dict.fromkeys(family(bot.spec.name) for bot in yardsticks.lineup.ready)
    evidence = Evidence(questions, entries, {name: bot.fingerprint for name, bot in bots.items()})
    findings = [*map(evidence.of_wrapper, wrappers)] + [
        evidence.of_copy(match)
        for match in copies
        if not _entered_twice(bots[match.entry].entry, bots[match.other].entry)
    ]
    mutually = "against each other, and " if len(bots) > 1 else ""
    tested = (
        f"{count(len(bots), 'entry', 'entries')}, on {len(questions)} positions: "
        f"{mutually}against {listing(list(families))}."
    )
    mute = [name for name, row in entries.items() if (row != UNSURE).sum() < FEWEST_POSITIONS]
    reasons = [f"These failed, were too slow, or seldom repeat an answer: {some(mute)}."]
    return Audit(tuple(findings), (tested,), _skipping(reasons if mute else []).skipped)


def _compare(
    run: Run[RunSpec], names: Collection[str], yardsticks: Run[RunSpec], questions: list[Question]
) -> tuple[dict[str, Choices], list[Match], list[Match]]:
    """Each entry's choices, the near-copies, and the entries that are like a yardstick."""
    positions = twice(questions)
    failed: set[str] = set()  # perhaps for want of time
    titles = (f"Pass {n} of {len(PASSES)}, asking {whom}" for n, whom in enumerate(PASSES, 1))

    def ask(of: Run[RunSpec], only: Collection[str] | None, haste: Haste) -> dict[str, Choices]:
        answers = ask_bots(of, positions, only, haste, next(titles))
        failed.update(name for name, own in answers.items() if of is run and not own[-1].action)
        return {name: firm_choices(questions, own) for name, own in answers.items()}

    entries, known = ask(run, names, SCREENING), [*ask(yardsticks, None, SCREENING).items()]
    # A wrapper that ignores the haste is only somewhat like its search in haste.
    close = [m for m in nearest_yardsticks(entries, known) if m.chance <= LEVEL or m.other in TIMED]
    suspects = failed | {match.entry for match in close}
    suspects |= {name for m in near_copies(entries, known) for name in (m.entry, m.other)}
    entries |= ask(run, suspects, SECOND_LOOK)
    known += ask(yardsticks, {match.other for match in close}, SECOND_LOOK).items()
    copies = [m for m in near_copies(entries, known) if {m.entry, m.other} <= suspects]
    like = [m for m in nearest_yardsticks(entries, known) if m.entry in suspects]
    return entries, copies, [match for match in like if match.chance <= LEVEL]


def _entered_twice(one: Entry, other: Entry) -> bool:
    """One program that the organiser lists twice is no copy."""
    return (one.plugin, one.folder, one.command) == (other.plugin, other.folder, other.command)


def _skipping(reasons: Sequence[str]) -> Audit:
    return Audit(skipped=tuple(Skipped(KINDS, reason) for reason in reasons))
