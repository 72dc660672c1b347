"""One version is never two programs, wherever a bot's files lie."""

import json
import os
import sys

import pytest
from bot_folders import SHORT_GAMES, bot_folder
from hand_ins import write
from in_process import invoke
from league_project import bot

from arena.entrants.preparation import identify
from arena.league.plan import LeaguePlan
from arena.league.setup import load_league
from arena.protocol.jobs import Limits


def version(project, table, limits=Limits()):  # noqa: B008 (frozen)
    setup = load_league(project.write([table, {"plugin": "random"}]).file)
    lineup = identify(setup.entries[:1], setup.out, setup.private_paths, limits=limits)
    return lineup.ready[0].spec.version


def follows(project, table, name):
    write(project.root, {name: "# one"})
    first = version(project, table)
    write(project.root, {name: "# two"})
    return version(project, table) != first


@pytest.mark.parametrize("kind", [{"plugin": "greedy"}, {"path": "a"}, bot("a"), bot("a", dir="a")])
@pytest.mark.parametrize("named", ["models/net.bin", "models"])
@pytest.mark.parametrize("shape", [str, lambda path: [str(path)]])
def test_what_an_option_names_is_part_of_the_version(project, kind, named, shape):
    project.folder("a")
    table = kind | {"options": {"weights": shape(project.root / named)}}
    assert follows(project, table, "models/net.bin")


def test_a_relative_option_is_read_from_the_working_folder(project, monkeypatch):
    assert follows(project, bot("a", options={"weights": "net.bin"}), "net.bin")
    monkeypatch.chdir(project.folder("here"))
    assert follows(project, {"plugin": "greedy", "options": {"weights": "w"}}, "here/w")


@pytest.mark.parametrize(("key", "named"), [("log", "x"), ("out", "x.log"), ("home", ".")])
def test_a_log_or_a_shared_folder_is_not(project, key, named):
    table = bot("a", options={key: str(project.root / named)})
    assert not follows(project, table, named.replace(".", "x") if named == "." else named)


def test_a_confined_hand_ins_version_says_nothing_of_the_hosts_files(project):
    project.folder("a", options={"probe": str(project.root / "grades")})
    first = version(project, {"path": "a"}, Limits(sandbox=True))
    write(project.root, {"grades": "A+"})
    assert version(project, {"path": "a"}, Limits(sandbox=True)) == first


@pytest.mark.parametrize("key", ["command", "build"])
def test_what_a_bot_toml_names_outside_its_folder_is_part_of_the_version(project, key):
    project.folder("a", **{key: ["sh", str(project.root / "elsewhere/run.sh")]})
    assert follows(project, {"path": "a"}, "elsewhere/run.sh")


def test_a_linked_folder_is_part_of_a_bot_that_runs_in_place(project):
    (project.folder("a") / "models").symlink_to(project.root / "models")
    assert follows(project, bot("a", dir="a"), "models/net.bin")


@pytest.mark.parametrize(
    ("command", "files", "used"),
    [
        (["{python}", "a.py"], {"a.py": "import os, b as c"}, "b.py"),
        (["{python}", "x/a.py"], {"x/a.py": "from b import f", "x/b.py": "import c"}, "x/c.py"),
        (["{python}", "-m", "p"], {"p/__main__.py": "from . import (\n  a,\n  b,\n)"}, "p/b.py"),
        (["{python}", "a.py"], {"a.py": "sys.path.append('lib'); import b"}, "lib/b.py"),
        (["{python}", "a.py"], {"a.py": "open('net.bin')"}, "net.bin"),
        (["node", "x/a.js"], {"x/a.js": "require('./b')"}, "x/b.js"),
        (["sh", "a.sh"], {"a.sh": 'exec python3 "$HERE/b.py"', "b.py": "import c"}, "c.py"),
        (["sh", "-c", "exec python3 a.py"], {}, "a.py"),
        (["java", "-cp", "classes", "Bot"], {}, "classes/Search.class"),
        (["java", "Bot"], {"Bot.class": "x"}, "Search.class"),
    ],
)
def test_what_a_bare_command_loads_is_part_of_the_version(project, command, files, used):
    write(project.root, files)
    assert follows(project, bot("a", command=command), used)
    assert not follows(project, bot("a", command=command), "unused.py")


def install(project, monkeypatch, how):
    """Make `brain` importable from the folder `lib`. Returns its file that is imported."""
    site, lib = "env/lib/python3/site-packages", project.root / "lib"
    monkeypatch.setattr("site.getsitepackages", lambda: [str(project.root / site)])
    if how == "PYTHONPATH":
        monkeypatch.setenv("PYTHONPATH", str(lib))
    elif how == "pth":
        write(project.root / site, {"_brain.pth": f"{lib}\n"})
    else:
        file = "brain/search.py" if how == "copy" else "__editable___brain_finder.py"
        origin = json.dumps({"url": lib.as_uri(), "dir_info": {}})
        info = {"direct_url.json": origin, "RECORD": f"{file},,\n"}
        write(project.root / site / "brain-1.dist-info", info)
        write(project.root / site, {file: f"MAPPING = { ({'brain': str(lib / 'brain')}) }"})
    return f"{site if how == 'copy' else 'lib'}/brain/search.py"


@pytest.mark.parametrize("how", ["PYTHONPATH", "pth", "finder", "copy"])
def test_an_own_library_is_part_of_the_bots_that_import_it(project, monkeypatch, how):
    project.folder("plain")
    plain = version(project, {"path": "plain"})
    write(project.folder("a"), {"helper.py": "from brain import search"})
    assert follows(project, {"path": "a"}, install(project, monkeypatch, how))
    assert not follows(project, {"path": "a"}, "lib/unused.py")
    assert version(project, {"path": "plain"}) == plain


def test_where_a_library_lies_is_no_part_of_a_version(project, monkeypatch):
    write(project.folder("a"), {"helper.py": "import brain"})
    write(project.root, {"x/brain.py": "WIDTH = 1", "y/brain.py": "WIDTH = 1"})
    versions = set()
    for folders in ("x", "y", "yx"):
        monkeypatch.setenv("PYTHONPATH", os.pathsep.join(str(project.root / f) for f in folders))
        versions.add(version(project, {"path": "a"}))
    assert len(versions) == 1


def test_the_interpreter_is_no_part_of_a_version(project):
    project.folder("a", command=[sys.executable, "bot.py"])
    setup = load_league(project.write([{"path": "a"}, {"plugin": "random"}]).file)
    assert identify(setup.entries, setup.out, ()).ready[0].outside == {}


@pytest.mark.slow
def test_a_gate_does_not_go_on_from_the_games_of_other_weights(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    bot_folder(tmp_path / "mybot")
    write(tmp_path, {"short.toml": SHORT_GAMES, "net.bin": "good"})
    gate = ["gate", f"mybot:weights={tmp_path}/net.bin", "mybot", "--config", "short.toml"]
    gate += ["--max-blocks", 1, "--jobs", 1, "--out", "g"]
    invoke(*gate, exit_code=4)
    write(tmp_path, {"net.bin": "ruined"})
    assert '"candidate" has changed' in invoke(*gate, exit_code=2).stderr


@pytest.mark.usefixtures("fake_executor")
@pytest.mark.parametrize("name", ["a/net.bin", "a/bot.py", "named.bin"])
def test_a_run_stops_and_keeps_no_game_once_a_file_is_replaced(project, monkeypatch, name):
    project.folder("a")
    write(project.root, {"a/net.bin": "good", "named.bin": "good"})
    before, keep = (project.root / name).read_text(), LeaguePlan.keep

    def keep_and_replace(*arguments):
        keep(*arguments)
        write(project.root, {name: "ruined"})

    project.write([bot("a", dir="a", options={"weights": "../named.bin"}), "b"])
    with monkeypatch.context() as patch:
        patch.setattr(LeaguePlan, "keep", keep_and_replace)
        assert f"{os.path.basename(name)} changed during the run" in project.run(expect=2).stderr  # noqa: PTH119
    assert project.stored_blocks() == 1
    assert '"a" has changed' in project.run(expect=2).stderr
    write(project.root, {name: before})
    project.run()
    assert project.stored_blocks() == 3
