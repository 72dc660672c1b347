import shutil
import sys

import pytest
from scripted_games import CONFINED, FREE, PATIENT, play_game

from arena.errors import BadInputError, BrokenBotError
from arena.protocol.jobs import BotSpec
from arena.referee.preflight import handshake
from arena.sdk.plugins import Plugin, find_plugin, installed_plugins

WORKING = """
from arena.sdk import Bot, hookimpl
print("imported", flush=True)

class First(Bot):
    def act(self, turn):
        return turn.legal[0]

@hookimpl
def arena_bot():
    return First
"""


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Lays out a package with one plugin, as pip would."""
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))

    def install(package, name, source=WORKING):
        (tmp_path / f"{package}.py").write_text(source)
        metadata = tmp_path / f"{package}-1.2.dist-info"
        metadata.mkdir()
        (metadata / "METADATA").write_text(f"Name: {package}\nVersion: 1.2\n")
        (metadata / "entry_points.txt").write_text(f"[arena.bots]\n{name} = {package}\n")
        return BotSpec(name, "v1", plugin=name)

    return install


def test_plugins_are_listed_without_being_imported(install):
    install("quitter", "quits", "raise SystemExit")
    assert Plugin("quits", "quitter", "quitter", "1.2") in installed_plugins()
    assert "quitter" not in sys.modules


def test_an_unknown_name_gets_the_nearest():
    with pytest.raises(BadInputError, match='Did you mean "random"'):
        find_plugin("Randon")


def test_two_plugins_with_one_name_are_refused(install):
    install("one", "twin")
    install("other", "twin")
    with pytest.raises(BadInputError, match='one and other each have a plugin named "twin"'):
        find_plugin("twin")


@pytest.mark.slow
@pytest.mark.parametrize("limits", [FREE, CONFINED], ids=["free", "confined"])
def test_an_outside_plugin_plays_though_another_is_broken(install, limits):
    if limits.sandbox and not shutil.which("bwrap"):
        pytest.skip("needs bubblewrap")
    install("quitter", "quits", "raise SystemExit")
    bot = install("outsider", "outside")
    assert not play_game(bot, bot, limits=limits).faults


@pytest.mark.slow
@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("import sys; sys.exit(0)", r"called exit\(0\) while faulty was imported"),
        ("", "needs a function `arena_bot`"),
        (WORKING.replace("return First", "return First()"), "returns a subclass of arena.sdk.Bot"),
    ],
    ids=["exits", "no hook", "an instance"],
)
def test_a_broken_plugin_is_named_with_the_cause(install, source, cause):
    with pytest.raises(BrokenBotError, match=cause):
        handshake(install("faulty", "faulty", source), PATIENT, FREE)


@pytest.mark.slow
def test_a_confined_plugin_finds_dependencies_in_another_site(install, tmp_path, monkeypatch):
    if not shutil.which("bwrap"):
        pytest.skip("needs bubblewrap")
    (tmp_path / "site-packages").mkdir()
    (tmp_path / "site-packages/opening_book.py").touch()
    monkeypatch.syspath_prepend(tmp_path / "site-packages")
    bot = install("bookish", "bookish", "import opening_book" + WORKING)
    assert not play_game(bot, bot, rounds=1, limits=CONFINED).faults


@pytest.mark.slow
def test_a_missing_dependency_is_named_from_inside_a_package(install, tmp_path):
    bot = install("needy", "needy")
    (tmp_path / "needy-1.2.dist-info/entry_points.txt").write_text(
        "[arena.bots]\nneedy = needs.bot"
    )
    (tmp_path / "needs").mkdir()
    (tmp_path / "needs/bot.py").write_text("import tensorflowers")
    with pytest.raises(BrokenBotError, match="No module named 'tensorflowers'"):
        handshake(bot, PATIENT, FREE)


@pytest.mark.slow
def test_a_bad_option_is_explained_without_a_traceback():
    with pytest.raises(BrokenBotError, match='no option "depth"') as caught:
        handshake(BotSpec("random", "v1", plugin="random", options={"depth": 1}), PATIENT, FREE)
    assert "Traceback" not in str(caught.value)
