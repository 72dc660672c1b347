"""What `arena check --format json` prints."""

from collections.abc import Sequence
from typing import Literal

from msgspec import UNSET, Struct, UnsetType

from arena.check.findings import ANSWER_SHOWN, Check, Checked, Finding
from arena.escaping import ascii_json


class CheckFinding(Struct):
    check: Check
    status: Literal["ok", "note", "warning", "failed", "skipped"]
    summary: str
    request: str | UnsetType = UNSET
    answer: str | UnsetType = UNSET
    stderr: str | UnsetType = UNSET
    build_output: str | UnsetType = UNSET


class CheckedBot(Struct):
    name: str
    source: str | None
    version: str | None
    result: Literal["passed", "refused", "failed", "ignored"]
    same_code_as: tuple[str, ...]
    plays_like: tuple[str, ...]
    plays_like_bundled: str | None
    findings: list[CheckFinding]


class CheckReport(Struct):
    passed: bool
    bots: list[CheckedBot]


def checks_json(entries: Sequence[Checked]) -> str:
    bots = [
        CheckedBot(
            name=entry.name,
            source=entry.source,
            version=entry.version,
            result=entry.result,
            same_code_as=entry.same_code_as,
            plays_like=entry.plays_like,
            plays_like_bundled=entry.plays_like_bundled,
            findings=[_finding(finding) for finding in entry.findings],
        )
        for entry in entries
    ]
    passed = not any(entry.checks("FAILED") for entry in entries)
    return ascii_json(CheckReport(passed, bots), indent=2)


def _finding(finding: Finding) -> CheckFinding:
    status = finding.status
    shown = CheckFinding(finding.check, "failed" if status == "FAILED" else status, finding.summary)
    if evidence := finding.evidence:
        shown.request = evidence.request.decode(errors="replace").rstrip("\n")
        shown.answer = evidence.answer[:ANSWER_SHOWN].decode(errors="replace").rstrip("\n")
        shown.stderr, shown.build_output = evidence.stderr, evidence.build_output
    return shown
