"""From a finished placement to a bot's row in the result."""

from msgspec.structs import replace

from arena.rate.placement import OUT_OF_REACH_ELO
from arena.rate.plan import Subject
from arena.rate.result import Grade
from arena.rate.setup import RateSpec
from arena.store import Entrant
from arena.terminal.faults import fault_lines
from arena.terminal.messages import say


def grade_of(entrant: Entrant, subject: Subject | None, spec: RateSpec) -> Grade:
    grade = Grade(name=entrant.name, id=entrant.roster_id, version=entrant.version)
    if entrant.ranked and subject:
        grade = _rated(grade, subject, spec)
    else:
        grade = replace(grade, status=entrant.status, reason=entrant.reason)
    if (mark := spec.request.at_least) is None or entrant.reference:
        return grade
    return replace(grade, passed=grade.elo_low is not None and (grade.elo or 0) >= mark)


def _rated(grade: Grade, subject: Subject, spec: RateSpec) -> Grade:
    estimate, anchors = subject.placement.estimate(), spec.scale.anchors
    elo, margin = round(estimate.elo), round(estimate.margin)
    below = max((rung for rung in anchors if anchors[rung].elo <= elo), default=None)
    above = min((rung for rung in anchors if anchors[rung].elo > elo), default=None)
    low: int | None = elo - margin
    high: int | None = elo + margin
    # Further out, it is mostly the prior that keeps the estimate finite.
    elo = min(max(elo, -OUT_OF_REACH_ELO), anchors[max(anchors)].elo + OUT_OF_REACH_ELO)
    if subject.placement.is_out_of_reach(estimate):
        low, high = (elo, None) if below else (None, elo)
    return replace(
        grade,
        elo=elo,
        elo_low=low,
        elo_high=high,
        games=subject.placement.games,
        faults=subject.faults.total(),
        rung_below=below,
        rung_above=above,
        beyond="bottom" if below is None else "top" if above is None else None,
    )


def warn_of_faults(subject: Subject) -> None:
    if subject.first_fault is None:
        return
    name = subject.bot.name
    kinds = ", ".join(f"{times} {kind}" for kind, times in sorted(subject.faults.items()))
    warning = f'Warning: "{name}" ranked last in each game where it faulted: {kinds}.'
    say("\n".join([warning, *fault_lines(subject.first_fault, name)]))
