"""docs/commands.md and docs/schemas are current, and real outputs fit the schemas."""

import json
import re
import runpy
import shutil

import pytest
from in_process import invoke
from jsonschema import Draft202012Validator
from manual import DOCS

from arena.audit.findings import Audit, Finding, Position, Skipped
from arena.audit.report import as_json
from arena.cli.commands.schema import OUTPUTS, SUBJECTS
from arena.kit import output_descriptions


def schema_of(name):
    return json.loads((DOCS / f"schemas/{name}.json").read_text(encoding="utf-8"))


def require_fit(name, *documents):
    """The published schemas allow later keys. Today's outputs must have none."""
    schema = schema_of(name)
    for table in (schema, *schema["$defs"].values()):
        table["additionalProperties"] = False
    assert documents
    for document in documents:
        Draft202012Validator(schema).validate(json.loads(document))


def printed(*arguments, exit_code=0):
    return invoke(*arguments, "--format", "json", exit_code=exit_code).stdout


def test_the_generated_files_are_current():
    files = runpy.run_path(str(DOCS / "generate.py"))["generated"]()
    stale = [path.name for path, text in files.items() if path.read_text(encoding="utf-8") != text]
    assert not stale, "Run: python docs/generate.py"
    assert set(DOCS.glob("schemas/*")) <= files.keys()


@pytest.mark.parametrize("name", SUBJECTS)
def test_the_command_prints_the_stored_schema(name):
    schema = json.loads(invoke("schema", name).stdout)
    Draft202012Validator.check_schema(schema)
    assert schema == schema_of(name)


def test_every_described_type_is_in_an_output():
    roots = {source.partition(":")[2] for source, _ in OUTPUTS.values()}
    parts = {part for name in OUTPUTS for part in schema_of(name)["$defs"]}
    assert output_descriptions.OUTPUTS.keys() <= roots | parts


def test_every_command_that_offers_json_has_a_schema():
    sections = (DOCS / "commands.md").read_text(encoding="utf-8").split("\n### ")[1:]
    offers_json = re.compile("json|--format").search
    offering = {text.split()[0] for text in sections if offers_json(text.split("\n## ")[0])}
    assert "stats" in offering
    assert offering - {"schema"} <= OUTPUTS.keys()


def test_a_key_with_a_default_is_required():
    assert "reference" in schema_of("leaderboard")["$defs"]["BotStanding"]["required"]


def test_the_vectors_fit():
    lines = invoke("vectors", "--players", 2, "--expansions", "mocha,letters").stdout.splitlines()
    assert "ranks" in json.loads(lines[-1])["after"]
    require_fit("vectors", *lines[:: len(lines) // 10], lines[-1])


def test_a_rating_fits(fake_executor, tmp_path):
    require_fit("rate", printed("rate", "random", "--precision", 400, "--out", tmp_path))


def test_an_audit_with_findings_fits():
    finding = Finding("copy", ("a", "b"), ("Alike.",), 0.01, (3,), (Position(3, 1, 0),), {"n": 9})
    require_fit("audit", as_json(Audit((finding,), ("All.",), (Skipped(("team",), "Too few."),))))


@pytest.fixture
def here(tmp_path, monkeypatch):
    """A working folder with a bot that crashes, and the conditions of short games."""
    shutil.copytree(DOCS.parent / "tests/release/every-key/quitter", tmp_path / "quitter")
    (tmp_path / "short.toml").write_text('game.max_rounds = 2\nclock.move = "60s"')
    monkeypatch.chdir(tmp_path)
    return tmp_path


SHORT = ("--config", "short.toml", "--seed", 1, "--jobs", 1)


@pytest.mark.slow
def test_the_reports_on_a_match_fit(here):
    invoke("match", "greedy", "random", "quitter", "--games", 3, "--out", "out", *SHORT)
    require_fit("leaderboard", printed("leaderboard", "out"))
    require_fit("games", *invoke("games", "out", "--format", "jsonl").stdout.splitlines())
    duel = printed("stats", "out", "--bot", "greedy", "--vs", "random")
    require_fit("stats", printed("stats", "out"), duel)
    invoke("site", "out", "--out", "site", "--replays", 0)
    require_fit("site", (here / "site/league.json").read_text())
    require_fit("leaderboard", (here / "site/standings.json").read_text())

    invoke("export", "out", "--out", "all.jsonl")
    decisions = (here / "all.jsonl").read_text().splitlines()[:2]
    require_fit("export", *decisions)
    (here / "two.jsonl").write_text("\n".join(decisions))
    require_fit("solve", printed("solve", "two.jsonl", "random", "quitter", "--jobs", 1))
    require_fit("review-summary", printed("review", "out", "--jobs", 1))
    require_fit("review", printed("review", "out", 0))


@pytest.mark.slow
def test_the_reports_on_a_bot_that_crashes_fit(here):
    invoke("gate", "quitter", "random", "--report", "broken.json", *SHORT, exit_code=5)
    gate = ("gate", "random", "quitter:quits=false", "--max-blocks", 1, "--report", "open.json")
    invoke(*gate, *SHORT, exit_code=4)
    require_fit("gate", (here / "broken.json").read_text(), (here / "open.json").read_text())
    tune = ("tune", "quitter:quits=0", "--param", "quits=0..1", "--games", 10)
    invoke(*tune, "--report", "tune.json", *SHORT)
    require_fit("tune", (here / "tune.json").read_text())


@pytest.mark.slow
def test_the_check_of_a_failed_build_fits(here):
    (here / "quitter/bot.toml").write_text('command = ["./bot"]\nbuild = ["ls", "absent"]')
    report = printed("check", "quitter", *SHORT, exit_code=5)
    assert "build_output" in report
    require_fit("check", report)
