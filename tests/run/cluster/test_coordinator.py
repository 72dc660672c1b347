"""Leagues and gates on one shared cluster."""

import asyncio
import json
import re
import shutil
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path

import pytest
from bot_folders import SHORT_GAMES, bot_folder
from cluster_project import is_gone
from distributed import Client
from hand_ins import importing, offline, under, wheel, write
from in_process import invoke
from league_project import arena, bot, wait_until
from public_surface import RELEASE
from release_runs import with_todays_bundled_bots

from arena.process.linux import usable_cores
from arena.process.sandbox import bundled_bots
from arena.protocol.seeds import block_seed
from arena.run.cluster.worker_checks import WorkerChecks
from arena.store import Store

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("warm_starts")]


def run(project, cluster, expect=0):
    result = arena("run", project.file, "--cluster", cluster.address)
    assert result.exit_code == expect, result.stderr
    return result


def refusals(result):
    return dict(re.findall(r"Worker (\w+) \(tcp://\S+\) gets no games\. (.*)", result.stderr))


def diary(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def test_a_league_is_the_same_as_on_one_machine(project, cluster):
    builds, moves = project.root / "builds", project.root / "moves"
    project.entry("in-place")
    bots = [
        {"plugin": "random"},
        bot("no-dir", options={"diary": str(moves)}),
        bot("dir", dir="in-place"),
        project.entry("built", build=["sh", "-c", 'pwd >> "$0"', str(builds)]),
    ]
    workers = [cluster.workers["one"], cluster.workers["two"]]
    sent_before = [worker.log().count("function 'receive'") for worker in workers]
    for blocks in range(6, 100, 6):  # At least twice, and until the slower worker has had some.
        project.write(bots, schedule={"blocks": blocks})
        run(project, cluster)
        if blocks > 6 and len(set(project.workers())) > 1:
            break

    assert set(project.workers()) == {"one", "two"}
    played_in = {Path(folder).relative_to(cluster.root).parts[0] for *_, folder in diary(moves)}
    assert played_in == {"one", "two"}
    built_in = [Path(line) for line in builds.read_text().splitlines()]
    for worker, before in zip(workers, sent_before, strict=True):
        assert sum(folder.is_relative_to(worker.folder) for folder in built_in) == 1
        assert worker.log().count("function 'receive'") - before == 3
    on_the_cluster = project.outcome(project.out)
    project.run("--out", project.root / "local")
    assert on_the_cluster == project.outcome(project.root / "local")


@pytest.mark.parametrize("hash_seed", [None, "5"])
def test_a_bot_that_iterates_over_a_set_plays_the_same_under_a_nanny(
    project, cluster, plugins, monkeypatch, hash_seed
):
    monkeypatch.delenv("PYTHONHASHSEED", raising=False)
    if hash_seed:
        monkeypatch.setenv("PYTHONHASHSEED", hash_seed)
    script = project.folder("unordered") / "bot.py"
    ordered = script.read_text()
    script.write_text(ordered.replace('choice(request["legal"])', 'choice([*{*request["legal"]}])'))
    assert script.read_text() != ordered
    project.write([{"path": "unordered"}, {"plugin": "rare"}], schedule={"blocks": 1})
    run(project, cluster)
    assert set(project.workers()) == {"one"}
    on_the_cluster = project.outcome(project.out)
    project.run("--out", project.root / "local")
    assert on_the_cluster == project.outcome(project.root / "local")


def test_a_gate_stops_at_the_same_block_with_the_same_verdict(project, cluster):
    there, here = project.root / "there", project.root / "here"
    on_the_cluster = arena(*project.gate(there), "--cluster", cluster.address)
    locally = arena(*project.gate(here), "--jobs", 1)
    assert on_the_cluster.exit_code == locally.exit_code
    assert locally.exit_code in (0, 3)
    assert project.outcome(here) == project.outcome(there)
    assert set(project.workers()) <= {"one", "two"}


def test_workers_that_differ_are_named_and_get_no_games(project, cluster, plugins):
    project.write([{"plugin": "rare"}, "a"])
    result = run(project, cluster)
    refused = refusals(result)
    assert refused.keys() == {"two", "bare", "older", "house"}
    assert refused["two"] == 'It lacks the plugin "rare".'
    assert "No module named 'arena'" in refused["bare"]
    assert "arena version is 0.0.1" in refused["older"]
    assert "rules version is 0-house" in refused["house"]
    assert set(project.workers()) == {"one"}


def test_plugins_that_no_worker_has_end_the_run_before_any_game(project, cluster, plugins):
    project.write([{"plugin": "local"}, {"plugin": "edited"}])
    result = run(project, cluster, expect=5)
    assert 'It lacks the plugin "local".' in result.stderr
    assert 'Its plugin "edited" is not the same code' in result.stderr
    assert project.stored_blocks() == 0


def test_a_build_that_fails_on_one_worker_is_not_the_bots_fault(project, cluster):
    build = ["sh", "-c", 'case "$PWD" in "$0"/*) echo no compiler; exit 1; esac']
    project.write([project.entry("picky", [*build, str(cluster.workers["two"].folder)]), "a"])
    hold = project.hold(2)
    with project.started("run", project.file, "--cluster", cluster.address) as command:
        command.says("no compiler")
        hold.release()
        assert command.process.wait() == 0
    assert re.search(r'Worker two .* The build of "picky" exited with status 1', command.stderr)
    assert (set(project.workers()), project.faults()) == ({"one"}, [])


@pytest.mark.skipif(not shutil.which("bwrap"), reason="needs bubblewrap")
def test_only_workers_with_the_sandbox_play_confined_bots(project, cluster):
    weights = bundled_bots.package() / "weights"
    confined = ["sh", "-c", f'test "$PWD" = /bot && test ! -e {weights}']
    bots = [project.entry("a", confined), project.entry("b")]
    project.write(bots, limits={"sandbox": True}, schedule={"blocks": 1})
    assert "sandbox is not available" in refusals(run(project, cluster))["two"]
    assert (set(project.workers()), project.faults()) == ({"one"}, [])


def test_a_machine_plays_one_game_a_core_however_many_threads_it_has(project, cluster):
    moves = project.root / "moves"
    bots = [project.entry(name, think_ms=2, diary=str(moves)) for name in "ab"]
    project.write(bots, schedule={"blocks": 16})
    run(project, cluster)
    spans = diary(moves)
    at_once = [sum(began <= moment < ended for began, ended, _ in spans) for moment, *_ in spans]
    assert 1 <= max(at_once) <= len(usable_cores())


def test_workers_get_block_seeds_and_never_the_leagues(project, cluster, monkeypatch):
    secret, sent = "5eed" * 8, []
    monkeypatch.setenv("ARENA_SEED", secret)

    def spy(method):
        return lambda *args, **keys: sent.append(repr((args, keys))) or method(*args, **keys)

    monkeypatch.setattr(Client, "run", spy(Client.run))
    monkeypatch.setattr(Client, "submit", spy(Client.submit))
    run(project.write(seed=None), cluster)
    assert block_seed(secret, 2) in "".join(sent)
    assert secret not in "".join(sent)


def test_an_interrupt_stops_the_bots_on_the_workers(project, cluster):
    project.write([project.entry("a"), project.entry("b")])
    hold = project.hold(1)
    with project.started("run", project.file, "--cluster", cluster.address) as command:
        held = hold.reached()
        command.process.send_signal(signal.SIGTERM)
        assert command.process.wait() == 130
    wait_until(lambda: is_gone(held) and not cluster.workers["two"].descendants())
    assert "Traceback" not in command.stderr


def test_the_client_is_closed_though_dask_swallows_the_cancellation(project, cluster, monkeypatch):
    async def pause(checks, pause=WorkerChecks.pause):
        with suppress(asyncio.CancelledError):
            await (asyncio.Event().wait() if checks.ready else pause(checks))

    monkeypatch.setattr(WorkerChecks, "pause", pause)
    run(project.write(schedule={"blocks": 1}), cluster)
    assert "arena-cluster" not in [thread.name for thread in threading.enumerate()]


def test_a_block_that_is_lost_three_times_ends_the_run(project, cluster):
    project.write([project.entry("a"), project.entry("b")], schedule={"blocks": 1})
    hold = project.hold(0)
    with project.started("run", project.file, "--cluster", cluster.address) as command:
        for _ in range(3):
            above = hold.reached().parents()
            (referee,) = [each for each in above if "arena.run.worker_main" in each.cmdline()]
            referee.kill()
        assert command.process.wait() == 1
    assert re.search(r"Block 0 \(a, b\) was lost 3 times: on (one|two) ", command.stderr)


def test_a_run_without_the_flag_never_imports_dask(project):
    program = [sys.executable, "-P", "-X", "importtime", "-m", "arena"]
    done = subprocess.run([*program, "run", project.write().file], capture_output=True, text=True)
    imported = re.findall(r"\| +([\w.]+)$", done.stderr, re.MULTILINE)
    assert done.returncode == 0
    assert "arena.run.pipeline" in imported
    assert not {"dask", "distributed"} & set(imported)


def test_tuning_is_the_same_as_on_one_machine(project, cluster):
    folder = bot_folder(project.root / "mybot", salt=0)
    config = project.root / "short.toml"
    config.write_text(SHORT_GAMES)
    digests = []
    for name, place in {"here": ["--jobs", 1], "there": ["--cluster", cluster.address]}.items():
        flags = ["--param", "salt=0..1000", "--games", 8, "--seed", 0, "--config", config, *place]
        result = arena("tune", f"{folder}:fixed_route=false", *flags, "--out", project.root / name)
        assert result.exit_code == 0, result.stderr
        with Store.open(project.root / name) as store:
            digests.append([game.digest for game in store.results()])
    assert digests[0] == digests[1]
    assert len(set(digests[0])) > 4  # with equal options, both games of a block are the same


@pytest.mark.skipif(not shutil.which("bwrap"), reason="needs bubblewrap")
def test_workers_show_a_toolchain_and_trust_one_entry(project, cluster, tmp_path_factory):
    tools, diary_file = tmp_path_factory.mktemp("tools"), project.root / "diary"
    tools.chmod(0o755)
    (tools / "fancycc").write_text("#!/bin/sh\n")
    (tools / "fancycc").chmod(0o755)
    project.folder("stranger", build=["fancycc"])
    project.folder("friend", options={"diary": str(diary_file)})
    bots = [{"path": "stranger"}, {"path": "friend", "trusted": True}]
    project.write(
        bots, schedule={"blocks": 1}, limits={"sandbox": True, "toolchains": [str(tools)]}
    )
    run(project, cluster)
    assert (project.workers(), project.faults()) == (["one", "one"], [])
    assert diary(diary_file)


def test_workers_get_their_own_copy_of_the_packages_and_empty_folders(
    project, cluster, monkeypatch
):
    offline(monkeypatch, project.root / "cache")
    seen = project.root / "seen"
    tell = f"os, spice; os.listdir('data'); print(spice.__file__, file=open({str(seen)!r}, 'a'))"
    write(project.root, under("ada", importing(tell) | {"data/": ""}))
    project.write([{"path": "ada"}, "b"], packages=[wheel(project.root)])
    result = arena("run", project.file, "--cluster", cluster.address)
    assert (result.exit_code, project.faults()) == (0, []), result.stderr
    _, *on_workers = seen.read_text().splitlines()
    assert on_workers
    assert all(path.startswith(str(cluster.root.resolve())) for path in on_workers)


def test_a_gate_of_the_first_release_continues_under_its_own_rules(cluster, tmp_path):
    stored, undecided = RELEASE / "stored", 4
    folder = with_todays_bundled_bots(shutil.copytree(stored / "gate", tmp_path / "gate"))
    flags = ["--config", stored / "gate.toml", "--max-blocks", 4, "--cluster", cluster.address]
    invoke("gate", "greedy", "random", "--out", folder, *flags, exit_code=undecided)
    with Store.open(folder) as store:
        assert store.game(store.game_count - 1).worker.startswith(("one", "two"))
        assert {result.rules for result in store.results()} == {"1-67ee63"}
