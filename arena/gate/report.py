"""A gate's verdict in plain words, and as JSON, JUnit XML and Markdown."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path
from xml.etree import ElementTree

from rich.text import Text

from arena.engine import describe
from arena.errors import BadInputError
from arena.escaping import ascii_json, markdown, markdown_block, plain, plain_lines
from arena.gate.verdict import Incident, Terms, Verdict
from arena.store import GameFacts
from arena.terminal import wording
from arena.terminal.faults import fault_lines
from arena.terminal.report_files import require_writable
from arena.terminal.tables import console, fact_list
from arena.terminal.wording import count

SUMMARY_VARIABLE = "GITHUB_STEP_SUMMARY"
COLOURS = {"passed": "green", "failed": "red", "broken": "red"}


def headline(verdict: Verdict) -> str:
    terms = verdict.terms
    candidate, baseline, margin = terms.candidate, terms.baseline, f"{terms.margin:g} Elo"
    match verdict.outcome, terms.expect:
        case "passed", "no-worse":
            return f"{candidate} is no worse than {baseline}, to within {margin}."
        case "passed", "better":
            return f"{candidate} is better than {baseline}."
        case "failed", "no-worse":
            return f"{candidate} is worse than {baseline}."
        case "failed", "better":
            return f"{candidate} is not better than {baseline} by {margin}."
        case "running", _:
            return f"There is no verdict yet on {candidate} against {baseline}."
        case "undecided", _:
            return (
                f"{count(verdict.blocks, 'block')} did not settle {candidate} against {baseline}. "
                "Raise --max-blocks, or widen --margin."
            )
    return verdict.reason.split("\n")[0]


def promise(terms: Terms) -> str:
    """What is tested, as the two errors that the test keeps rare."""
    margin = f"{terms.margin:g} Elo"
    if terms.expect == "no-worse":
        bad, good = f"{margin} worse", "an equal one"
    else:
        bad, good = "only equal", f"one that is {margin} better"
    return (
        f"A candidate that is {bad} passes at most {terms.false_pass * 100:g}% of the time, "
        f"and {good} fails at most {terms.false_fail * 100:g}%."
    )


def conditions(terms: Terms) -> str:
    pool = f", against {wording.listing(list(terms.pool))}" if terms.pool else ""
    variant = wording.variant(GameFacts(terms.players, terms.expansions))
    return f"{variant}, {wording.clock(terms.clock)}{pool}"


def balance(verdict: Verdict) -> str:
    return f"{verdict.ahead:,} ahead, {verdict.level:,} level, {verdict.behind:,} behind"


def facts(verdict: Verdict) -> Iterator[tuple[str, str]]:
    yield "Test", promise(verdict.terms)
    yield "Game", conditions(verdict.terms)
    if verdict.games:
        played = f"{count(verdict.games, 'game')} in {count(verdict.blocks, 'block')}"
        yield "Played", f"{played} ({balance(verdict)}), in {wording.duration(verdict.seconds)}"
    if gain := verdict.gain:
        text = wording.gain(gain.elo, gain.low, gain.high)
        if verdict.outcome in ("passed", "failed"):
            text += ". Stopping early biases it toward the verdict."
        yield "Gain", text
        bounds = f"fails at {verdict.lower_bound:+.2f}, passes at {verdict.upper_bound:+.2f}"
        yield "LLR", f"{verdict.llr:+.2f}; {bounds}"
    if verdict.void:
        culprits = ", ".join(f"{bot} in {blocks:,}" for bot, blocks in verdict.spoiled_by.items())
        yield "Void", f"{count(verdict.void, 'block')}, for faults: {culprits}"
    if verdict.terms.max_timeouts:
        limit = f"up to {verdict.terms.max_timeouts * 100:g}% of its games are tolerated"
        yield "Time-outs", f"{verdict.timeouts:,} by the candidate; {limit}"


def evidence(verdict: Verdict) -> str:
    """What a broken bot left behind: its output, or the game in which it faulted."""
    lines = plain_lines(verdict.reason).split("\n")[1:]
    if verdict.incident:
        lines += _incident_lines(verdict.incident, verdict.terms)
    return "\n".join(lines)


def _incident_lines(incident: Incident, terms: Terms) -> Iterator[str]:
    yield plain(f"Game {incident.game} of block {incident.block}: {', '.join(incident.bots)}")
    for round_, seat, action in incident.last_actions:
        yield plain(f"  round {round_}: seat {seat} {describe(action, terms.expansions)}")
    yield from fault_lines(incident.fault, incident.bots[incident.fault.seat])


def print_verdict(verdict: Verdict) -> None:
    screen = console()
    word = "unfinished" if verdict.outcome == "running" else verdict.outcome
    label = (word.upper(), f"bold {COLOURS.get(word, 'yellow')}")
    screen.print(Text.assemble(label, "  ", (plain(headline(verdict)), "bold"), "\n"))
    screen.print(fact_list(facts(verdict)))
    if shown := evidence(verdict):
        screen.print(f"\n{shown}", soft_wrap=True)
    screen.print(
        Text.assemble("\n", ("To repeat: ", "dim"), plain(verdict.command)), soft_wrap=True
    )


def as_json(verdict: Verdict) -> str:
    return ascii_json(verdict, indent=2) + "\n"


def as_markdown(verdict: Verdict) -> str:
    parts = [
        f"### {verdict.outcome.capitalize()}: {markdown(headline(verdict))}",
        "\n".join(f"- **{name}:** {markdown(text)}" for name, text in facts(verdict)),
        markdown_block(shown) if (shown := evidence(verdict)) else "",
        "To repeat:",
        markdown_block(verdict.command),
    ]
    return "\n\n".join(filter(None, parts)) + "\n"


def as_junit(verdict: Verdict) -> str:
    """One test case. Whatever makes the command exit with an error is a failure or an error."""
    terms, seconds = verdict.terms, str(verdict.seconds)
    problem = {"passed": None, "broken": "error"}.get(verdict.outcome, "failure")
    totals = {f"{kind}s": str(int(kind == problem)) for kind in ("failure", "error")}
    root = ElementTree.Element("testsuites")
    suite = ElementTree.SubElement(
        root, "testsuite", totals, name="arena gate", tests="1", time=seconds
    )
    name = plain(f"{terms.candidate} against {terms.baseline}: {terms.expect}")
    case = ElementTree.SubElement(suite, "testcase", classname="arena", name=name, time=seconds)
    lines = [headline(verdict), *(f"{name}: {text}" for name, text in facts(verdict))]
    lines = [*map(plain, lines), evidence(verdict), plain(f"To repeat: {verdict.command}")]
    report = "\n".join(filter(None, lines))
    if problem:
        ElementTree.SubElement(case, problem, type=verdict.outcome, message=lines[0]).text = report
    else:
        ElementTree.SubElement(case, "system-out").text = report
    ElementTree.indent(root)
    return ElementTree.tostring(root, "unicode", xml_declaration=True) + "\n"


WRITERS: dict[str, Callable[[Verdict], str]] = {
    ".json": as_json,
    ".xml": as_junit,
    ".md": as_markdown,
}


def check_report_path(path: Path) -> None:
    if path.suffix.lower() not in WRITERS:
        raise BadInputError(f"--report {path}: end its name in .json, .xml (JUnit) or .md.")
    require_writable(path)


def write_reports(verdict: Verdict, paths: list[Path]) -> None:
    for path in paths:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(WRITERS[path.suffix.lower()](verdict), encoding="utf-8")
    if summary := os.environ.get(SUMMARY_VARIABLE):
        with Path(summary).open("a", encoding="utf-8") as file:
            file.write(f"\n{as_markdown(verdict)}")
