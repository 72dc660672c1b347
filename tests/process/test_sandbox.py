"""What a confined bot can and cannot do. Everything that a probe tries belongs to the test."""

import json
import os
import shutil
import socket
from pathlib import Path

import pytest
from in_process import invoke
from msgspec.structs import replace
from scripted_games import (
    FREE,
    PATIENT,
    blamed,
    confession,
    make_scripted_bot,
    play_game,
    play_games,
)

import arena
from arena.entrants.build.command import build
from arena.errors import ArenaError
from arena.process.cores import core_count
from arena.process.host_checks import require_sandbox
from arena.process.linux import usable_cores
from arena.process.sandbox import bubblewrap
from arena.protocol.jobs import BotSpec
from arena.referee.preflight import handshake

pytestmark = pytest.mark.slow

CAN = """
def can(attempt):
    try:
        attempt()
    except (OSError, KeyError):
        return False
    return True
"""


@pytest.fixture
def probe(tmp_path, monkeypatch):
    """A script that lists which of this test's canaries it can reach, and its folder."""
    folder, canary = tmp_path / "entry", tmp_path / "canary"
    folder.mkdir()
    canary.write_text("tweet")
    monkeypatch.setenv("CANARY", "tweet")
    with socket.create_server(("127.0.0.1", 0)) as server:
        yield (
            folder,
            f"""{CAN}
import socket
attempts = dict(
    file=lambda: open({str(canary)!r}).read(),
    server=lambda: socket.create_connection({server.getsockname()}).close(),
    variable=lambda: os.environ['CANARY'],
    process=lambda: os.kill({os.getpid()}, 0),
    own_folder=lambda: note('written'),
)
reached = [name for name, attempt in attempts.items() if can(attempt)]
""",
        )


def test_a_probe_reaches_the_canaries_when_free_and_none_when_confined(probe, scripted, confined):
    folder, script = probe
    bots = make_scripted_bot(folder, load=script + "confess(*reached)"), scripted()
    reached = [json.loads(play_game(*bots, limits=at).faults[0].stderr) for at in (FREE, confined)]
    assert reached == [["file", "server", "variable", "process", "own_folder"], []]


def test_a_confined_build_reaches_only_its_own_folder(probe, confined):
    folder, script = probe
    command = make_scripted_bot(folder, load=script + "print(*reached)").command
    assert build("probe", command, folder, FREE) == "file server variable process own_folder\n"
    assert build("probe", command, folder, confined) == "own_folder\n"


@pytest.fixture
def inside(scripted, confined):
    """The values of some expressions, as a confined bot finds them."""

    def evaluate(expressions, limits=confined):
        bot = scripted(load=CAN, act=f"confess({expressions})")
        return confession(play_game(bot, scripted(), limits=limits))

    return evaluate


def test_only_scratch_folders_are_writable_and_they_are_bounded(inside):
    folders = ["/", "/usr", "/etc", "/dev", "/proc/self/comm", "/bot", "/dev/shm", "/tmp"]
    writable, overflows = inside(
        f"[f for f in {folders} if os.access(f, os.W_OK)], "
        "[can(lambda: os.posix_fallocate(os.open(f + '/big', os.O_CREAT | os.O_RDWR), 0, 65 << 20))"
        " for f in ('/tmp', '/dev/shm')]"
    )
    assert writable == ["/dev/shm", "/tmp"]
    assert overflows == [False, False]


def test_a_bot_has_no_capabilities_and_sees_no_other_environment(inside, monkeypatch):
    monkeypatch.setenv("CANARY", "tweet")
    status, first_process = inside(
        "open('/proc/self/status').read(), "
        "can(lambda: open('/proc/1/environ').read()) and open('/proc/1/environ').read()"
    )
    assert "CapEff:\t0000000000000000" in status
    assert "tweet" not in str(first_process)


def test_a_bot_cannot_change_cores_or_hold_memory_outside_its_processes(inside):
    cores = sorted(os.sched_getaffinity(0))
    assert inside(
        "(before := os.sched_getaffinity(0)) and "
        f"[os.sched_setaffinity(0, [n]) or os.sched_getaffinity(0) == before for n in {cores}], "
        # A Python that was built for an old C library has no os.memfd_create.
        "__import__('ctypes').CDLL(None).memfd_create(b'stash', 0) >= 0"
    ) == [[True] * len(cores), False]


@pytest.mark.skipif(not 1 < len(usable_cores()) == core_count(), reason="needs cores to pin to")
@pytest.mark.parametrize("flags", [[], ["-S"]], ids=["forked", "started"])
@pytest.mark.usefixtures("confined")
def test_a_thread_pool_for_each_core_passes_both_check_and_run(project, flags):
    """On this host, 100 threads a core stand for one on each core of a large host."""
    pool = (
        "import _thread, os, time\n"
        "for _ in range(100 * len(os.sched_getaffinity(0))):\n"
        "    _thread.start_new_thread(time.sleep, (99,))\n"
        "time.sleep(0.05)\n"
    )
    script = project.folder("pool", command=["{python}", *flags, "bot.py"]) / "bot.py"
    script.write_text(pool + script.read_text())
    bots, game = [{"path": "pool"}, {"plugin": "random"}], {"players": 2, "max_rounds": 1}
    project.write(bots, game=game, limits={"sandbox": True}, schedule={"blocks": 1}).run()
    assert (len(project.games()), project.faults()) == (2, [])
    if flags:  # A check forks nothing.
        assert "passed" in invoke("check", "--league", project.file, "pool").stdout


def test_results_inside_a_folder_that_the_sandbox_shows_are_masked(inside, confined):
    package = Path(arena.__file__).parent
    folder, file = str(package / "referee"), str(package / "errors.py")
    look = f"bool(os.listdir({folder!r})), os.path.isfile({file!r})"
    assert inside(look) == [True, True]
    assert inside(look, replace(confined, hidden=(folder, file, "/not/there"))) == [False, False]


def test_nothing_learned_in_one_game_reaches_the_next(scripted, confined):
    learner = scripted(
        start="assert games == 1 and not os.path.exists('/tmp/deal'); note('/tmp/deal')"
    )
    assert not any(
        game.faults for game in play_games(learner, scripted(), games=2, limits=confined)
    )


def test_the_number_of_processes_and_threads_is_capped(scripted, confined):
    breeder = scripted(
        act="import _thread\n"
        f"for _ in range({bubblewrap.BOT_TASKS + 10}): _thread.start_new_thread(hang, ())\nanswer()"
    )
    # The kernel refuses an ordinary user's threads. It exempts root, whom the referee counts.
    kind = "memory" if os.getuid() == 0 and not bubblewrap.changes_user() else "crash"
    assert blamed(play_game(breeder, scripted(), limits=confined)) == [(0, kind)]


def test_absolute_paths_into_the_bots_folder_still_work(scripted, confined, tmp_path):
    bot = replace(scripted(), command=("{python}", str(tmp_path / "scripted_bot.py"), "{}"))
    assert not play_game(bot, bot, limits=confined).faults


def test_plugins_play_the_same_game_confined_and_free(confined):
    bot = BotSpec("random", "v1", plugin="random")
    game = play_game(bot, bot, limits=confined)
    assert not game.faults
    assert game.digest == play_game(bot, bot).digest


LANGUAGES = {
    "node": ([], ["node", "bot.js"]),
    "javac": (["javac", "First.java"], ["java", "First"]),
    "g++": (["g++", "-o", "first", "first.cpp"], ["./first"]),
}


@pytest.mark.parametrize("tool", LANGUAGES)
def test_other_languages_build_and_play_inside(scripted, confined, tmp_path, tool):
    if not shutil.which(tool, path="/usr/local/bin:/usr/bin"):
        pytest.skip(f"needs {tool}")
    shutil.copytree(Path(__file__).with_name("languages"), tmp_path, dirs_exist_ok=True)
    manual = (Path(__file__).parents[2] / "docs/protocol.md").read_text()
    (tmp_path / "bot.js").write_text(manual.split("```javascript")[1].split("```")[0])
    build_command, command = LANGUAGES[tool]
    if build_command:
        build(tool, build_command, tmp_path, confined)
    bot = BotSpec(tool, "v1", command=tuple(command), dir=str(tmp_path))
    assert not play_game(bot, scripted(), limits=confined).faults


@pytest.mark.parametrize(
    "bwrap", [None, "echo 'bwrap: No permissions to create a namespace' >&2; exit 1"]
)
def test_a_host_without_the_sandbox_stops_the_run(scripted, confined, tmp_path, monkeypatch, bwrap):
    require_sandbox()
    if bwrap:
        (tmp_path / "bwrap").write_text(f"#!/bin/sh\n{bwrap}")
        (tmp_path / "bwrap").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    bot = scripted(load="note('ran')")
    for attempt in (
        require_sandbox,
        lambda: handshake(bot, PATIENT, confined),
        lambda: build("mine", bot.command, tmp_path, confined),
        lambda: play_game(bot, bot, limits=confined),
    ):
        with pytest.raises(ArenaError, match="apt install bubblewrap") as caught:
            attempt()
        assert caught.value.exit_code == 1
        assert ("No permissions" if bwrap else "not on the PATH") in str(caught.value)
    assert not (tmp_path / "ran").exists()
