"""An audit as text or JSON."""

from collections.abc import Iterator

import msgspec

from arena.audit.findings import Audit, Finding, Kind
from arena.terminal.tables import console, fact_list
from arena.terminal.wording import count, listing

TITLES: dict[Kind, str] = {"copy": "Near-copy", "bundled": "Bundled bot", "team": "Team"}
SUBJECTS: dict[Kind, str] = {"copy": "near-copies", "bundled": "bundled bots", "team": "teams"}
SMALLEST_CHANCE = 1e-6  # the tests' approximations say nothing about the tail beyond it


def as_json(audit: Audit) -> str:
    return msgspec.json.format(msgspec.json.encode(audit)).decode()


def print_audit(audit: Audit) -> None:
    screen = console()
    for finding in audit.findings:
        screen.print(fact_list(_facts(finding)))
        screen.print()
    skipped = [
        ("Skipped", f"The test for {listing([SUBJECTS[k] for k in each.kinds])}. {each.reason}")
        for each in audit.skipped
    ]
    screen.print(fact_list([*(("Tested", text) for text in audit.tested), *skipped]))
    found = count(len(audit.findings), "finding") if audit.findings else "No findings"
    screen.print(f"{found}.")


def odds(chance: float) -> str:
    if chance < SMALLEST_CHANCE:
        return "less than 1 in a million"
    return f"about 1 in {float(f'{1 / chance:.2g}'):,.0f}"


def _facts(finding: Finding) -> Iterator[tuple[str, str]]:
    first, *rest = finding.evidence
    yield TITLES[finding.kind], first
    yield from (("", sentence) for sentence in rest)
    yield "By chance", odds(finding.chance)
    if finding.games:
        yield "Games", ", ".join(map(str, finding.games))
    if finding.positions:
        places = (f"game {p.game}, round {p.round}, seat {p.seat}" for p in finding.positions)
        yield "Positions", "; ".join(places)
