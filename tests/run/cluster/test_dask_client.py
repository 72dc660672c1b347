import asyncio
import signal
import socket
import sys
import threading
from contextlib import suppress
from unittest.mock import AsyncMock

import pytest
from league_project import arena

from arena.run.cluster import dask_client


@pytest.mark.slow
@pytest.mark.parametrize("listens", [False, True], ids=["closed", "silent"])
def test_an_address_that_does_not_answer_is_an_error_before_any_build(
    project, monkeypatch, listens
):
    monkeypatch.setattr(dask_client, "CONNECT_SECONDS", 0.5)
    project.write([project.entry("a", build=["false"]), "b"])
    with socket.socket() as port:
        port.bind(("127.0.0.1", 0))
        if listens:
            port.listen()
        address = f"tcp://127.0.0.1:{port.getsockname()[1]}"
        result = arena("run", project.file, "--cluster", address)
    assert result.exit_code == 1
    assert f"Cannot reach a Dask scheduler at {address}" in result.stderr


@pytest.mark.slow
def test_ctrl_c_ends_the_wait_for_a_client_that_ignores_its_cancellation(monkeypatch):
    left = threading.Event()

    async def connect(_address):
        signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
        with suppress(asyncio.CancelledError):
            await asyncio.to_thread(left.wait, 10)
        return AsyncMock()

    monkeypatch.setattr(dask_client, "connect", connect)
    with pytest.raises(KeyboardInterrupt):
        dask_client.require_scheduler("tcp://127.0.0.1:1")
    left.set()


@pytest.mark.parametrize(
    "address", ["", "127.0.0.1", "tcp://127.0.0.1", "tcp://127.0.0.1:99999", "http://127.0.0.1:1"]
)
def test_a_malformed_address_is_bad_usage(monkeypatch, address):
    monkeypatch.setattr(dask_client, "_Client", None)
    result = arena("gate", "random", "random", "--cluster", address)
    assert result.exit_code == 2
    assert "tcp://HOST:PORT" in result.stderr


def test_without_dask_the_flag_says_what_to_install(project, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    monkeypatch.delitem(sys.modules, dask_client.__name__)
    result = arena("run", project.write().file, "--cluster", "tcp://127.0.0.1:0")
    assert result.exit_code == 2
    assert "[cluster]" in result.stderr
