import gc
import os
import signal
from uuid import uuid4

# Before NumPy loads. Its idle threads spin, on the cores that the other tests need.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import pytest
from fake_executor import use_fake_executor
from league_project import Project
from process_guard import ProcessGuard

pytest_plugins = ["process_fixtures", "warm_starts"]


def pytest_configure(config):
    gc.set_threshold(50_000)  # Collecting after every 700 new objects slows imports and games.
    config.pluginmanager.register(ProcessGuard(), "process_guard")


def pytest_collection_finish():
    gc.freeze()  # or each full garbage collection would walk every module and every test


@pytest.fixture(scope="session", autouse=True)
def _default_signals():
    """`nohup pytest &` ignores SIGINT and SIGHUP, and the processes under test would inherit that.

    A handler, unlike SIG_IGN, is reset to the default in a new program.
    """
    if signal.getsignal(signal.SIGINT) is signal.SIG_IGN:
        signal.signal(signal.SIGINT, signal.default_int_handler)
    for number in (signal.SIGHUP, signal.SIGTERM):
        if signal.getsignal(number) is signal.SIG_IGN:
            signal.signal(number, lambda *_: None)


@pytest.fixture(scope="session", autouse=True)
def _user_cache(tmp_path_factory):
    """No test touches the user's. Matplotlib keeps its own there, which is slow to make."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MPLCONFIGDIR", str(tmp_path_factory.mktemp("matplotlib")))
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session", autouse=True)
def _quiet_dask():
    """Its profiler and its watch on the event loop keep even an idle worker busy."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DASK_DISTRIBUTED__WORKER__PROFILE__ENABLED", "False")
        patch.setenv("DASK_DISTRIBUTED__ADMIN__TICK__INTERVAL", "500ms")
        yield


@pytest.fixture(autouse=True)
def _no_earlier_builds(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", f"{tmp_path_factory.getbasetemp()}/cache-{uuid4().hex}")


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.delenv("ARENA_SEED", raising=False)
    return Project(tmp_path)


@pytest.fixture
def fake_executor(monkeypatch):
    use_fake_executor(monkeypatch)
