"""A ladder across separate runs. Dice stand in for the games."""

from collections import Counter

import pytest
from fake_executor import use_fake_executor
from league_project import arena, bot

pytestmark = [pytest.mark.usefixtures("fake_executor"), pytest.mark.usefixtures("warm_starts")]


def climb(project, bots, blocks=20, players=2):
    """One run. Returns the bots at each game that it added."""
    before = len(project.games()) if project.stored_blocks() else 0
    project.write(bots, ladder=True, schedule={"blocks": blocks}, game={"players": players}).run()
    return [names for names, _ in project.games()[before:]]


def test_bots_join_change_and_leave(project):
    assert len(climb(project, "abcd", blocks=100)) == 200

    games = climb(project, "abcde")
    assert len(games) == 40
    assert all("e" in names for names in games[:6])

    games = climb(project, [bot("a", options={"elo": 900}), *"bcde"], blocks=40)
    assert all("a" in names for names in games[:6])
    assert project.ratings()[0][0] == "a"
    assert project.ratings()[0][3] == sum("a" in names for names in games)

    games = climb(project, [bot("a", options={"elo": 900}), *"cde"])
    assert not any("b" in names for names in games)
    assert sorted(name for name, *_ in project.ratings()) == ["a", "c", "d", "e"]
    assert project.statuses()[:2] == [("a", "replaced"), ("b", "removed")]
    assert "a@" in arena("leaderboard", project.out).stdout


def test_a_version_that_comes_back_keeps_its_games(project):
    climb(project, "abc")
    climb(project, [bot("a", options={"depth": 2}), "b"])
    climb(project, "abc")
    assert project.statuses() == [*((name, "active") for name in "abc"), ("a", "replaced")]


def test_a_run_that_was_cut_short_is_finished_before_more_is_added(project, monkeypatch):
    climb(project, "abc")
    use_fake_executor(monkeypatch, interrupt_after=5)
    project.run(expect=130)
    use_fake_executor(monkeypatch)
    project.run()
    assert project.stored_blocks() == 40
    project.run()
    assert project.stored_blocks() == 60


def test_a_ladder_goes_on_under_new_rules_and_records_that(project, monkeypatch):
    climb(project, "ab")
    monkeypatch.setattr("arena.run.resume.RULES_VERSION", "later")
    monkeypatch.setattr("arena.run.resume.PLAYABLE", ["later"])
    climb(project, "ab")
    with project.store() as store:
        assert [(stage.first_block, stage.rules == "later") for stage in store.stages] == [
            (0, False),
            (20, True),
        ]


def test_a_ladder_still_refuses_other_clocks(project):
    climb(project, "ab")
    assert "[clock] move" in project.write(ladder=True, clock={"move": "1s"}).run(expect=2).stderr


def test_a_refused_entry_may_try_again(project):
    project.folder("c", dir="..")
    project.write([*"ab", {"path": "c"}], ladder=True).run("--exclude-broken")
    project.folder("c")
    project.run()
    assert project.statuses()[2:] == [("c", "replaced"), ("c", "active")]


@pytest.mark.slow
def test_ratings_do_not_go_stale_when_ten_stronger_bots_join_after_5000_games(project):
    old = [bot(f"old {rung}", options={"elo": 100 * rung}) for rung in range(10)]
    new = [bot(f"new {rung}", options={"elo": 100 * rung}) for rung in range(10, 20)]
    assert len(climb(project, old, blocks=1250, players=4)) == 5000
    games = climb(project, old + new, blocks=600, players=4)
    assert [name for name, *_ in project.ratings()] == [b["name"] for b in reversed(old + new)]
    assert len(Counter(name for names in games for name in names)) == 20
