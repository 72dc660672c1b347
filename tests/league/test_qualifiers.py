"""A final that takes the best of another league."""

import shutil

import pytest
from league_project import Project, arena, bot
from public_surface import RELEASE
from release_runs import with_todays_bundled_bots

pytestmark = pytest.mark.usefixtures("fake_executor")


def final_of(project, **table):
    return Project(project.root / "final").write([{"from": "../out"} | table])


def versions(project):
    with project.store() as store:
        return {entrant.name: entrant.version for entrant in store.entrants}


def test_the_best_play_in_the_versions_that_qualified(project):
    folder = project.folder("entries/a", options={"elo": 2000})
    project.folder("entries/weak", options={"elo": -2000})
    others = [{"plugin": "random", "name": "b", "options": {"elo": 1000}}, "c"]
    project.write([{"path": "entries/*"}, *others], schedule={"blocks": 30}).run()
    shutil.rmtree(folder)
    for snapshot in (project.out / "snapshots").glob("a-*[0-9a-f]"):
        if not snapshot.suffix:
            (snapshot / "log.txt").write_text("written as it played")
    final = final_of(project, top=3)
    assert "Warning" not in final.run().stderr
    assert versions(final) == {name: versions(project)[name] for name in "abc"}


def test_a_bot_that_ran_in_place_and_has_changed_is_not_passed_off(project):
    project.write("abc").run()
    (project.root / "bot.py").write_text("# better")
    assert "has changed or is gone" in final_of(project).run(expect=2).stderr


def test_a_cut_inside_the_error_bars_draws_a_warning(project):
    project.write([bot("a", options={"elo": 2000}), *"bc"], schedule={"blocks": 10}).run()
    said = final_of(project, top=2).run().stderr
    assert "the cut after rank 2" in said
    doubted = said.split("error bars.")[1].split("To settle")[0]
    assert sorted(part.split(": ")[1] for part in doubted.strip(" .").split(". ")) == ["b", "c"]


def test_a_finalist_that_loses_its_trust_is_named(project):
    project.folder("b")
    project.write([bot("a", trusted=True), {"path": "b", "trusted": True}, "c"]).run()
    named = final_of(project).run().stderr.split("and are not here: ")[1].split(".")[0]
    assert sorted(named.split(", ")) == ["a", "b"]


def test_the_disqualified_do_not_qualify(project):
    project.write([bot("a", options={"elo": 2000}), *"bc"]).run()
    arena("disqualify", project.out, "a", "--reason", "copied")
    final = final_of(project, top=3)
    assert "has only 2 rated bots" in final.run().stderr
    assert sorted(versions(final)) == ["b", "c"]


def test_an_unfinished_league_of_the_first_release_is_a_qualifier_with_a_warning(project):
    shutil.copytree(RELEASE / "stored/unfinished", project.out)
    final = final_of(project)
    assert 'the code that "planner" played with' in final.run(expect=2).stderr
    with_todays_bundled_bots(project.out)
    assert "is unfinished" in final.run().stderr
    assert sorted(versions(final)) == ["planner", "random"]


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ({"from": "nowhere"}, "is not a folder"),
        ({"from": "out", "name": "x"}, 'only with "top"'),
        ({"plugin": "random", "top": 2}, '"top" goes with "from"'),
        ({"form": "out"}, 'Did you mean "from"'),
    ],
)
def test_a_bad_table_is_refused(project, table, cause):
    assert cause in project.write([table]).run(expect=2).stderr
