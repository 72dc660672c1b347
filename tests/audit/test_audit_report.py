import json

import pytest

from arena.audit.findings import Audit, Finding, Position, Skipped
from arena.audit.report import as_json, odds, print_audit

AUDIT = Audit(
    (
        Finding("team", ("ada", "bo"), ("ada gains from bo.", "bo paid."), 0.002, games=(7, 3)),
        Finding("copy", ("cy", "di"), ("cy\x1b[2J is di.",), 0.0, positions=(Position(4, 9, 1),)),
    ),
    ("12 pairs.",),
    (Skipped(("copy", "bundled"), "No code."),),
)


def test_the_table_has_each_findings_evidence_and_what_was_skipped(capsys):
    print_audit(AUDIT)
    text = " ".join(capsys.readouterr().out.split())
    assert "Team ada gains from bo. bo paid. By chance about 1 in 500 Games 7, 3" in text
    assert "Positions game 4, round 9, seat 1" in text
    assert text.endswith("The test for near-copies and bundled bots. No code. 2 findings.")
    assert "\x1b" not in text


def test_the_json_names_each_findings_kind_and_bots():
    data = json.loads(as_json(AUDIT))
    assert [(each["kind"], each["bots"]) for each in data["findings"]] == [
        ("team", ["ada", "bo"]),
        ("copy", ["cy", "di"]),
    ]
    assert data["skipped"] == [
        {"kinds": ["copy", "bundled"], "reason": "No code.", "no_sandbox": False}
    ]


@pytest.mark.parametrize(
    ("chance", "words"),
    [(0.01, "about 1 in 100"), (1 / 12345, "about 1 in 12,000"), (0, "less than 1 in a million")],
)
def test_a_chance_is_said_as_odds(chance, words):
    assert odds(chance) == words
