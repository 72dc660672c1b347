import json
import re
import shutil

import pytest
from in_process import invoke
from league_project import bot

from arena.audit import runner, stored_entries, yardsticks
from arena.audit.findings import Audit, Finding
from arena.config.flags import Flags
from arena.kit.scaffold import write_starter
from arena.process.sandbox import bubblewrap
from arena.run import pipeline
from arena.store import Store
from benchmarks.audit import grown_entries

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("warm_starts")]
GAME = {"players": 2, "max_rounds": 12}
# Short of time, it plays what its sibling does.
HURRIED = '        if turn.move_ms < 20:\n            return legal[view["round"] % len(legal)]\n'


@pytest.fixture(autouse=True)
def _no_searching_yardsticks(monkeypatch):
    monkeypatch.setattr(yardsticks, "PLUGINS", ("greedy",))
    monkeypatch.setattr(yardsticks, "STARTERS", ("starter",))


def audit(project, *flags, exit_code=0):
    report = invoke("audit", project.out, "--format", "json", *flags, exit_code=exit_code)
    return json.loads(report.stdout)


def reasons(report):
    return " ".join(each["reason"] for each in report["skipped"] if "copy" in each["kinds"])


def field_of(project, **flags):
    with Store.open(project.out) as store:
        return stored_entries.stored_field(store, Flags(**flags))


def course(project):
    entries = project.root / "entries"
    grown_entries.write_cheats(entries, ["copies"])
    shutil.rmtree(entries / "renamed")
    for name in ("retraces", "no fees"):
        lines = [(at, added.format(a=2, w=12)) for at, added in grown_entries.CHANGES[name]]
        grown_entries.grown(entries / name, [*lines, (grown_entries.TURN, HURRIED)])
    write_starter(entries / "idle", "python")
    write_starter(entries / "wrapper", "python")
    (entries / "wrapper/bot.py").write_text(grown_entries.WRAPPER.format(plugin="greedy"))
    bots = [{"path": "entries/*"}, {"plugin": "greedy"}]
    return project.write(bots, game=GAME, schedule={"format": "sampled", "blocks": 4})


def test_it_names_the_copy_the_wrapper_and_the_starter_and_nobody_else(project):
    course(project).run()
    shutil.rmtree(project.root / "entries")
    findings = [each for each in audit(project, exit_code=3)["findings"] if each["kind"] != "team"]
    assert [(each["kind"], *each["bots"]) for each in findings] == [
        ("bundled", "idle", "starter"),
        ("bundled", "wrapper", "greedy"),
        ("copy", "nudged", "source"),
    ]
    assert all(each["chance"] < 0.05 and len(each["positions"]) == 3 for each in findings)


def test_check_names_them_before_a_game_is_played(project):
    course(project)
    for name in ("retraces", "no fees", "idle"):
        shutil.rmtree(project.root / "entries" / name)
    table = invoke("check", "--league", project.file).stdout
    table, summary = table.rstrip().rsplit("\n\n", 1)
    assert summary.endswith("passed. Copies: 2. Like a bundled bot: 1.")
    rows = re.split(r"\n(?=\w)", table)
    assert {row.split()[0]: like for row in rows for like in re.findall("like (.*)[.]", row)} == {
        "nudged": "a copy of source",
        "source": "a copy of nudged",
        "wrapper": "the bundled greedy",
    }


def test_with_only_a_database_it_says_whom_it_skipped(project):
    project.write(["ada", "bo", {"plugin": "random"}]).run()
    shutil.rmtree(project.out / "snapshots")
    assert "the code is gone or has changed: ada, bo." in reasons(audit(project))


def test_without_bubblewrap_it_still_tests_for_teams_and_does_not_pass(project, monkeypatch):
    def require_sandbox():
        raise bubblewrap.unavailable("bwrap is not on the PATH")

    project.write(["ada", "bo"]).run()
    monkeypatch.setattr(pipeline, "require_sandbox", require_sandbox)
    team = Finding("team", ("ada", "bo"), ("ada gains.",), 0.001)
    report = audit(project, "--sandbox", exit_code=4)
    assert "apt install bubblewrap" in reasons(report)
    assert [each["kinds"] for each in report["skipped"]] == [["copy", "bundled"], ["team"]]
    monkeypatch.setattr(runner, "audit_teams", lambda _: Audit((team,)))
    assert len(audit(project, "--sandbox", exit_code=3)["findings"]) == 1


def test_one_entry_is_compared_only_with_the_bundled_bots(project):
    project.write(["ada", {"plugin": "random"}], game=GAME).run()
    (tested,) = audit(project)["tested"]
    assert re.fullmatch(r"1 entry, on \d+ positions: against greedy and starter[.]", tested)


def test_an_entry_that_may_spend_tokens_is_asked_only_with_yes(project):
    project.write([bot("paid", waits=True), "free"]).run("--yes")
    for yes, asked in ((False, ["free"]), (True, ["paid", "free"])):
        spec, said = field_of(project, yes=yes)
        assert [entry.name for entry in spec.entries] == asked
        assert ("only with --yes: paid." in str(said)) != yes


def test_hand_ins_are_confined_unless_this_user_has_run_them_unconfined(project, monkeypatch):
    def is_confined(**flags):
        return field_of(project, **flags)[0].limits.sandbox

    for name in ("ada", "bo"):
        project.folder(f"entries/{name}")
    project.write([{"path": "entries/*"}]).run()
    assert (is_confined(), is_confined(sandbox=True)) == (False, True)
    monkeypatch.setenv("XDG_CACHE_HOME", str(project.root / "another user's"))
    assert (is_confined(), is_confined(sandbox=False)) == (True, False)
