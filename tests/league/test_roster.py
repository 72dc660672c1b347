import csv
import io

import pytest
from league_project import arena

from arena.errors import BadInputError
from arena.league.setup import load_league

pytestmark = pytest.mark.usefixtures("fake_executor")


def course(project, lines, folders, tables=()):
    (project.root / "students.csv").write_text("\n".join(["id,name,entry,owner", *lines]))
    for folder in folders:
        project.folder(f"entries/{folder}", owner="s-claimed")
    return project.write([{"path": "entries/*"}, *tables], roster="students.csv")


def export(project):
    text = arena("leaderboard", project.out, "--format", "csv").stdout
    return {row["id"]: row for row in csv.DictReader(io.StringIO(text))}


def test_the_export_has_ids_and_the_site_has_none(project):
    lines = ["s-001,fox,*s-001*,", "s-002,owl,BEN S-002,Team B", "s-003,elk,*s-003*", "s-004,yak,"]
    course(project, [*lines, "s-005,emu,s-005.pdf"], ["Ada_s-001_file", "Ben s-002", "s-stranger"])
    for report in ("s-001.pdf", "s-005.pdf"):
        (project.root / "entries" / report).write_text("my report")
    said = project.run("--exclude-broken").stderr
    assert "s-stranger matches no line" in said
    assert "lines of the roster: elk, yak" in said
    assert {id_: (r["name"], r["status"], r["owner"]) for id_, r in export(project).items()} == {
        "s-001": ("fox", "active", ""),
        "s-002": ("owl", "active", "Team B"),
        "s-003": ("elk", "absent", ""),
        "s-004": ("yak", "absent", ""),
        "s-005": ("emu", "excluded", ""),
    }
    site = project.root / "site"
    assert arena("site", project.out, "--out", site, "--replays", 0).exit_code == 0
    files = [path for path in site.rglob("*") if path.is_file()]
    published = "".join(f"{path.name} {path.read_text()}" for path in files)
    assert "owl" in published
    for private in ("s-00", "s-stranger", "s-claimed", "yak"):
        assert private not in published


def test_a_late_student_is_admitted_by_name_and_an_id_may_be_corrected(project):
    course(project, ["1,fox,a", "2,owl,b", "3,elk,c"], "ab").run()
    assert "no hand-in matches" in project.run("--admit", "elk", expect=2).stderr
    course(project, ["11,fox,a", "2,owl,b", "3,elk,c"], "c")
    assert "add --admit elk" in project.run().stderr
    assert (export(project)["11"]["name"], export(project)["3"]["status"]) == ("fox", "absent")
    project.run("--admit", "elk")
    assert (export(project)["3"]["admitted"], len(export(project))) == ("late", 3)


def test_two_hand_ins_for_one_line_cost_only_that_entrant(project):
    course(project, ["1,fox,a", "2,owl,b", "3,elk,c*"], ["a", "b", "c-old", "c-new"])
    setup = load_league(project.file)
    assert [entry.name for entry in setup.entries] == ["fox", "owl"]
    assert [(entry.name, entry.reason[:10]) for entry in setup.refused] == [("elk", "2 hand-ins")]
    assert "c-old" in setup.warnings[0]


def test_the_organisers_own_bots_need_no_line(project):
    project.folder("house")
    tables = [{"plugin": "random"}, {"path": "house", "name": "boss"}]
    setup = load_league(course(project, ["1,fox,random"], ["random"], tables).file)
    assert [entry.name for entry in setup.entries] == ["fox", "random", "boss"]


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (["1,fox,a", "1,owl,b"], "lines 2 and 3 have the same id"),
        (["1,fox,a", "2,Fox,b"], "lines 2 and 3 have the same name"),
        (["1,fox,a", "2,owl,*"], "lines 2 and 3 both match"),
        (["1,fox@uni.example,a"], "line 2: the name"),
        (["1,fox,a", "2,random,"], "gives to another bot"),
    ],
)
def test_an_ambiguous_roster_is_refused(project, lines, cause):
    with pytest.raises(BadInputError, match=cause):
        load_league(course(project, lines, "ab", [{"plugin": "random"}]).file)


def test_the_league_file_names_the_rosters_encoding(project):
    course(project, [], "ab")
    (project.root / "students.csv").write_text("id,name,entry\n1,Ayşe,a\n2,owl,b", "cp1254")
    project.write([{"path": "entries/*"}], roster="students.csv", roster_encoding="cp1254")
    assert [entry.name for entry in load_league(project.file).entries] == ["Ayşe", "owl"]
    project.write([{"path": "entries/*"}], roster="students.csv", roster_encoding="ANSI")
    with pytest.raises(BadInputError, match='"roster_encoding": it must name an encoding'):
        load_league(project.file)
