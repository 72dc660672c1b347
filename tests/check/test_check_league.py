import json
import shutil

import pytest
from hand_ins import FILES, Link, importing, offline, tarred, under, wheel, write, zipped
from in_process import invoke
from league_project import bot, toml_lines
from public_surface import RELEASE

from arena.audit import yardsticks
from arena.engine import RULES_VERSION

pytestmark = pytest.mark.usefixtures("warm_starts", "quick_compilers")

TWO_SEATS = {"players": 2}


@pytest.fixture
def one_yardstick(monkeypatch):
    """Asking all the bundled bots takes longer than checking two entries."""
    monkeypatch.setattr(yardsticks, "PLUGINS", ("random",))
    monkeypatch.setattr(yardsticks, "STARTERS", ())


def running(*command):
    return FILES | {"bot.toml": toml_lines({"command": command})}


@pytest.mark.slow
def test_a_course_of_hand_ins_gets_one_verdict_each(project, monkeypatch):
    offline(monkeypatch, project.root / "cache")
    script = running("./run.sh") | {"run.sh": "#!/bin/sh\r\nexec python -S bot.py\r\n"}
    files = under("plain") | under("Zoë@uni/project", script)
    files |= {"copy.tar.gz": tarred(FILES), "junk.zip": "x", "report.pdf": "", "Thumbs.db": ""}
    files |= {"spicy.zip": zipped(importing("spice") | {"requirements.txt": "spice"})}
    files |= under("torch", importing("torch") | {"requirements.txt": "torch"})
    files |= under("frozen", importing("os") | {"requirements.txt": "colorama==0.4.6"})
    files |= under("link", FILES | {"data": Link("/home/student/data.csv")})
    files |= under("prints", importing("sys; print('thinking', flush=True)"))
    write(project.root / "entries", files)
    project.folder("entries/unbuilt", build=["sh", "-c", "echo 'error: no'; exit 1"])
    limits = {"sandbox": bool(shutil.which("bwrap"))}
    project.write(
        [{"path": "entries/*"}], game=TWO_SEATS, limits=limits, packages=[wheel(project.root)]
    )
    result = invoke("check", "--league", project.file, "--format", "json", exit_code=5)
    report = json.loads(result.stdout)
    bots = {bot["name"]: bot for bot in report["bots"]}
    expected = {
        "plain": ("passed", "legal answers"),
        "copy": ("passed", "legal answers"),
        "spicy": ("passed", "legal answers"),
        "Zoë_uni": ("passed", "run.sh was made executable"),
        "junk": ("refused", "not a zip"),
        "torch": ("failed", "asks for torch"),
        "frozen": ("passed", "asks for colorama"),
        "link": ("refused", "leads out"),
        "prints": ("failed", "thinking"),
        "unbuilt": ("failed", "error: no"),
        "report.pdf": ("ignored", "not a folder"),
    }
    assert (report["passed"], bots.keys()) == (False, expected.keys())
    for name, (verdict, cause) in expected.items():
        assert bots[name]["result"] == verdict, bots[name]
        assert cause in str(bots[name]["findings"])
    copy = bots["copy"]
    assert (copy["source"], copy["same_code_as"]) == ("copy.tar.gz", ["plain", "unbuilt"])
    assert not project.out.exists()


@pytest.mark.slow
def test_the_table_quotes_a_failure_as_text_and_a_stray_file_fails_nothing(project, one_yardstick):
    write(project.root / "entries", under("ada") | {"notes.txt": ""})
    project.write([{"path": "entries/*"}, "b"])
    table = invoke("check", "--league", project.file).stdout
    assert "3 entries: 2 passed, 1 ignored." in table
    write(project.root / "entries/ada", {"bot.py": r"raise SystemExit('\x1b[2J oops')"})
    table = invoke("check", "--league", project.file, exit_code=5).stdout
    assert r"> \x1b[2J oops" in table
    assert "  stderr:" in invoke("check", "--league", project.file, "ada", exit_code=5).stdout


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("bwrap"), reason="needs bubblewrap")
def test_an_entrant_gets_the_events_memory_without_its_entries(project):
    needs = "time; ballast = b'x' * 120 * 2**20; time.sleep(0.1)"
    mine = write(project.root, {"mine.zip": zipped(importing(needs))}) / "mine.zip"
    keys = {"bots": [{"path": "entries/*"}], "game": {"players": 3, "expansions": ["kebab"]}}
    project.write(**keys, limits={"sandbox": True, "memory": "1GB"})
    assert '"mine" passed' in invoke("check", "--league", project.file, mine).stdout
    project.write(**keys, limits={"sandbox": True, "memory": "64MB"})
    for flags in ([], ["--no-sandbox"]):
        failure = invoke("check", "--league", project.file, mine, *flags, exit_code=5).stdout
        assert "memory" in failure


@pytest.mark.slow
def test_under_a_league_a_refused_folder_fails(project):
    mine = write(project.root / "mine", {"bot.py": ""})
    result = invoke("check", "--league", project.write().file, mine, exit_code=5)
    assert "FAILED   hand-in" in result.stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "Give a BOT"),
        (["--league", "league.toml", "--move", "1s"], "--move does not go with --league"),
        (["--league", "league.toml", "--no-sandbox"], "one BOT of your own"),
        (["--league", "league.toml", "adda"], 'Did you mean "ada"?'),
    ],
)
def test_bad_usage_is_explained(project, monkeypatch, arguments, cause):
    monkeypatch.chdir(project.write(["ada", "bo"]).root)
    assert cause in invoke("check", *arguments, exit_code=2).stderr


@pytest.mark.slow
def test_a_started_league_is_checked_under_the_rules_that_it_keeps(project):
    lines = (
        f"(line if '{RULES_VERSION}' not in line else sys.exit('new rules') for line in sys.stdin)"
    )
    write(project.root, under("old", importing(f"sys; sys.stdin = {lines}")))
    command = ("check", "--league", project.write(game=TWO_SEATS | {"max_rounds": 1}).file)
    assert "new rules" in invoke(*command, project.root / "old", exit_code=5).stdout
    shutil.copytree(RELEASE / "stored/unfinished", project.out)
    assert "passed" in invoke(*command, project.root / "old").stdout


@pytest.mark.slow
def test_a_bot_that_crashes_now_and_then_fails_the_check(project, one_yardstick):
    frail = bot("frail", options={"crash_at": 2, "one_game_in": 2})
    project.write([frail, "b"], game={"players": [2, 3, 4, 5]}, schedule={"blocks": 1})
    said = invoke("check", "--league", project.file, exit_code=5).stderr
    assert "1 entry failed the check." in said
    assert "cannot play" not in said
