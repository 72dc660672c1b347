import os
import shutil

import pytest
from cluster_project import ClusterProject

from benchmarks.shared.loopback_cluster import LoopbackCluster

PLUGIN = """
from arena.sdk import Bot, hookimpl

class Edge(Bot):
    def act(self, turn):
        return turn.legal[{index}]

@hookimpl
def arena_bot():
    return Edge
"""


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.delenv("ARENA_SEED", raising=False)
    return ClusterProject(tmp_path)


def install(site, package, version, entry_points=""):
    info = site / f"{package.replace('-', '_')}-{version}.dist-info"
    info.mkdir(parents=True)
    (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {package}\nVersion: {version}\n")
    (info / "entry_points.txt").write_text(entry_points)
    return site


def install_plugins(site, **indexes):
    for name, index in indexes.items():
        install(site, f"{name}-bot", "1", f"[arena.bots]\n{name} = {name}_bot\n")
        (site / f"{name}_bot.py").write_text(PLUGIN.format(index=index))
    return site


def without_arena(site):
    site.mkdir()
    (site / "arena.py").write_text("raise ModuleNotFoundError(\"No module named 'arena'\")")
    return site


@pytest.fixture
def plugins(tmp_path, monkeypatch):
    """Worker "one" has `rare` as it is here, and another `edited`. No worker has `local`."""
    site = install_plugins(tmp_path / "site", rare=0, edited=0, local=0)
    monkeypatch.syspath_prepend(site)
    monkeypatch.setenv("PYTHONPATH", str(site))


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """Workers "one" and "two" can play. Only "one" has bwrap. The scheduler has no arena."""
    root = tmp_path_factory.mktemp("cluster")
    bare = {"PYTHONPATH": without_arena(root / "no-arena")}
    (root / "bin").mkdir()
    for program in ("sh", "env"):
        (root / "bin" / program).symlink_to(shutil.which(program))
    with LoopbackCluster(root, scheduler_env=bare) as cluster:
        site = install_plugins(root / "plugins", rare=0, edited=-1)
        cluster.add_worker("one", nanny=True, env={"PYTHONPATH": site})
        cluster.add_worker("two", threads=4 * os.cpu_count(), env={"PATH": root / "bin"})
        cluster.add_worker("bare", env=bare)
        older = install(root / "older-arena", "istanbul-arena", "0.0.1")
        cluster.add_worker("older", env={"PYTHONPATH": older})
        other_rules = "import arena.engine; arena.engine.RULES_VERSION = '0-house'"
        cluster.add_worker("house", "--preload", other_rules)
        for worker in cluster.workers.values():
            worker.joined()
        yield cluster
