"""Workers, coordinators and schedulers that come and go. Each test has a cluster of its own."""

from signal import SIGKILL, SIGTERM

import pytest
from cluster_project import is_gone
from league_project import arena, wait_until

from benchmarks.shared.loopback_cluster import LoopbackCluster

pytestmark = [pytest.mark.slow, pytest.mark.timeout(600)]


def league(project, out):
    project.write([project.entry("a"), project.entry("b")], schedule={"blocks": 10})
    return ["run", project.file, "--out", out]


def gate(project, out):
    return project.gate(out)


@pytest.mark.parametrize(("arguments_for", "stop"), [(league, SIGKILL), (gate, SIGTERM)])
def test_no_upset_changes_a_result(project, arguments_for, stop):
    unbroken = arena(*arguments_for(project, project.root / "local"), "--jobs", 1)
    expected = project.outcome(project.root / "local")
    project.out = project.root / "out"
    arguments = arguments_for(project, project.out)
    holds = {block: project.hold(block) for block in (2, 4, 6)}

    with LoopbackCluster(project.root / "cluster") as cluster:
        with project.started(*arguments, "--cluster", cluster.address) as command:
            command.says("The cluster has no workers")
            first = cluster.add_worker("first")
            held = holds[2].reached()
            wait_until(project.stored_blocks)
            first.kill()  # the only one, so its blocks have nowhere to go
            command.says("The cluster has no workers", times=2)
            wait_until(lambda: is_gone(held))
            holds[2].release()

            second = cluster.add_worker("second")
            held = holds[4].reached()
            wait_until(lambda: project.stored_blocks() >= 3)
            command.process.kill()
        wait_until(lambda: is_gone(held))
        holds[4].release()

        with project.started(*arguments, "--cluster", cluster.address) as command:
            held = holds[6].reached()
            cluster.add_worker("third").joined()
            second.process.send_signal(stop)
            wait_until(lambda: is_gone(held))
            holds[6].release()
            assert command.process.wait() == unbroken.exit_code

    assert project.outcome(project.out) == expected
    assert set(project.workers()) == {"first", "second", "third"}
    assert project.faults() == []


def test_when_the_scheduler_dies_the_league_goes_on_locally(project):
    arguments = league(project, project.out)
    hold = project.hold(3)
    with LoopbackCluster(project.root / "cluster") as cluster:
        cluster.add_worker("only")
        with project.started(*arguments, "--cluster", cluster.address) as command:
            held = hold.reached()
            wait_until(lambda: project.stored_blocks() == 3)
            cluster.scheduler.kill()
            assert command.process.wait() == 1
        wait_until(lambda: is_gone(held))
    assert f"The Dask scheduler at {cluster.address} has gone" in command.stderr
    assert "Traceback" not in command.stderr

    hold.release()
    project.run()
    assert project.workers() == ["only"] * 6 + [""] * 14
    project.run("--out", project.root / "local")
    assert project.outcome(project.out) == project.outcome(project.root / "local")


def test_a_block_that_dask_gives_up_on_ends_the_run(project):
    project.write([project.entry("a"), project.entry("b")], schedule={"blocks": 1})
    hold = project.hold(0)
    no_retries = {"DASK_DISTRIBUTED__SCHEDULER__ALLOWED_FAILURES": 0}
    with LoopbackCluster(project.root / "cluster", no_retries) as cluster:
        worker = cluster.add_worker("doomed")
        with project.started("run", project.file, "--cluster", cluster.address) as command:
            hold.reached()
            worker.kill()
            assert command.process.wait() == 1
    assert "Block 0 (a, b) was lost with every worker" in command.stderr
    assert "the last being doomed" in command.stderr
