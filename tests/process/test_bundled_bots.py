"""Confined entries cannot wrap a bundled bot, unless the league allows it."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hand_ins import write
from msgspec.structs import replace
from public_surface import RELEASE
from scripted_games import confession, play_game

from arena.config.flags import Flags
from arena.league.setup import load_league
from arena.process.sandbox import bundled_bots

slow = pytest.mark.slow

PACKAGE = bundled_bots.package()
WRAPPER = """
from arena.sdk import serve
from arena_bots.random import arena_bot
serve(arena_bot())
"""


@slow
@pytest.mark.parametrize("is_forked", [False, True])
def test_only_the_starters_and_the_c_engine_are_left(scripted, confined, is_forked):
    bot = scripted(
        act="loaded = [name for name in sys.modules if 'arena_bots' in name]\n"
        "import arena.sdk, arena_bots.c_engine as c\n"
        f"confess(loaded, sorted({{*os.listdir('{PACKAGE}')}} - {{'c_engine'}}), "
        "os.path.isfile(c.__path__[0] + '/istanbul.h'))"
    )
    flags = () if is_forked else ("-B",)
    bot = replace(bot, command=("{python}", *flags, *bot.command[2:]))
    found = confession(play_game(bot, scripted(), limits=confined))
    assert found == [[], ["__init__.py", "starters"], True]


@slow
@pytest.mark.usefixtures("confined")
@pytest.mark.parametrize(
    "build", [None, ["cp", f"{PACKAGE}/weights/expert.bin", "."]], ids=["imported", "copied"]
)
def test_a_wrapper_plays_only_where_it_is_allowed(project, build):
    folder = project.folder("wrapper", command=["{python}", "bot.py"], build=build)
    if not build:
        (folder / "bot.py").write_text(WRAPPER)
    keys = {"bots": [{"path": "wrapper"}, {"plugin": "random"}], "schedule": {"blocks": 1}}
    project.write(**keys, limits={"sandbox": True, "bundled_bots": True}).run()
    assert (len(project.games()), project.faults()) == (2, [])
    changed = project.write(**keys, limits={"sandbox": True, "bundled_bots": False}).run(expect=2)
    assert "[limits] bundled_bots was true, and is now false" in changed.stderr
    refused = project.write(**keys, limits={"sandbox": True}, out="other").run(expect=5)
    assert "1 bot cannot play" in refused.stderr
    assert "The sandbox hides the bundled bots" in refused.stderr


def test_a_league_that_release_0_1_began_in_the_sandbox_keeps_them(project):
    project.write(limits={"sandbox": True})
    assert not load_league(project.file, Flags()).limits.bundled_bots
    shutil.copytree(RELEASE / "6259abd/event", project.out)
    assert load_league(project.file, Flags()).limits.bundled_bots


LIST_INSIDE = """
import sys
from pathlib import Path
from arena.entrants.build.command import build
from arena.protocol.jobs import Limits
limits = Limits(sandbox=True, toolchains=(sys.argv[1],))
print(build("probe", ["find", sys.argv[1], "-type", "f"], Path(sys.argv[2]), limits))
"""


@slow
@pytest.mark.usefixtures("confined")
def test_an_installed_copy_and_its_clone_are_masked(tmp_path):
    site, clone = "lib/site-packages", "app"
    shown = [f"{site}/arena_bots/{name}" for name in ("__init__.py", "c_engine/istanbul.h")]
    shown += [f"{clone}/README.md"]
    masked = [f"{site}/arena_bots/{name}" for name in ("mcts.py", "__pycache__/a", "weights/b")]
    masked += [f"{clone}/{name}/a" for name in ("bots/arena_bots", "build/lib.linux", ".git")]
    origin = f"{site}/istanbul_arena-9.dist-info/direct_url.json"
    root = write(tmp_path / "usr", dict.fromkeys([*shown, *masked], ""))
    write(root, {origin: json.dumps({"url": (root / clone).as_uri()})})
    (tmp_path / "entry").mkdir()
    done = subprocess.run(
        [sys.executable, "-P", "-c", LIST_INSIDE, root, tmp_path / "entry"],
        env=os.environ | {"PYTHONPATH": str(root / site)},
        capture_output=True,
        text=True,
    )
    found = {str(Path(line).relative_to(root)) for line in done.stdout.split()}
    assert found == {*shown, origin}, done.stderr
