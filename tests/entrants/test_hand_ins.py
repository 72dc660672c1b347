import unicodedata
from pathlib import Path

import pytest
from hand_ins import BOT_TOML, FILES, Link, tarred, under, write, zipped
from prepared_bots import prepare

from arena.entrants.entries import entry_from_argument
from arena.entrants.preparation import about_copies, identify
from arena.entrants.work_folders import scratch_root
from arena.league.setup import load_league
from arena.protocol.jobs import Clock, Limits

pytestmark = pytest.mark.usefixtures("warm_starts")

CODE = {"bot.py": FILES["bot.py"]}
SCRIPT = {"bot.toml": 'command = ["./run.sh"]', "run.sh": "#!/bin/sh\r\nexec python3 -S bot.py\r\n"}
NEWER = FILES | {"bot.py": "# newer"}
OTHERS = [{"plugin": "random"}, {"plugin": "greedy"}]


def load(project, files):
    write(project.root / "entries", files)
    return load_league(project.write([{"path": "entries/*"}, *OTHERS]).file)


def identified(setup):
    return identify(setup.entries[: -len(OTHERS)], setup.out, []).ready


def started(project, files):
    entry = entry_from_argument(str(write(project.root / "mine", files)))
    return prepare([entry], project.out, Clock(startup_ms=60_000), Limits())


@pytest.mark.parametrize(
    ("files", "mends"),
    [
        ({"ada.zip": zipped(FILES)}, []),
        ({"ada.ZIP": zipped(FILES | {"__MACOSX/._bot.py": ""})}, []),
        ({"ada.zip": tarred(FILES)}, []),
        ({"ada.tar-1.gz": tarred(FILES)}, []),
        ({"ada": zipped(FILES)}, []),
        ({"ada.zip": zipped({"/": ""} | FILES)}, []),
        ({"ada/bot.download": tarred(FILES)}, ["The bot was found in bot.download."]),
        ({"ada.tar.gz": tarred(under("ada"))}, ["The bot was found in ada."]),
        ({"ada/final.zip": zipped(under("b"))}, ["The bot was found in final.zip/b."]),
        (under("ada/x/y") | under("ada/__MACOSX/x"), ["The bot was found in x/y."]),
        (
            under("ada/x") | {"ada/report.pdf": "", "ada/data.zip": "junk"},
            ["The bot was found in x.", "What lies outside it was left out: data.zip, report.pdf."],
        ),
    ],
)
def test_a_bot_is_the_same_however_it_is_wrapped(project, files, mends):
    ada, plain = identified(load(project, files | under("plain")))
    assert (ada.spec.name, list(ada.notes), ada.spec.version) == ("ada", mends, plain.spec.version)
    assert ada.entry.source.name == next(iter(files)).partition("/")[0]
    assert ada.entry.archive == ada.entry.source.is_file()


@pytest.mark.parametrize("name", ["Bot.toml", "bot.toml.txt", "BOT.TOML.toml"])
def test_a_misnamed_bot_toml_is_read(project, name):
    entry = load(project, under("ada", CODE | {name: BOT_TOML})).entries[0]
    assert entry.mends == (f"{name} was read as bot.toml.",)


def test_a_bot_toml_at_the_top_settles_it(project):
    files = under("ada") | under("ada/old") | {"ada/bot.toml.txt": "", "ada/v1.zip": zipped(FILES)}
    entry = load(project, files).entries[0]
    assert (entry.folder, entry.mends) == (project.root / "entries/ada", ())


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        (under("ada", CODE), "Add a bot.toml"),
        (under("ada/a") | under("ada/b"), "2 bots: a/bot.toml, b/bot.toml. Keep one."),
        (under("ada/a") | {"ada/new.zip": zipped(FILES)}, "2 bots"),
        ({"ada/Bot.toml": BOT_TOML, "ada/bot.toml.txt": BOT_TOML}, "2 bots"),
        ({"ada/final.rar": ""}, "final.rar: it is not a zip or tar.gz"),
        ({"ada.tar.xz": tarred(FILES, "w:xz")}, "not a zip or tar.gz"),
        ({"ada.7z": ""}, "not a zip or tar.gz"),
        ({"ada.zip": "junk"}, "not a zip or tar.gz"),
        ({"ada.py": FILES["bot.py"]}, "Hand in the bot as one of those"),
        ({"ada": Link("moved")}, "broken link"),
        (under("ada") | {"ada.zip": zipped(NEWER)}, "ada.zip are hand-ins of one entrant"),
        (under("ada") | {"ada.rar": ""}, "ada.rar are hand-ins of one entrant"),
        ({"ada.tgz": tarred(FILES), "ada.zip": zipped(NEWER)}, "and differ. Keep one."),
        ({"ada/": "", "ada.zip": zipped({"bot.toml": "comand = 1"})}, "unknown key"),
        ({"ada/final.zip": "junk"}, "ada/final.zip: it is not a zip"),
        ({"ada.zip": zipped({"a/bot.toml": "comand = 1"})}, "ada.zip/a/bot.toml: unknown key"),
        ({"ada/x": Link("../bo"), "ada/y.zip": Link("../cy.zip")}, "holds none"),
        ({"ada.zip": zipped({"a.zip": zipped({"b.zip": zipped({"c.zip": ""})})})}, "4 deep"),
    ],
)
def test_what_is_ambiguous_or_missing_is_refused_with_its_cause(project, files, cause):
    (refused,) = load(project, files | under("bo") | {"cy.zip": zipped(FILES)}).refused
    assert refused.name == "ada"
    assert cause in refused.reason


def test_all_that_a_pattern_matches_is_entered_or_named_except_litter(project):
    litter = {"__MACOSX/._ada": "", "Thumbs.db": "", "desktop.ini": "", "__pycache__/x": ""}
    strays = {"report.pdf": "", "report.docx": zipped({"word/document.xml": ""}), "results/a": ""}
    setup = load(project, under("ada") | {"carl.zip": zipped(FILES)} | litter | strays)
    assert [entry.name for entry in setup.entries] == ["ada", "carl", "random", "greedy"]
    assert [stray.name for stray in setup.strays] == ["report.docx", "report.pdf", "results"]
    assert setup.refused == ()


def test_a_copy_or_a_match_with_no_bot_does_not_count_beside_a_bot(project):
    files = under("ada") | {"ada.zip": zipped(under("a")), "bo/": "", "bo.zip": zipped(FILES)}
    files |= {"Cy_7_assignsubmission_file/b.zip": zipped(FILES)}
    files |= {"Cy_7_assignsubmission_onlinetext/onlinetext.html": ""}
    setup = load(project, files)
    sources = [entry.source.name for entry in setup.entries if entry.source]
    assert (sources, setup.refused) == (["Cy_7_assignsubmission_file", "ada", "bo.zip"], ())
    assert len(setup.strays) == 3


def test_only_the_bots_that_may_play_stay_unpacked(project):
    before = set(scratch_root().rglob("*.bin"))
    archives = {
        "good": {"inner.zip": zipped(FILES | {"kept.bin": ""})},
        "none": CODE,
        "two": under("a") | under("b"),
        "typo": {"bot.toml": "comand = 1"},
        "random": FILES,
        "ada": NEWER,
        "pointer": FILES | {"w": "version https://git-lfs.github.com/spec/v1"},
    }
    files = {f"{name}.zip": zipped(own | {f"{name}.bin": ""}) for name, own in archives.items()}
    identified(load(project, files | under("ada")))
    assert [path.name for path in set(scratch_root().rglob("*.bin")) - before] == ["kept.bin"]


def test_a_pointer_of_git_lfs_is_refused_with_its_cure(project):
    pointer = f"version https://git-lfs.github.com/spec/v1\noid sha256:{'0' * 64}\nsize 9\n"
    setup = load(project, {"ada.zip": zipped(under("bot-main", FILES | {"net/w.pt": pointer}))})
    (ada,) = identify(setup.entries[:1], setup.out, []).broken
    assert ada.refused
    assert "net/w.pt. Run `git lfs pull`" in ada.reason


def test_a_stranger_cannot_name_its_own_owner(project):
    claim = FILES | {"bot.toml": f'{BOT_TOML}\nowner = "champion"'}
    write(
        project.root, under("entries/ada", claim) | {"bo.zip": zipped(claim)} | under("own", claim)
    )
    project.write([{"path": path} for path in ("entries/*", "bo.zip", "own")])
    assert [entry.owner for entry in load_league(project.file).entries] == [None, None, "champion"]


@pytest.mark.parametrize(("name", "encoding"), [("веса", "cp866"), ("权重", "gbk")])
def test_names_in_an_unknown_code_page_are_pointed_out_if_the_bot_has_them(project, name, encoding):
    raw = name.encode(encoding)
    inside, around = zipped(FILES | {"QQQQ.txt": ""}), zipped(under("QQQQ"))
    files = {"ada.zip": inside.replace(b"QQQQ", raw), "bo.zip": around.replace(b"QQQQ", raw)}
    ada, bo = identified(load(project, files))
    assert "Names that are not Unicode" in ada.notes[0]
    assert "Unicode" not in "".join(bo.notes)


@pytest.mark.slow
def test_a_name_from_macos_opens_as_it_is_typed(project):
    name = "données/café.txt"
    files = {"bot.py": f"open({name!r})\n{FILES['bot.py']}", unicodedata.normalize("NFD", name): ""}
    assert len(started(project, FILES | files).ready) == 1


def test_an_address_becomes_a_name_but_never_anothers(project):
    setup = load(project, under("a@uni") | under("b@uni") | under("b_uni"))
    sources = {entry.name: entry.source.name for entry in setup.entries if entry.source}
    assert sources == {"a_uni": "a@uni", "b_uni": "b_uni"}
    assert [refused.source.name for refused in setup.refused] == ["b@uni"]


def test_a_link_that_leads_out_or_on_and_on_costs_only_its_own_entry(project):
    chain = {f"{n}": Link(f"{n + 1}") for n in range(1_500)} | {"1500": Link("/")}
    files = under("ada", FILES | chain) | under("bo", FILES | {"data": Link("/data")}) | under("cy")
    setup = load(project, files)
    ada, bo = identify(setup.entries[:3], setup.out, []).broken
    assert (ada.name, bo.name) == ("ada", "bo")
    assert all("in its place" in bot.report or "in their place" in bot.report for bot in (ada, bo))


def test_copies_are_pointed_out_whatever_their_files_are_called(project):
    renamed = {"main.py": FILES["bot.py"], "bot.toml": 'command = ["x"]', "Thumbs.db": "x"}
    files = under("ada") | {"bo.zip": zipped(FILES)} | under("cy", renamed)
    bots = identified(load(project, files | under("di", FILES | {"bot.py": "# mine"})))
    assert about_copies(bots) == ["Note: these entries have the same code: ada, bo, cy."]
    assert [bot.notes for bot in bots] == [()] * 4


def test_an_entry_that_ran_in_the_first_release_keeps_its_version(project):
    files = SCRIPT | {"Thumbs.db": "x", "__MACOSX/._a": "y", "data/": "", "results/w": "1"}
    (bot,) = identified(load(project, under("ada", files)))
    assert bot.spec.version == "0b5e2d7927c2"


@pytest.mark.slow
def test_an_archive_that_cannot_be_read_stops_the_run_and_a_report_does_not(project):
    files = under("ada") | {"carl.zip": zipped(FILES), "report.pdf": ""}
    write(project.root / "entries", files | {"cy.tar.xz": tarred(FILES, "w:xz")})
    stderr = project.write([{"path": "entries/*"}]).run(expect=2).stderr
    assert "1 bot cannot play" in stderr
    assert "report.pdf is not a folder" in project.run("--exclude-broken").stderr
    assert dict(project.statuses()) == {"ada": "active", "carl": "active", "cy": "excluded"}


@pytest.mark.slow
def test_scripts_and_spellings_are_mended_in_the_snapshot_alone(project):
    toml = 'command = ["./run.sh", "bot.py"]'
    script = '\ufeff#!/bin/sh\r\nexec python3 -S "$1"\r\n'
    (bot,) = started(project, {"bot.toml": toml, "run.sh": script, "Bot.py": FILES["bot.py"]}).ready
    assert bot.notes[:2] == (
        "run.sh was converted from Windows to Unix text.",
        "run.sh was made executable.",
    )
    original = project.root / "mine/run.sh"
    assert (original.read_bytes(), original.stat().st_mode & 0o111) == (script.encode(), 0)


@pytest.mark.slow
def test_empty_folders_are_kept_even_if_added_later(project):
    files = FILES | {"bot.py": f"open('data/logs/x', 'w')\n{FILES['bot.py']}"}
    assert "data/logs/x" in started(project, files).broken[0].reason
    (bot,) = started(project, {"data/logs/": ""}).ready
    assert Path(bot.spec.dir, "data/logs/x").exists()


@pytest.mark.slow
@pytest.mark.parametrize("folder", ["results", ".cache", ".venv"])
def test_a_failing_bot_is_told_what_its_snapshot_left_out(project, folder):
    files = FILES | {"bot.py": f"open('{folder}/w')", f"{folder}/w": "1", ".git/HEAD": ""}
    assert f"Its snapshot leaves out {folder}/. " in started(project, files).broken[0].report


def test_weights_in_results_are_named_before_any_failure_but_a_leagues_results_are_not(project):
    files = under("ada", FILES | {"results/w": ""}) | under(
        "bo", FILES | {"results/a/results.db": ""}
    )
    ada, bo = identified(load(project, files))
    assert ("leaves out results/" in ada.notes[0], bo.notes) == (True, ())


@pytest.mark.slow
def test_a_bot_that_fails_to_start_once_is_tried_again(project):
    once = "import os\nif not os.path.exists('tried'):\n    open('tried', 'w'); 1 / 0\n"
    (bot,) = started(project, FILES | {"bot.py": once + FILES["bot.py"]}).ready
    assert bot.notes == ("It started only at the second try.",)
