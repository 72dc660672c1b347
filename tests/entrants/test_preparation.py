import functools
import shutil
from pathlib import Path

import pytest
from league_project import arena, bot
from prepared_bots import prepare

from arena.entrants.build import snapshots
from arena.entrants.build.cache import builds_folder
from arena.entrants.entries import entry_from_argument
from arena.entrants.preparation import identify
from arena.errors import BrokenBotError
from arena.league.setup import load_league
from arena.protocol.jobs import Clock, Limits

pytestmark = pytest.mark.usefixtures("warm_starts")

PATIENT = Clock(startup_ms=60_000)


def version(project, table):
    setup = load_league(project.write([table, {"plugin": "random"}]).file)
    return identify(setup.entries[:1], setup.out, [project.file, project.out]).ready[0].spec.version


def prepared(project, *folders):
    entries = [entry_from_argument(str(folder)) for folder in folders]
    return prepare(entries, project.out, PATIENT, Limits())


def put(path, text=""):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def test_a_version_follows_the_code_and_the_entry_but_not_the_place(project):
    folder = project.folder("a")
    first = version(project, {"path": "a"})
    shutil.copytree(folder, project.root / "elsewhere")
    assert version(project, {"path": "elsewhere", "name": "other", "owner": "me"}) == first
    assert version(project, {"path": "a", "options": {"depth": 2}}) != first
    put(folder / "data/weights.bin", "1")
    assert version(project, {"path": "a"}) != first


@pytest.mark.slow
def test_a_snapshot_leaves_out_git_environments_caches_and_results(project):
    folder = project.folder("a")
    first = version(project, {"path": "a"})
    for name in [".git/HEAD", "env/pyvenv.cfg", "x/__pycache__/a.pyc", "results/x", "r/results.db"]:
        put(folder / name)
    (folder / "env/python").symlink_to("/usr/bin/env")
    [ready] = prepared(project, folder).ready
    assert ready.spec.version == first
    assert sorted(path.name for path in Path(ready.spec.dir).iterdir()) == ["bot.py", "bot.toml"]


def test_without_a_dir_the_code_is_what_the_command_names(project):
    first = version(project, bot("a"))
    put(project.root / "notes.txt")
    assert version(project, bot("a")) == first
    put(project.root / "bot.py", "# changed")
    assert version(project, bot("a")) != first


def test_a_plugins_version_follows_its_code_which_is_never_imported(project, monkeypatch):
    put(project.root / "site/outside-1.dist-info/METADATA", "Name: outside\nVersion: 1\n")
    put(project.root / "site/outside-1.dist-info/entry_points.txt", "[arena.bots]\nout = outer.bot")
    put(project.root / "site/outer/__init__.py", "raise SystemExit(0)")
    monkeypatch.syspath_prepend(project.root / "site")
    first = version(project, {"plugin": "out"})
    put(project.root / "site/outer/__init__.cpython-311-x86_64-linux-gnu.so", "compiled")
    assert version(project, {"plugin": "out"}) == first
    put(project.root / "site/outer/helper.py")
    assert version(project, {"plugin": "out"}) != first


def test_a_declared_version_stands_for_a_plugins_code(project, monkeypatch):
    put(project.root / "site/outside-1.dist-info/METADATA", "Name: outside\nVersion: 1\n")
    put(project.root / "site/outside-1.dist-info/entry_points.txt", "[arena.bots]\nout = outer.bot")
    put(project.root / "site/outer/__init__.py", "raise SystemExit(0)")
    put(project.root / "site/outer/bot.py", 'ARENA_BOT_VERSION = "1"')
    monkeypatch.syspath_prepend(project.root / "site")
    first = version(project, {"plugin": "out"})
    put(project.root / "site/outer/helper.py")
    assert version(project, {"plugin": "out"}) == first
    assert version(project, {"plugin": "out", "options": {"depth": 2}}) != first
    put(project.root / "site/outer/bot.py", 'ARENA_BOT_VERSION = "2"')
    assert version(project, {"plugin": "out"}) != first


@pytest.mark.slow
def test_a_build_runs_once_per_version_and_never_in_the_authors_folder(project):
    count = project.root / "builds"
    folder = project.folder("a", build=["sh", "-c", f"echo x >> '{count}'; touch made"])
    for _ in range(2):
        [ready] = prepared(project, folder).ready
    assert Path(ready.spec.dir, "made").exists()
    assert not (folder / "made").exists()
    assert count.read_text() == "x\n"
    put(folder / "new.txt")
    prepared(project, folder)
    assert count.read_text() == "x\nx\n"


@pytest.mark.slow
def test_a_build_that_failed_is_tried_again_from_a_clean_copy(project):
    allow = project.root / "allow"
    script = f"mkdir half && chmod 0 half && echo 'error: no' && test -e '{allow}'"
    folder = project.folder("a", build=["sh", "-c", script])
    assert "error: no" in prepared(project, folder).broken[0].reason
    assert [*project.out.glob("snapshots/*"), *builds_folder().glob("*/bot")] == []
    allow.touch()
    assert prepared(project, folder).broken == []


@pytest.mark.slow
@pytest.mark.parametrize("target", ["../bot.py", "/etc/hostname", "..", "../missing"])
def test_a_link_out_of_the_folder_refuses_that_entry_alone(project, target):
    evil, good = project.folder("evil"), project.folder("good")
    (evil / "link").symlink_to(target)
    lineup = prepared(project, evil, good)
    assert [ready.spec.name for ready in lineup.ready] == ["good"]
    assert lineup.broken[0].reason == "evil/link is a link that leads out of its folder."


@pytest.mark.slow
def test_a_link_inside_the_folder_stays_inside_the_snapshot(project):
    folder = project.folder("a")
    (folder / "link").symlink_to(folder / "bot.py")
    snapshot = Path(prepared(project, folder).ready[0].spec.dir)
    assert (snapshot / "link").resolve() == snapshot / "bot.py"


@pytest.mark.slow
def test_a_build_that_hangs_costs_only_its_own_entry(project, monkeypatch):
    monkeypatch.setattr(snapshots, "build", functools.partial(snapshots.build, seconds=0.2))
    lineup = prepared(project, project.folder("slow", build=["sleep", "600"]), project.folder("b"))
    assert [ready.spec.name for ready in lineup.ready] == ["b"]
    assert '"slow" did not finish' in lineup.broken[0].reason


@pytest.mark.slow
def test_a_broken_entry_can_be_left_out_of_the_plan_and_the_standings_say_why(project):
    project.write(["a", "b", bot("dud", command=["{python}", "-c", "raise SystemExit('oops')"])])
    assert "--exclude-broken" in arena("plan", project.file, "--jobs", 1).stderr
    plan = arena("plan", project.file, "--jobs", 1, "--exclude-broken")
    assert "2 bots" in plan.stdout
    assert "Planned without: " in plan.stderr
    table = project.run("--exclude-broken").stdout
    assert "exited with status 1." in " ".join(table.split())
    assert "stderr" not in table
    assert "No game matches." in arena("games", project.out, "--faults").stdout


def test_copies_of_a_program_are_started_once_unless_it_fails(project, monkeypatch):
    started = []

    def handshake(spec, *_):
        started.append(spec.name)
        if spec.options:
            raise BrokenBotError("It exited.")

    monkeypatch.setattr("arena.entrants.preparation.handshake", handshake)
    folders = [project.folder(name) for name in "ab"]
    folders += [project.folder(name, options={"dud": True}) for name in "cd"]
    entries = [entry_from_argument(str(folder)) for folder in folders]
    lineup = prepare(entries, project.out, Clock(), Limits())
    assert sorted(started) == ["a", "c", "c", "d", "d"]
    assert [bot.spec.name for bot in lineup.ready] == ["a", "b"]
    assert [bot.name for bot in lineup.broken] == ["c", "d"]
