import os
from pathlib import Path

import pytest

from arena.process import cores

pytestmark = pytest.mark.skipif(not cores.IS_LINUX, reason="only Linux pins to cores")


def in_cgroup(monkeypatch, root, listing):
    (root / "own").write_text(listing)
    monkeypatch.setattr(cores, "OWN_CGROUPS", root / "own")
    monkeypatch.setattr(cores, "CGROUPS", root)


def test_no_core_is_given_out_twice(monkeypatch):
    first = 10**6 + 2 * os.getpid()  # numbers that no real run on this machine contends for
    monkeypatch.setattr(cores, "usable_cores", lambda: [first, first + 1])
    monkeypatch.setattr(cores, "OWN_CGROUPS", Path("/no/such/file"))
    one, other = cores.claim_core(), cores.claim_core()
    assert (one.core, other.core, cores.claim_core()) == (first, first + 1, None)
    one.close()
    again = cores.claim_core()
    assert again.core == first
    again.close()
    other.close()


@pytest.mark.parametrize(
    ("quota", "count"), [("250000 100000", 2), ("50000 100000", 1), ("max 100000", 8), ("-1 1", 8)]
)
def test_a_containers_quota_limits_the_games_at_once(monkeypatch, tmp_path, quota, count):
    (tmp_path / "cpu.max").write_text(quota)
    in_cgroup(monkeypatch, tmp_path, "0::/")
    monkeypatch.setattr(cores, "usable_cores", lambda: list(range(8)))
    assert cores.core_count() == count
    assert count == 8 or cores.claim_core() is None


@pytest.mark.parametrize(
    ("listing", "files"),
    [
        ("0::/a.slice/b.service", {"a.slice/cpu.max": "3 1", "a.slice/b.service/cpu.max": "5 1"}),
        ("2:cpu,cpuacct:/a\n0::/", {"cpu/a/cpu.cfs_quota_us": "3", "cpu/a/cpu.cfs_period_us": "1"}),
    ],
    ids=["version 2", "version 1"],
)
def test_the_quota_is_that_of_the_processs_own_cgroup(monkeypatch, tmp_path, listing, files):
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(content)
    in_cgroup(monkeypatch, tmp_path, listing)
    monkeypatch.setattr(cores, "usable_cores", lambda: list(range(8)))
    assert cores.core_count() == 3


def test_a_worker_leaves_a_core_that_an_unseen_run_keeps_busy(monkeypatch):
    first = 10**6 + 2 * os.getpid()
    both, idle, pins = [first, first + 1], [], []
    monkeypatch.setattr(cores, "OWN_CGROUPS", Path("/no/such/file"))
    monkeypatch.setattr(cores, "usable_cores", lambda: both)
    monkeypatch.setattr(cores, "pin_to_cores", pins.append)
    monkeypatch.setattr(cores, "_idle_cores", lambda: idle)
    monkeypatch.setattr(cores, "FIRST_LOOK_INTERVAL", 0)
    pinning = cores.Pinning()
    assert pinning.settle(wanted=True)
    for idle[:], moves in (([], False), (both, False), ([first + 1], True), (both, False)):
        assert pinning.settle(wanted=True) == moves
    assert pinning.settle(wanted=False)
    assert pins == [[first], [first + 1], both]


def test_idle_time_is_read_for_every_core():
    assert set(cores.usable_cores()) <= cores.idle_seconds().keys()
