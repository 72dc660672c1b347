"""A forked bot is confined as one that bubblewrap starts, and runs as a new Python would."""

import os
import resource
import sys
from contextlib import suppress
from pathlib import Path

import psutil
import pytest
from cluster_project import is_gone
from msgspec.structs import replace
from scripted_games import PATIENT, blamed, block, confession, eventually, play_game, play_games

from arena.process.fork_server import client
from arena.process.sandbox import bubblewrap
from arena.protocol.jobs import BotSpec, Rights
from arena.referee.bot_process import BotProcess
from arena.referee.referee import Referee

pytestmark = pytest.mark.slow

WAS_FORKED = "bool(__import__('gc').get_freeze_count() > 1000)"


@pytest.fixture
def forked(scripted):
    """Without a flag for Python, a script is eligible."""

    def make(**script):
        bot = scripted(**script)
        return replace(bot, command=tuple(word for word in bot.command if word != "-S"))

    return make


SURROUNDINGS = """
import ctypes, resource, socket
def lines(path): return open(path).read().splitlines()
facts = dict(
    status=[l for l in lines('/proc/self/status')
            if l.startswith(('Uid', 'Gid', 'Groups', 'Cap', 'NoNew', 'Seccomp', 'SigBlk'))],
    cores=len(os.sched_getaffinity(0)),
    signals=[str(signal.getsignal(n)) for n in (signal.SIGINT, signal.SIGTERM, signal.SIGCHLD)],
    limits=[resource.getrlimit(n) for n in range(16) if n != resource.RLIMIT_NPROC],
    mounts=[l.split()[1:3] + [l.split()[3][:2]] for l in lines('/proc/self/mounts')],
    descriptors=sorted(os.listdir('/proc/self/fd')),
    environment={k: v for k, v in os.environ.items() if k not in ('OLDPWD', 'SHLVL', '_')},
    killed_first=lines('/proc/self/oom_score_adj'),
    network=socket.if_nameindex(),
    host=socket.gethostname(),
    program_is_read_only=os.statvfs('/proc/self/exe').f_flag & os.ST_RDONLY,
    new_user_namespace=ctypes.CDLL(None).unshare(0x10000000),
    python=[os.getcwd(), sys.argv, sys.path[0], sys.executable, __name__, __file__, hash('a')],
    main=sorted(name for name in vars(sys.modules['__main__']) if name.startswith('__')),
)
# Stderr is cut at 4 KB, and the facts themselves can be longer.
digests = {name: hash(json.dumps(fact, sort_keys=True)) for name, fact in facts.items()}
"""


def test_a_forked_bot_finds_the_same_surroundings(forked, scripted, confined, monkeypatch):
    monkeypatch.setenv("CANARY", "tweet")
    more = "facts['program_is_read_only'], facts['new_user_namespace']"
    bot = forked(load=SURROUNDINGS, act=f"confess({WAS_FORKED}, digests, {more})")
    quick = confession(play_game(bot, scripted(), limits=confined))
    monkeypatch.setattr(client, "_runs_a_script", lambda *_: False)
    slow = confession(play_game(bot, scripted(), limits=confined))
    assert quick[1] == slow[1]
    assert quick[2:] == [1, -1]
    assert (quick[0], slow[0]) == (True, False)


def test_an_unconfined_fork_finds_the_same_surroundings(forked, scripted, monkeypatch):
    monkeypatch.setenv("CANARY", "tweet")
    more = "os.getsid(0) == os.getpid(), sys.path, sys.flags.no_user_site, 'arena' in sys.modules"
    bot = forked(load=SURROUNDINGS, act=f"confess({WAS_FORKED}, digests, {more})")
    quick = confession(play_game(bot, scripted()))
    monkeypatch.setattr(client, "_runs_a_script", lambda *_: False)
    slow = confession(play_game(bot, scripted()))
    assert quick[1:] == slow[1:]
    assert (quick[0], slow[0]) == (True, False)


def test_a_fork_knows_the_bots_own_command_line(forked, scripted, limits):
    bot = forked(act=f"confess({WAS_FORKED}, sys.orig_argv[:2])")
    shown = confession(play_game(bot, scripted(), limits=limits))
    assert shown == [True, [sys.executable, "scripted_bot.py"]]


@pytest.mark.parametrize("package", ["arena", "msgspec"])
def test_an_unconfined_script_may_bring_its_own_packages(forked, scripted, tmp_path, package):
    (tmp_path / "vendor").mkdir()
    (tmp_path / f"vendor/{package}.py").write_text("MINE = True")
    own = f"sys.path.insert(0, 'vendor'); confess({WAS_FORKED}, __import__('{package}').MINE)"
    assert confession(play_game(forked(act=own), scripted())) == [True, True]


def test_a_relative_python_path_is_read_in_the_bots_folder(forked, scripted, tmp_path, monkeypatch):
    (tmp_path / "lib").mkdir()
    (tmp_path / "lib/helper.py").write_text("MINE = True")
    monkeypatch.setenv("PYTHONPATH", "lib")
    bot = forked(act="import helper; confess(helper.MINE)")
    assert confession(play_game(bot, scripted())) == [True]


WITHOUT_SETSID = """
import os
def posix_spawn(*arguments, spawn=os.posix_spawn, **keys):
    if keys.get("setsid"):
        raise NotImplementedError("posix_spawn: setsid unavailable on this platform")
    return spawn(*arguments, **keys)
os.posix_spawn = posix_spawn
"""


def test_bots_are_forked_by_a_python_like_conda_forges(forked, scripted, limits, tmp_path_factory):
    site = tmp_path_factory.mktemp("site")
    (site / "sitecustomize.py").write_text(WITHOUT_SETSID)
    bot = forked(act=f"confess({WAS_FORKED}, os.posix_spawn.__module__)")
    game = play_game(replace(bot, environment={"PYTHONPATH": str(site)}), scripted(), limits=limits)
    assert confession(game) == [True, "sitecustomize"]


def test_a_secret_goes_to_no_server(forked, scripted, monkeypatch):
    monkeypatch.setenv("KEY", "a secret that is long enough")
    bot = replace(forked(act=f"confess({WAS_FORKED})"), rights=Rights(secret="KEY"))
    assert confession(play_game(bot, scripted())) == [False]


def test_the_cpu_time_of_forks_counts_as_that_of_children(forked):
    def seconds():
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    before, busy = seconds(), forked(load="while time.process_time() < 0.5: pass")
    assert not play_game(busy, busy).faults
    assert seconds() - before > 0.9


def test_nothing_learned_in_one_game_reaches_the_next_fork(forked, confined):
    learner = forked(
        start=f"assert {WAS_FORKED} and not hasattr(os, 'deal')\n"
        "assert not os.path.exists('/tmp/deal')\n"
        "assert os.getpid() < 9; os.deal = note('/tmp/deal')"
    )
    assert not any(game.faults for game in play_games(learner, learner, games=2, limits=confined))


@pytest.mark.parametrize("folder", [".", "src/lib"])
def test_a_module_of_the_bots_own_wins_over_the_servers(forked, scripted, limits, tmp_path, folder):
    (tmp_path / folder).mkdir(parents=True, exist_ok=True)
    (tmp_path / folder / "random.py").write_text("MINE = True")
    bot = forked(act=f"sys.path.insert(0, '{folder}'); import random; confess(random.MINE)")
    assert confession(play_game(bot, scripted(), limits=limits)) == [True]


@pytest.mark.parametrize(("files", "is_forked"), [(900, True), (1000, False)])
def test_only_a_large_folder_goes_unsearched(forked, scripted, tmp_path, files, is_forked):
    for name in ["__main__.py", *map(str, range(files))]:
        (tmp_path / name).touch()
    assert confession(play_game(forked(act=f"confess({WAS_FORKED})"), scripted())) == [is_forked]


def test_a_relative_path_finds_the_bots_own_python(forked, scripted, tmp_path, monkeypatch):
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/python").write_text(f'#!/bin/sh\nMINE=1 exec {sys.executable} "$@"')
    (tmp_path / "bin/python").chmod(0o755)
    monkeypatch.setenv("PATH", f"bin:{Path(sys.executable).parent}:{os.environ['PATH']}")
    bot = forked(act="confess('MINE' in os.environ)")
    own = replace(bot, command=("python", *bot.command[1:]))
    assert confession(play_game(own, scripted())) == [True]


def test_a_plugin_starts_though_the_working_folder_was_deleted(tmp_path, monkeypatch):
    (tmp_path / "gone").mkdir()
    monkeypatch.chdir(tmp_path / "gone")
    (tmp_path / "gone").rmdir()
    plugin = BotSpec("random", "v1", plugin="random")
    assert not play_game(plugin, plugin).faults


def test_a_traceback_holds_only_the_bots_frames(forked, scripted, confined):
    (fault,) = play_game(forked(act="1 / 0"), scripted(), limits=confined).faults
    assert fault.detail == "exited with status 1"
    assert fault.stderr.splitlines()[1].startswith('  File "/bot/scripted_bot.py"')


def test_bots_start_the_slow_way_where_the_server_cannot_run(forked, limits, monkeypatch):
    monkeypatch.setattr(client, "SERVER", ("-Sc", "pass"))
    game = play_game(forked(act=f"confess({WAS_FORKED})"), forked(), limits=limits)
    assert confession(game) == [False]


@pytest.mark.parametrize("is_forked", [False, True])
@pytest.mark.parametrize(
    ("trick", "escapes"),
    [
        ("answer()", 0),
        ("os.getpgrp() == os.getpid() or os.setsid(); answer()", 0),
        ("detach(hang); answer()", 1),
    ],
    ids=["nothing", "a new group", "a new process"],
)
def test_all_is_paused_after_an_instant_answer(
    forked, confined, monkeypatch, is_forked, trick, escapes
):
    """The regular survey is put off, so only the check at each answer can see the change."""
    monkeypatch.setattr("arena.process.tree.SURVEY_SECONDS", 999)
    servers = client.ForkServers()
    bot = forked(act=f"if nth(2): {trick}\nelse: answer()")
    try:
        with BotProcess(bot, PATIENT, confined, servers if is_forked else None) as process:
            process.handshake()
            for number in (1, 2):
                process.ask(b'{"type":"act","id":%d,"legal":["a"]}\n' % number, 20)
            tree = psutil.Process(process._child.supervisor_pid).children(recursive=True)
            assert len(tree) == bubblewrap.own_processes() + 1 + is_forked + escapes
            assert eventually(lambda: all(p.status() == psutil.STATUS_STOPPED for p in tree))
    finally:
        servers.close()


def test_memory_is_checked_at_every_answer(forked, confined, monkeypatch):
    monkeypatch.setattr("arena.process.tree.SURVEY_SECONDS", 999)
    greedy = forked(act="hoard = nth(2) and b'x' * (90 << 20); answer()")
    game = play_game(forked(), greedy, limits=replace(confined, memory_bytes=60 * 2**20))
    assert blamed(game) == [(1, "memory")]


def descendants(process):
    return [p for p in process.children(recursive=True) if p.status() != psutil.STATUS_ZOMBIE]


def test_nothing_is_left_when_the_referee_closes(confined):
    plugin, me = BotSpec("random", "v1", plugin="random"), psutil.Process()
    with Referee() as referee:
        referee.play_block(block(plugin, plugin, limits=confined))
        servers = [p for p in descendants(me) if client.SERVER[-1] in p.cmdline()]
        assert [p for p in servers if p.cmdline()[:2] == [sys.executable, "-s"]]
    assert not any(process.is_running() for process in servers)


def test_forked_bots_end_with_a_runner_that_is_killed(forked, limits, runner):
    stubborn = forked(load="detach(hang)", act="os.chdir('/dev'); hang()")
    playing = runner(block(stubborn, stubborn, limits=limits))

    def is_asked(process):
        with suppress(psutil.Error):
            return process.cwd() == "/dev"

    assert eventually(lambda: any(map(is_asked, psutil.Process(playing.pid).children(True))))
    started = psutil.Process(playing.pid).children(recursive=True)
    playing.kill()
    assert eventually(lambda: all(map(is_gone, started)))
