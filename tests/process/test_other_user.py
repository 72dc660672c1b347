"""Under root, confined bots and builds do not have root's rights to the files that they see."""

import os
import shutil
import stat

import pytest
from hand_ins import write
from msgspec.structs import replace
from scripted_games import confession, play_game

from arena.entrants.build.command import build
from arena.errors import BadInputError

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(os.getuid() != 0, reason="needs root"),
    pytest.mark.usefixtures("confined"),
]


@pytest.fixture
def tools(tmp_path_factory):
    """A toolchain below a folder that only root can enter, as one under /root is."""
    folder = write(tmp_path_factory.mktemp("home") / "tools", {"public": "", "private": ""})
    (folder / "private").chmod(0o660)
    return folder


@pytest.mark.parametrize("is_forked", [False, True])
def test_a_bot_cannot_read_what_only_root_can(scripted, confined, tools, is_forked):
    bot = scripted(
        act=f"os.chdir('{tools}'); open('/dev/stderr', 'w'); confess(0 in os.getresuid(), "
        "0 in [*os.getresgid(), *os.getgroups()], [f for f in os.listdir() if os.access(f, 4)])"
    )
    if is_forked:
        bot = replace(bot, command=tuple(word for word in bot.command if word != "-S"))
    game = play_game(bot, scripted(), limits=replace(confined, toolchains=(str(tools),)))
    assert confession(game) == [False, False, ["public"]]


def test_a_toolchain_for_root_alone_is_the_organisers_mistake(confined, tools, tmp_path):
    tools.chmod(0o700)
    with pytest.raises(BadInputError, match="chmod -R o"):
        build("mine", ["true"], tmp_path, replace(confined, toolchains=(str(tools),)))


def test_a_build_owns_its_folder_only_while_it_runs(confined, tools, tmp_path):
    folder = write(tmp_path / "entry", {"source": ""})
    (folder / "source").chmod(0o600)
    script = f"chmod +x source && cp source made && ln -s {tools}/private link; cat link"
    limits = replace(confined, toolchains=(str(tools),))
    assert "Permission denied" in build("mine", ["sh", "-c", f"{script}; true"], folder, limits)
    owners = {path.name: path.lstat().st_uid for path in (folder, *folder.iterdir())}
    assert owners == {"entry": 0, "source": 0, "made": 0, "link": 0}


def test_entries_that_only_root_can_read_still_play(project):
    before = os.umask(0o077)
    try:
        project.folder("plain")
        project.folder("built", build=["cp", "bot.py", "made.py"], command=["{python}", "made.py"])
        own = project.folder("own")
        in_place = {"name": "own", "command": ["{python}", f"{own}/bot.py"], "dir": "own"}
        bots = [{"path": "plain"}, {"path": "built"}, in_place]
        project.write(bots, limits={"sandbox": True}, schedule={"blocks": 1}).run()
    finally:
        os.umask(before)
    assert (len(project.games()), project.faults()) == (3, [])
    assert stat.S_IMODE(own.stat().st_mode) == 0o700


def test_a_host_that_has_no_sandbox_for_another_user_says_so_and_plays(project, monkeypatch):
    refusing = f'#!/bin/sh\ncase "$*" in *setpriv*) exit 1; esac; exec {shutil.which("bwrap")} "$@"'
    (write(project.root / "bin", {"bwrap": refusing}) / "bwrap").chmod(0o755)
    monkeypatch.setenv("PATH", f"{project.root}/bin:{os.environ['PATH']}")
    project.folder("a"), project.folder("b")
    project.write([{"path": "a"}, {"path": "b"}], limits={"sandbox": True}, schedule={"blocks": 1})
    assert "confined bots run as root" in project.run().stderr
    assert (len(project.games()), project.faults()) == (2, [])
