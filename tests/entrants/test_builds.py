import os
import shutil

import pytest
from bot_folders import SHORT_GAMES, bot_folder
from league_project import arena

from arena.entrants.build import cache
from arena.store import Store

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("warm_starts")]


@pytest.fixture
def builds(tmp_path, monkeypatch):
    """Makes `mybot`, whose build makes the script that plays. Returns how often it was built."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "short.toml").write_text(SHORT_GAMES)
    (log := tmp_path / "builds.log").touch()
    file = bot_folder(tmp_path / "mybot") / "bot.toml"
    build = f'build = ["sh", "-c", "cp bot.py built.py && echo >> {log}"]\n'
    file.write_text(build + file.read_text().replace('"bot.py"', '"built.py"'))
    return lambda: len(log.read_text())


def play(*words):
    result = arena(*words, "--config", "short.toml", "--jobs", 1)
    assert result.exit_code in (0, 4), result.output


def match(bot="mybot", *flags):
    play("match", bot, "random", "--games", 2, *flags)


def cached():
    return sorted(cache.builds_folder().glob("*/bot/built.py"))


def test_one_build_serves_every_command_and_every_set_of_options(builds):
    play("check", "mybot", "--players", 2, "--expansions", "none")
    match()
    match("mybot:salt=other")
    play("gate", "mybot", "mybot:salt=other", "--max-blocks", 2)
    play("tune", "mybot", "--param", "width=1..9", "--games", 40)
    assert builds() == 1


def test_a_folder_has_one_version_in_every_command(builds, tmp_path, monkeypatch):
    league = tmp_path / "league.toml"
    bots = '[[bots]]\npath = "mybot"\n[[bots]]\nplugin = "random"\n'
    league.write_text(f"{SHORT_GAMES}[schedule]\nblocks = 1\n{bots}")
    assert arena("run", league, "--out", "league", "--jobs", 1).exit_code == 0
    match("mybot", "--out", "match")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    play("gate", "mybot", "random", "--max-blocks", 2, "--out", "gate")
    versions = set()
    for folder in ("league", "match", "gate"):
        with Store.open(tmp_path / folder) as store:
            versions.add(store.entrants[0].version)
    assert len(versions) == 1
    assert builds() == 1


def test_changed_code_is_built_again(builds, tmp_path):
    match()
    with (tmp_path / "mybot/bot.py").open("a") as file:
        file.write("# changed\n")
    match()
    assert builds() == 2


@pytest.mark.parametrize(
    "damage",
    [
        lambda script: script.write_text("raise SystemExit"),
        lambda script: script.unlink(),
        lambda script: script.parent.with_name("bot.built").write_bytes(b"\xff"),
    ],
    ids=["changed", "deleted", "unreadable list"],
)
def test_a_damaged_build_is_made_again_and_no_fault_of_the_bot(builds, tmp_path, damage):
    match()
    damage(*cached())
    match("mybot", "--out", "again")
    assert builds() == 2
    with Store.open(tmp_path / "again") as store:
        assert [game.faults for game in store.results()] == [(), ()]


def test_a_damaged_snapshot_is_copied_again(builds, tmp_path):
    match("mybot", "--out", "out")
    (script,) = (tmp_path / "out/snapshots").glob("*/built.py")
    script.write_text("raise SystemExit")
    play("match", "mybot", "random", "--games", 4, "--out", "out")
    assert builds() == 1
    with Store.open(tmp_path / "out") as store:
        assert [game.faults for game in store.results()] == [()] * 4


def test_damaged_bytecode_in_a_snapshot_is_no_fault_of_the_bot(builds, tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    (tmp_path / "mybot/helper.py").write_text("WIDTH = 1")
    script = tmp_path / "mybot/bot.py"
    script.write_text(f"import helper\n{script.read_text()}")
    match("mybot", "--out", "out")
    (bytecode,) = (tmp_path / "out/snapshots").glob("*/__pycache__/*.pyc")
    bytecode.write_bytes(bytecode.read_bytes()[:20])
    play("match", "mybot", "random", "--games", 4, "--out", "out")


def test_the_least_recently_used_build_goes_when_the_cache_is_full(builds, tmp_path, monkeypatch):
    match()
    (first,) = cached()
    os.utime(first.parent.with_name(cache.USE), (1, 1))
    monkeypatch.setattr(cache, "MAX_BYTES", 3 * first.stat().st_size)  # a build is two such files
    (tmp_path / "mybot/notes.txt").touch()
    match()
    (kept,) = cached()
    assert kept != first


def test_a_build_leaves_no_set_id_bit(builds, tmp_path):
    file = tmp_path / "mybot/bot.toml"
    file.write_text(file.read_text().replace("&&", "&& mkdir d && chmod 6755 built.py d &&"))
    match("mybot", "--out", "out")
    scripts = [*cached(), *(tmp_path / "out/snapshots").glob("*/built.py")]
    modes = [path.stat().st_mode for file in scripts for path in (file, file.with_name("d"))]
    assert [mode & 0o6000 for mode in modes] == [0] * 4


def test_one_job_builds_one_bot_at_a_time(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "short.toml").write_text(SHORT_GAMES)
    build = f'build = ["sh", "-c", "mkdir {tmp_path}/busy && sleep 0.2 && rmdir {tmp_path}/busy"]\n'
    for name in "ab":
        file = bot_folder(tmp_path / name, salt=name) / "bot.toml"
        file.write_text(build + file.read_text())
    play("match", "a", "b", "--games", 2)


@pytest.mark.skipif(not shutil.which("make"), reason="needs make")
def test_make_does_not_take_a_stale_file_for_built(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "short.toml").write_text(SHORT_GAMES)
    file = bot_folder(tmp_path / "mybot") / "bot.toml"
    file.write_text('build = ["make"]\n' + file.read_text().replace('"bot.py"', '"program"'))
    (tmp_path / "mybot/Makefile").write_text("program: bot.py\n\tcp bot.py program\n")
    (tmp_path / "mybot/program").write_text("raise SystemExit")
    match()
