import csv
import io
import re

import pytest
from hand_ins import FILES, tarred, write, zipped
from league_project import arena

from arena.errors import BadInputError
from arena.league.setup import load_league
from arena.store import Store

pytestmark = pytest.mark.usefixtures("fake_executor")


def course(project, lines, folders, tables=()):
    (project.root / "students.csv").write_text("\n".join(["id,name,entry,owner", *lines]))
    for folder in folders:
        project.folder(f"entries/{folder}", owner="s-claimed")
    return project.write([{"path": "entries/*"}, *tables], roster="students.csv")


def export(project):
    text = arena("leaderboard", project.out, "--format", "csv").stdout
    return {row["id"]: row for row in csv.DictReader(io.StringIO(text.removeprefix("\ufeff")))}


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
    (project.root / "entries/c-new/weights").touch()
    setup = load_league(project.file)
    assert [entry.name for entry in setup.entries] == ["fox", "owl"]
    assert [(entry.name, entry.reason[:10]) for entry in setup.refused] == [("elk", "2 hand-ins")]
    assert re.search("c-old .*c-new", setup.strays[0].reason)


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


def test_a_mistyped_id_stops_the_run_and_its_letter_is_true(project):
    course(project, ["1,fox,a", "2,owl,b", "501,elk,*_510_*"], ["a", "b", "doe_501_bot"])
    said = project.run(expect=2).stderr
    assert re.search("(?s)doe_501_bot matches no line.*roster: elk.*--exclude-broken", said)
    assert arena("plan", project.file).exit_code == 2
    project.run("--exclude-broken")
    arena("feedback", project.out, "--out", project.root / "letters")
    letter = (project.root / "letters/elk/README.md").read_text()
    assert "If you handed one in, tell the organiser" in letter
    assert export(project).keys() == {"1", "2", "501"}


def test_the_guides_patterns_fit_the_downloads_of_learning_platforms(project):
    bot, attempt = zipped(FILES), "Lab 3_cy7_attempt_2026-05-04-10-00-00"
    files = {
        "Ada Li_11_assignsubmission_file/bot.zip": bot,
        "Ada Li_11_assignsubmission_onlinetext/onlinetext.html": "",
        "Al Wu_12_assignsubmission_file_bot.zip": bot,
        "Al Wu_12_assignsubmission_onlinetext_onlinetext.html": "",
        "kimbo_LATE_501_9001_bot.tar-1.gz": tarred(FILES),
        "kimbo_LATE_501_9002_report.docx": zipped({"word/document.xml": ""}),
        "kimbo_LATE_501_9003_figures.zip": zipped({"elo.png": ""}),
        f"{attempt}.txt": "",
        f"{attempt}_bot.zip": bot,
    }
    write(project.root / "entries", files)
    lines = ["1,a,*_11_assignsubmission_*", "2,b,*_12_assignsubmission_*", "3,c,*_501_*"]
    setup = load_league(course(project, [*lines, "4,d,*_cy7_attempt_*"], []).file)
    assert (sorted(entry.name for entry in setup.entries), setup.refused) == (list("abcd"), ())
    setup.require_all_matched(exclude_broken=False)


def test_a_refused_student_keeps_the_name_and_id_that_a_stray_also_has(project):
    course(project, ["1,fox,a", "2,owl,b", "3,elk,z"], ["a", "b", "elk"])
    write(project.root / "entries", {"z.rar": ""})
    project.run("--exclude-broken")
    assert (export(project)["3"]["name"], export(project)["3"]["status"]) == ("elk", "excluded")


@pytest.mark.parametrize(("ladder", "owner"), [(False, "team"), (True, None)])
def test_a_claimed_owner_stays_only_in_a_league_that_recorded_it(project, ladder, owner):
    for name in "ab":
        project.folder(f"entries/{name}", owner="team" if name == "a" else "other")
    project.write([{"path": "entries/a"}, {"path": "entries/b"}], ladder=ladder).run()
    project.write([{"path": "entries/*"}], ladder=ladder).run()
    with Store.open(project.out) as store:
        assert store.entrants[0].owner == owner
