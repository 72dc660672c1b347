"""What `arena check` found in a league's entries, as one table."""

from collections import Counter
from collections.abc import Iterator, Sequence

from arena.check.findings import Checked, Finding
from arena.terminal.tables import Cell, Sheet, console
from arena.terminal.wording import count

QUOTED_CHARACTERS = 200

_STYLES = {"passed": "green", "refused": "red", "failed": "red", "ignored": "dim"}


def print_checks(entries: Sequence[Checked]) -> None:
    rows: list[list[str | Cell]] = []
    for entry in entries:
        first, *more = [*_details(entry)] or [""]
        rows.append([entry.name, Cell(entry.result, _STYLES[entry.result]), first])
        rows += (["", "", detail] for detail in more)
    results = Counter[str](entry.result for entry in entries)
    tally = ", ".join(f"{results[result]:,} {result}" for result in _STYLES if results[result])
    likenesses = {
        "Copies": sum(bool(entry.same_code_as or entry.plays_like) for entry in entries),
        "Like a bundled bot": sum(bool(entry.plays_like_bundled) for entry in entries),
    }
    alike = "".join(f" {label}: {number:,}." for label, number in likenesses.items() if number)
    screen = console()
    screen.print(Sheet(["Entry", "Result", "Details"], rows, words=[0, 1, 2]))
    screen.print(f"\n{count(len(entries), 'entry', 'entries')}: {tally}.{alike}")


def _details(entry: Checked) -> Iterator[str]:
    for finding in sorted(entry.findings, key=lambda finding: finding.status != "FAILED"):
        if finding.check == "hand-in":
            yield finding.summary
        elif finding.status in ("FAILED", "warning"):
            lead_in = "Warning on " if finding.status == "warning" else ""
            yield f"{lead_in}{finding.check}: {finding.summary}"
            if finding.status == "FAILED" and (quoted := _telling_line(finding)):
                yield f"> {quoted:.{QUOTED_CHARACTERS}}"
    if entry.same_code_as:
        yield f"It has the same code as {', '.join(entry.same_code_as)}."
    if alike := [name for name in entry.plays_like if name not in entry.same_code_as]:
        yield f"It plays like a copy of {', '.join(alike)}."
    if entry.plays_like_bundled:
        yield f"It plays like the bundled {entry.plays_like_bundled}."


def _telling_line(finding: Finding) -> str:
    """A compiler's first error, or the last thing that a bot wrote to stderr."""
    if (evidence := finding.evidence) is None:
        return ""
    errors = [line for line in evidence.build_output.splitlines() if "error" in line.lower()]
    lines = errors[:1] or (evidence.build_output or evidence.stderr).strip().splitlines()
    return lines[-1].strip() if lines else ""
