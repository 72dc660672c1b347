"""Leagues of real processes, and what goes wrong with them."""

import contextlib
import itertools
import os
import random
import resource
import shutil
import signal
import subprocess
from collections import Counter

import psutil
import pytest
from league_project import Project, arena, bot, wait_until

from arena.process.linux import IS_LINUX
from arena.protocol.seeds import deal_seed

pytestmark = pytest.mark.slow

BLOCKS = 60
LEAGUE = {"bots": "abc", "schedule": {"blocks": BLOCKS}, "game": {"max_rounds": 6}}


@pytest.fixture(scope="module")
def unbroken(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("unbroken")).write(**LEAGUE)
    project.run()
    return project.games(), project.ratings()


def workers(run):
    return [p for p in psutil.Process(run.pid).children() if "arena.run.worker_main" in p.cmdline()]


def held_at_the_first_game(project, **options):
    """A league whose games wait for the file `go`. The file `log` appears when one has begun."""
    options |= {"log": str(project.root / "log"), "wait_for": str(project.root / "go")}
    project.write([bot("a", options=options), "b"])
    return lambda games=1: (
        (project.root / "log").exists()
        and (project.root / "log").read_text().count('"start"') >= games
    )


def test_kills_workers_and_hash_seeds_change_neither_games_nor_ratings(project, unbroken):
    project.write(**LEAGUE)
    for goal in sorted(random.Random(1).sample(range(1, BLOCKS // 2), 2)):
        with project.running("--jobs", 2, env={"PYTHONHASHSEED": str(goal)}) as run:
            wait_until(lambda goal=goal: project.stored_blocks() >= goal)
            run.kill()
        assert project.ratings()  # what a kill leaves can be read
    project.run("--jobs", 2)
    assert (project.games(), project.ratings()) == unbroken
    wait_until(lambda: not project.processes())


def test_a_full_disk_blames_no_bot_and_loses_nothing(project, unbroken):
    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000))

    with project.write(**LEAGUE).running("--jobs", 1, preexec_fn=small_disk) as run:
        assert "The disk may be full" in run.stderr.read()
        assert run.wait() == 1
    assert 0 < project.stored_blocks() < BLOCKS
    project.run()
    assert (project.games(), project.ratings()) == unbroken


def test_a_worker_that_dies_costs_no_bot_anything(project):
    has_begun = held_at_the_first_game(project)
    with project.running("--jobs", 1) as run:
        wait_until(has_begun)
        assert "in use by another run" in project.run(expect=1).stderr
        workers(run)[0].kill()
        wait_until(lambda: has_begun(2))
        (project.root / "go").touch()
        assert run.wait() == 0
    assert (project.stored_blocks(), project.faults()) == (3, [])


def test_a_block_that_kills_three_workers_ends_the_run(project):
    has_begun = held_at_the_first_game(project)
    project.file.write_text(project.file.read_text().replace("blocks = 3", "blocks = 1"))
    with project.running("--jobs", 1) as run:
        for tries in (1, 2, 3):
            wait_until(lambda tries=tries: has_begun(tries))
            workers(run)[0].kill()
        assert "Block 0 (a, b) was lost 3 times: its worker died of signal 9" in run.stderr.read()
        assert run.wait() == 1


@pytest.mark.skipif(not IS_LINUX, reason="only Linux can follow a child that leaves its session")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_nothing_outlives_a_run_that_is_stopped(project, stop):
    has_begun = held_at_the_first_game(project, stubborn=True)
    with project.running("--jobs", 1, start_new_session=True) as run:
        wait_until(has_begun)
        assert len(project.processes()) >= 5  # runner, worker, two bots and a child
        os.killpg(run.pid, stop) if stop == signal.SIGINT else run.send_signal(stop)
        wait_until(lambda: not project.processes(), seconds=30)
        if stop != signal.SIGKILL:
            assert run.wait() == 130
            again = f"To continue, run: arena run {project.file} --jobs 1"
            assert run.stderr.read() == f"Interrupted.\nFinished blocks are stored. {again}\n"


def test_ctrl_c_does_not_wait_for_a_build(project):
    project.folder("slow", build=["sh", "-c", f"touch '{project.root}/building'; sleep 600"])
    with project.write(["a", {"path": "slow"}]).running() as run:
        wait_until((project.root / "building").exists)
        run.send_signal(signal.SIGINT)
        assert run.wait(timeout=60) == 130
    wait_until(lambda: not project.processes(), seconds=30)


@pytest.fixture
def with_broken_entries(project):
    project.folder("entries/fine")
    project.folder("entries/missing", command=["./no-such-program"])
    project.folder("entries/quitter", command=["true"])
    project.folder("entries/unbuilt", build=["sh", "-c", "echo '\x1b[2Jline 3: oops'; exit 1"])
    project.folder("entries/nosy", dir="..")
    return project.write(["a", {"path": "entries/*"}])


def test_every_broken_bot_is_named_at_once_and_nothing_is_rated(with_broken_entries):
    result = with_broken_entries.run(expect=5)
    assert all(f'"{name}"' in result.stderr for name in ("missing", "quitter", "unbuilt", "nosy"))
    assert "line 3: oops" in result.stderr
    assert "\x1b" not in result.stderr
    assert (result.stdout, with_broken_entries.stored_blocks()) == ("", 0)


def test_broken_bots_can_be_excluded_and_stay_so(with_broken_entries):
    project = with_broken_entries
    project.run("--exclude-broken")
    assert {tuple(sorted(names)) for names, _ in project.games()} == {("a", "fine")}
    with project.store() as store:
        reasons = {entrant.name: entrant.reason for entrant in store.entrants if not entrant.ranked}
    assert sorted(reasons) == ["missing", "nosy", "quitter", "unbuilt"]
    assert "line 3: oops" in reasons["unbuilt"]
    project.file.write_text(project.file.read_text().replace("blocks = 3", "blocks = 4"))
    project.run()
    assert project.stored_blocks() == 4


def test_excluding_cannot_leave_a_league_of_one(project):
    project.write(["a", bot("b", command=["true"])])
    assert '"b"' in project.run("--exclude-broken", expect=5).stderr


def test_a_plugin_that_exits_as_it_is_imported_does_not_end_the_run_green(project, monkeypatch):
    info = project.root / "site/quitter-1.dist-info"
    info.mkdir(parents=True)
    (info / "METADATA").write_text("Name: quitter\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[arena.bots]\nquitter = quitter\n")
    (info.parent / "quitter.py").write_text("raise SystemExit(0)")
    monkeypatch.syspath_prepend(info.parent)
    monkeypatch.setenv("PYTHONPATH", str(info.parent))
    assert "quitter 1" in arena("bots").stdout
    assert '"quitter"' in project.write(["a", {"plugin": "quitter"}]).run(expect=5).stderr


def test_faults_in_games_are_recorded_and_the_run_succeeds(project):
    project.write(["a", bot("b", options={"crash": True})], schedule={"blocks": 1}).run()
    assert [fault.stderr for fault in project.faults()] == ["crashed on purpose\n"] * 2
    assert arena("verify", project.out).exit_code == 0


def test_a_bot_that_logs_all_it_sees_has_no_seed_and_keeps_its_version(project, monkeypatch):
    secret = "5ec4e7" * 6
    monkeypatch.setenv("ARENA_SEED", secret)
    log = project.folder("nosy") / "log.txt"
    for blocks in (1, 2):
        bots = [bot("nosy", dir="nosy", options={"log": "log.txt"}), "b"]
        project.write(bots, seed=None, schedule={"blocks": blocks}).run()
    with project.store() as store:
        dealt = store.game(0).seed
    assert log.read_text().count('"start"') == 4
    assert not any(seed in log.read_text() for seed in (secret, dealt, str(deal_seed(dealt))))


def test_sixty_entrants_are_balanced_with_bounded_processes_and_descriptors(project):
    names = [f"bot {number}" for number in range(60)]
    project.write(names, schedule={"format": "sampled", "blocks": 20}, game={"max_rounds": 1})

    def few_descriptors():
        resource.setrlimit(resource.RLIMIT_NOFILE, (128, 128))

    most = 0
    with project.running("--jobs", 1, preexec_fn=few_descriptors) as run:
        while run.poll() is None:
            most = max(most, len(psutil.Process(run.pid).children(recursive=True)))
            with contextlib.suppress(subprocess.TimeoutExpired):
                run.wait(0.2)
        assert run.returncode == 0, run.stderr.read()
    assert 4 < most < 60
    games = Counter(itertools.chain.from_iterable(names for names, _ in project.games()))
    assert (len(games), set(games.values()), project.faults()) == (60, {4, 8}, [])


def test_accents_and_spaces_work_in_an_ascii_locale(project):
    project.folder("my entries/Zoë")
    project.write(["é", {"path": "my entries/Zoë"}], name="Çay cup", schedule={"blocks": 1})
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    with project.running("--jobs", 1, env=ascii_only) as run:
        assert run.wait() == 0, run.stderr.read()
    assert project.statuses() == [("é", "active"), ("Zoë", "active")]


@pytest.mark.skipif(not shutil.which("bwrap"), reason="needs bubblewrap")
def test_under_the_sandbox_a_build_cannot_reach_the_seed_or_another_entry(project):
    project.folder("entries/fine", build=["touch", "built"])
    project.folder("entries/seed thief", build=["cat", str(project.out / "seed")])
    project.folder("entries/code thief", build=["cat", str(project.root / "entries/fine/bot.py")])
    bots = [{"path": "entries/*"}, {"plugin": "random"}]
    project.write(bots, seed=None, limits={"sandbox": True}, schedule={"blocks": 1})
    project.run("--exclude-broken")
    assert [name for name, status in project.statuses() if status == "active"] == ["fine", "random"]
    assert (len(project.games()), project.faults()) == (2, [])
