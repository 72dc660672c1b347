"""Late, mended and changed entries, and bots that fail in a league that has started."""

import json
import shutil
from collections import Counter

import pytest
from fake_executor import use_fake_executor
from league_project import arena, bot
from msgspec.structs import replace

from arena.errors import BrokenBotError
from arena.store import StoreWriter

pytestmark = [pytest.mark.usefixtures("fake_executor"), pytest.mark.usefixtures("warm_starts")]


def played(project, start=0):
    return Counter(name for names, _ in project.games()[start:] for name in set(names))


def rows(project):
    board = json.loads(arena("leaderboard", project.out, "--format", "json").stdout)
    return {row["name"]: row for row in board["bots"] + board["unranked"]}


def fail_to_start(monkeypatch, name, times=1000):
    failures = iter(range(times))

    def handshake(spec, *_):
        if spec.name == name and next(failures, None) is not None:
            raise BrokenBotError(f'The bot "{name}" was not ready in time.')

    monkeypatch.setattr("arena.entrants.preparation.handshake", handshake)


def assert_the_draw_verifies(project):
    """The made-up games have no moves, so only they may differ."""
    arena("seed", "reveal", project.out)
    assert "The schedule and the deals came from the seed" in arena("verify", project.out).stdout


@pytest.mark.parametrize(
    ("format_", "blocks", "needed"),
    [("round-robin", 40, 30), ("gauntlet", 20, 10), ("sampled", 20, 10), ("adaptive", 20, 10)],
)
@pytest.mark.slow
def test_a_late_entry_plays_only_what_it_needs(project, format_, blocks, needed):
    keys = {"seed": None, "game": {"players": 3}, "schedule": {"format": format_, "blocks": blocks}}
    project.write("abcdef", **keys).run()
    before = project.games()
    assert "add --admit g" in project.write("abcdefg", **keys).run(expect=2).stderr
    result = project.run("--admit", "g")
    assert f"Admitted after the start: g (late, after {blocks} blocks)" in result.stderr
    assert project.games()[: len(before)] == before
    assert project.stored_blocks() == blocks + needed
    assert played(project, len(before))["g"] == 3 * needed
    if format_ == "round-robin":
        assert set(played(project).values()) == {3 * needed}
    for flags in ([], ["--admit", "g"]):
        assert "blocks are played" in project.run(*flags).stderr
    assert_the_draw_verifies(project)


@pytest.mark.parametrize("format_", ["round-robin", "sampled", "adaptive"])
@pytest.mark.slow
def test_interruptions_do_not_change_an_admission(project, monkeypatch, format_):
    def course(out, pauses):
        keys = {"game": {"players": [2, 3]}, "schedule": {"format": format_, "blocks": 40}}
        project.out = project.root / out
        use_fake_executor(monkeypatch, interrupt_after=20)
        project.write("abcde", out=out, **keys).run(expect=130)
        project.write("abcdefg", out=out, **keys)
        flags = ["--admit", "f", "--admit", "g"]
        for blocks in pauses:
            use_fake_executor(monkeypatch, interrupt_after=blocks)
            project.run(*flags, expect=130)
            flags = []
        use_fake_executor(monkeypatch)
        project.run(*flags, "--jobs", 1 + len(pauses))
        return project.games()

    assert course("broken", [0, 3, 16, 2]) == course("unbroken", [])
    assert played(project)["f"] > 40


def test_late_entries_do_not_meet_each_other_or_their_owners_bots(project):
    keys = {"game": {"players": 3}, "schedule": {"format": "sampled", "blocks": 12}}
    project.write([bot("a", owner="x"), *"bcdef"], **keys).run()
    project.write([bot("a", owner="x"), *"bcdef", bot("g", owner="x"), "h"], **keys)
    project.run("--admit", "g", "--admit", "h")
    tables = [set(names) for names, _ in project.games()[36:]]
    assert not any({"g", "h"} <= table or {"a", "g"} <= table for table in tables)
    assert played(project)["g"] == played(project)["h"] == 18


def test_a_changed_entry_starts_afresh_and_its_old_games_stay(project):
    project.write("abc", seed=None, game={"players": 2}).run()
    project.write([*"ab", bot("c", options={"v": 2})], seed=None, game={"players": 2})
    project.run("--admit", "c")
    assert project.statuses() == [
        ("a", "active"),
        ("b", "active"),
        ("c", "replaced"),
        ("c", "active"),
    ]
    assert (rows(project)["c"]["admitted"], rows(project)["c"]["games"]) == ("changed", 4)
    assert "blocks are played" in project.run().stderr
    assert_the_draw_verifies(project)


def test_a_mended_entry_comes_in_on_request(project):
    project.folder("c", dir="..")
    project.write([*"ab", {"path": "c"}]).run("--exclude-broken")
    assert '"c" is refused' in project.run("--admit", "c", expect=2).stderr
    project.folder("c")
    assert "add --admit c" in project.run().stderr
    assert rows(project)["c"]["status"] == "excluded"
    project.run("--admit", "c")
    assert (rows(project)["c"]["admitted"], rows(project)["c"]["games"]) == ("mended", 12)
    assert len(project.statuses()) == 3


def test_a_broken_resubmission_replaces_nothing(project, monkeypatch):
    project.write("abc").run()
    before = rows(project)
    fail_to_start(monkeypatch, "c")
    project.write([*"ab", bot("c", options={"v": 2})])
    project.run("--admit", "c", "--exclude-broken", expect=5)
    assert rows(project) == before


def test_only_a_bot_of_the_file_that_is_not_disqualified_can_be_admitted(project):
    project.write(["alpha", "beta", "gamma"]).run()
    assert 'Did you mean "alpha"' in project.run("--admit", "alpa", expect=2).stderr
    arena("disqualify", project.out, "beta", "--reason", "late")
    assert "--undo" in project.run("--admit", "beta", expect=2).stderr


def test_a_started_league_takes_an_archive_only_on_request(project):
    for name in "bc":
        project.folder(f"entries/{name}")
    project.write([{"path": "entries/*"}]).run()
    shutil.make_archive(project.root / "entries/a", "zip", project.folder("elsewhere"))
    assert "add --admit a" in project.run(expect=2).stderr
    assert "a" not in rows(project)
    project.run("--admit", "a")
    assert rows(project)["a"]["games"]


def test_a_passing_failure_does_not_drop_a_bot_that_has_played(project, monkeypatch):
    project.write("abc").run()
    project.write("abc", schedule={"blocks": 6})
    fail_to_start(monkeypatch, "c")
    assert "arena disqualify" in project.run("--exclude-broken", expect=5).stderr
    assert (rows(project)["c"]["status"], project.stored_blocks()) == ("active", 3)
    fail_to_start(monkeypatch, "c", times=1)
    project.run("--exclude-broken")
    assert rows(project)["c"]["games"] == 18


def test_on_a_ladder_a_bot_that_has_played_sits_out_and_keeps_its_rank(project, monkeypatch):
    project.write("abc", ladder=True).run()
    fail_to_start(monkeypatch, "c")
    assert "sits out" in project.run("--exclude-broken").stderr
    assert (rows(project)["c"]["status"], rows(project)["c"]["games"]) == ("active", 9)
    use_fake_executor(monkeypatch)
    project.run()
    assert rows(project)["c"]["games"] == 18


def test_a_bot_that_was_dropped_after_it_played_returns_on_request(project, monkeypatch):
    project.write("abc", game={"players": 2}).run()
    with StoreWriter.open(project.out) as store:
        dropped = replace(store.entrants[2], status="excluded", reason="It was slow.")
        store.describe(store.league, [*store.entrants[:2], dropped], store.stages)
    project.write("abc", game={"players": 2}, schedule={"blocks": 4})
    fail_to_start(monkeypatch, "c")
    project.run()
    assert (rows(project)["c"]["status"], project.stored_blocks()) == ("excluded", 4)
    use_fake_executor(monkeypatch)
    project.run("--admit", "c")
    assert (rows(project)["c"]["status"], rows(project)["c"]["games"]) == ("active", 8)


def test_a_reinstated_bot_catches_up(project):
    project.write("abc", game={"players": 2}).run()
    arena("disqualify", project.out, "c", "--reason", "copied")
    project.write("abc", game={"players": 2}, schedule={"blocks": 4}).run()
    arena("disqualify", project.out, "c", "--undo")
    project.run()
    assert set(played(project).values()) == {12}  # three passes, one of which made up for the first
