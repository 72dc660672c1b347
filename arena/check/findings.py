"""What `arena check` finds, and how it reads."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from arena.escaping import plain, plain_lines

Check = Literal[
    "hand-in",
    "build",
    "start-up",
    "legality",
    "timing",
    "game end",
    "unknown fields",
    "clean exit",
    "reuse",
]
Status = Literal["ok", "note", "warning", "FAILED", "skipped"]


class Evidence(Struct, frozen=True):
    """The exchange that went wrong."""

    request: bytes = b""
    answer: bytes = b""
    stderr: str = ""
    build_output: str = ""


class Finding(Struct, frozen=True):
    check: Check
    status: Status
    summary: str
    evidence: Evidence | None = None


class Checked(Struct, frozen=True):
    """All that was found of one entry."""

    name: str
    findings: tuple[Finding, ...]
    source: str | None = None  # the name of its folder or archive
    version: str | None = None
    same_code_as: tuple[str, ...] = ()
    plays_like: tuple[str, ...] = ()  # other entries
    plays_like_bundled: str | None = None  # a plugin or a starter

    def checks(self, status: Status) -> list[Check]:
        return list(dict.fromkeys(each.check for each in self.findings if each.status == status))

    @property
    def result(self) -> Literal["passed", "refused", "failed", "ignored"]:
        if failed := self.checks("FAILED"):
            return "refused" if failed == ["hand-in"] else "failed"
        return "ignored" if self.checks("skipped") == ["hand-in"] else "passed"


ANSWER_SHOWN = 2_000  # bytes


def lines_of(finding: Finding) -> Iterator[str]:
    """Safe to print, whatever the bot said."""
    yield f"{finding.status:<8} {finding.check:<15} {plain(finding.summary)}"
    if (evidence := finding.evidence) is None:
        return
    if finding.check == "build":
        yield plain_lines(evidence.build_output)
        return
    if evidence.request:
        yield from _quoted("request", evidence.request.decode(errors="replace"))
        answer = evidence.answer[:ANSWER_SHOWN].decode(errors="backslashreplace")
        yield from _quoted("answer", answer + ("..." if evidence.answer[ANSWER_SHOWN:] else ""))
    yield from _quoted("stderr", evidence.stderr)


def _quoted(label: str, text: str) -> Iterator[str]:
    for number, line in enumerate((plain_lines(text) or "(none)").split("\n")):
        yield f"  {'' if number else label + ':':<9}{line}"
