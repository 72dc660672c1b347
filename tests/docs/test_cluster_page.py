"""cluster.md's commands, with free ports in place of Dask's usual two."""

import contextlib
import socket
import subprocess

import psutil
import pytest
from league_project import wait_until
from manual_commands import Shell, blocks_of, commands_of

from arena.store import Store

pytest.importorskip("distributed")


def with_free_ports(text):
    with socket.socket() as scheduler, socket.socket() as dashboard:
        for usual, free in (("8786", scheduler), ("8787", dashboard)):
            free.bind(("127.0.0.1", 0))
            text = text.replace(usual, str(free.getsockname()[1]))
    return text


def family_of(process):
    return [process, *process.children(recursive=True)]


@contextlib.contextmanager
def in_a_terminal(shell, command, until):
    log = shell.folder / f"{command.split()[1]}.log"
    with log.open("w") as output:
        server = psutil.Popen(
            ["sh", "-c", f"exec {command}"],
            cwd=shell.folder,
            env=shell.env,
            stdout=output,
            stderr=subprocess.STDOUT,
        )
    with server:
        try:
            wait_until(lambda: until in log.read_text() or server.poll() is not None)
            assert until in log.read_text()
            yield server
        finally:
            with contextlib.suppress(psutil.NoSuchProcess):
                for process in family_of(server):
                    with contextlib.suppress(psutil.NoSuchProcess):
                        process.kill()


def listening_hosts(server):
    sockets = [each for process in family_of(server) for each in process.net_connections()]
    return {each.laddr.ip for each in sockets if each.status == psutil.CONN_LISTEN}


@pytest.mark.slow
def test_a_match_is_played_on_a_cluster_that_listens_only_on_loopback(tmp_path, monkeypatch):
    monkeypatch.setenv("DASK_TEMPORARY_DIRECTORY", str(tmp_path))
    shell = Shell(tmp_path)
    page = "".join(text for language, text in blocks_of("cluster.md") if language == "sh")
    start_scheduler, start_worker, match = commands_of(with_free_ports(page))
    with (
        in_a_terminal(shell, start_scheduler, until="Scheduler at") as scheduler,
        in_a_terminal(shell, start_worker, until="Registered to") as worker,
    ):
        assert listening_hosts(scheduler) == listening_hosts(worker) == {"127.0.0.1"}
        shell.run(match)
    with Store.open(tmp_path / "results/duel") as store:
        assert [store.game(n).worker.split()[0] for n in range(store.game_count)] == ["first"] * 4
