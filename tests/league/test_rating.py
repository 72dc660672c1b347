"""A league file's say in the standings: the order, and reference entries."""

import json

import pytest
from league_project import Project, arena, bot

from arena.league import plan
from arena.store import Store
from benchmarks.shared.made_up_league import drawn_blocks, write_league

pytestmark = pytest.mark.usefixtures("fake_executor")


def board(project):
    return json.loads(arena("leaderboard", project.out, "--format", "json").stdout)


def order_after(project, blocks, **rating):
    project.write(rating=rating, schedule={"blocks": blocks}).run()
    return board(project)["rating"]["order"]


def test_a_started_league_keeps_its_order_until_the_file_states_another(project):
    assert order_after(project, 1, order="score") == "score"
    assert order_after(project, 2) == "score"
    assert order_after(project, 2) == "score"  # with nothing left to play
    assert order_after(project, 2, order="trueskill") == "trueskill"


def test_openskill_never_brings_in_trueskill(project):
    assert order_after(project, 1) == "trueskill"
    assert order_after(project, 1, model="openskill") == "elo"
    both = project.write(rating={"model": "openskill", "order": "trueskill"})
    assert 'order must be "elo" or "score"' in both.run(expect=2).stderr


def test_drift_that_would_be_ignored_is_pointed_out(project):
    assert '"tau" in [rating]' in project.write(rating={"tau": 0.1}).run().stderr


def test_a_reference_is_rated_with_no_rank_no_letter_and_no_place_in_a_final(project):
    strong = bot("pass-mark", reference=True, options={"elo": 2000})
    table = project.write([strong, "a", "b"], schedule={"blocks": 4}).run().stdout
    assert "pass-mark (reference)" in table
    first, *others = board(project)["bots"]
    assert (first["name"], first["rank"], first["reference"]) == ("pass-mark", None, True)
    assert first["mu"] > others[0]["mu"]
    assert [row["rank"] for row in others] == [1, 2]
    assert sum(row["chance_first"] for row in others) == pytest.approx(1)

    arena("feedback", project.out, "--out", project.root / "letters")
    letters = {file.parent.name: file for file in project.root.glob("letters/*/README.md")}
    assert letters.keys() == {"a", "b"}
    assert " of 2, by TrueSkill" in letters["a"].read_text()

    arena("site", project.out, "--out", project.root / "site", "--replays", 0)
    page = (project.root / "site/index.html").read_text()
    assert f"{others[0]['name']}</a> leads." in page
    assert "None" not in page

    final = Project(project.root / "final").write([{"from": "../out", "top": 2}])
    final.run()
    assert {name for name, _ in final.statuses()} == {"a", "b"}


def test_a_bot_can_be_made_a_reference_afterwards_and_no_rating_moves(project):
    project.write("abc").run()
    before = project.ratings()
    project.write([bot("a", reference=True), "b", "c"]).run()
    assert project.ratings() == before
    assert [row["name"] for row in board(project)["bots"] if not row["rank"]] == ["a"]


def test_a_reference_needs_no_line_in_the_roster(project):
    for folder in ("entries/a", "entries/b", "staff"):
        project.folder(folder)
    (project.root / "roster.csv").write_text("id,name,entry\n1,Ada,a\n2,Bo,b\n")
    tables = [{"path": "entries/*"}, {"path": "staff", "reference": True}]
    project.write(tables, roster="roster.csv", limits={"sandbox": False}).run()
    assert [row["name"] for row in board(project)["bots"] if row["reference"]] == ["staff"]


def test_the_live_table_rates_less_often_as_rating_takes_longer(tmp_path, monkeypatch):
    now, ratings = [0.0], []

    def slow_ratings(*_):
        now[0] += 1
        ratings.append(now[0])
        return {0: 26.0}

    monkeypatch.setattr(plan, "current_ratings", slow_ratings)
    monkeypatch.setattr(plan.time, "monotonic", lambda: now[0])
    elos = dict.fromkeys("abcd", 0)
    with Store.open(write_league(tmp_path / "live", elos, drawn_blocks(elos, 1))) as store:
        live = plan.LeaguePlan(store, [])
        while now[0] < 200:
            now[0] += 0.25
            live.refresh()
            live.picture("")
    assert 2 <= len(ratings) <= 5
