import gc
import hashlib
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from arena.errors import BadInputError
from arena.sdk.declared_version import declared_hashes, declared_version
from arena.sdk.plugins import Plugin, find_plugin
from arena_bots.greedy import ARENA_BOT_VERSION
from arena_bots.weights import FOLDER

NEVER_RUN = "raise SystemExit\n"


@pytest.fixture
def plugin(tmp_path, monkeypatch):
    def write(source, file="declaring.py", module="declaring", package="outside"):
        (tmp_path / file).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / file).write_text(NEVER_RUN + source)
        monkeypatch.syspath_prepend(tmp_path)
        return Plugin("out", module, package, "1.2")

    return write


@pytest.mark.parametrize(
    ("file", "module"),
    [
        ("declaring.py", "declaring"),
        ("declaring.py", "declaring:Hooks"),
        ("declaring/__init__.py", "declaring"),
        ("declaring/bots/one.py", "declaring.bots.one"),
        ("declaring/one/__init__.py", "declaring.one"),
    ],
)
def test_it_is_read_from_the_entry_points_module_without_an_import(plugin, file, module):
    assert declared_version(plugin('ARENA_BOT_VERSION = "3"', file, module)) == "3"
    assert "declaring" not in sys.modules


def test_it_may_have_an_annotation(plugin):
    assert declared_version(plugin('ARENA_BOT_VERSION: Final = "3"')) == "3"


@pytest.mark.parametrize("source", ["", '__version__ = "3"', "def broken(", "\0"])
def test_a_module_may_declare_none(plugin, source):
    assert declared_hashes(plugin(source)) is None


@pytest.mark.parametrize("module", ["absent", "declaring.absent"])
def test_a_missing_module_declares_none(plugin, module):
    assert declared_version(plugin('ARENA_BOT_VERSION = "3"', module=module)) is None


@pytest.mark.parametrize("value", ["3", '""', "version()", '"3"\nARENA_BOT_VERSION += "b"'])
def test_anything_but_one_string_literal_is_refused(plugin, value):
    with pytest.raises(BadInputError, match=r"declaring\.py must set ARENA_BOT_VERSION once"):
        declared_version(plugin(f"ARENA_BOT_VERSION = {value}"))


def test_a_declared_file_is_part_of_the_version(plugin, tmp_path):
    declaring = plugin('ARENA_BOT_VERSION = "3"\nARENA_BOT_DATA = "weights.bin"')
    with pytest.raises(BadInputError, match=r"weights\.bin, which is not a file"):
        declared_hashes(declaring)
    (tmp_path / "weights.bin").write_text("first")
    first = declared_hashes(declaring)
    (tmp_path / "weights.bin").write_text("retrained")
    assert declared_hashes(declaring) != first


@pytest.mark.parametrize(("name", "file"), [("mcts", "network.json"), ("expert", "expert.bin")])
def test_a_bundled_bots_weights_are_part_of_its_version(name, file):
    digest = hashlib.sha256((FOLDER / file).read_bytes()).hexdigest()
    assert digest in declared_hashes(find_plugin(name)).values()


def test_threads_may_read_at_once_while_garbage_is_collected():
    def let_another_thread_run(*_):
        time.sleep(1e-5)

    greedy, threshold = find_plugin("greedy"), gc.get_threshold()
    gc.callbacks.append(let_another_thread_run)
    gc.set_threshold(20)
    try:
        with ThreadPoolExecutor(4) as threads:
            versions = set(threads.map(declared_version, [greedy] * 16))
    finally:
        gc.set_threshold(*threshold)
        gc.callbacks.remove(let_another_thread_run)
    assert versions == {ARENA_BOT_VERSION}
