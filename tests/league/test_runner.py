"""Continuing, extending and refusing. Dice stand in for the games."""

import shutil

import pytest
from fake_executor import use_fake_executor
from league_project import arena, bot

from arena.process.cores import core_count

pytestmark = [pytest.mark.usefixtures("fake_executor"), pytest.mark.usefixtures("warm_starts")]


@pytest.mark.parametrize("format_", ["round-robin", "sampled", "adaptive"])
@pytest.mark.slow
def test_neither_workers_nor_interruptions_change_a_league(project, monkeypatch, format_):
    project.write("abcdef", schedule={"format": format_, "blocks": 45}).run()
    unbroken = project.games(), project.ratings()
    shutil.rmtree(project.out)
    use_fake_executor(monkeypatch, interrupt_after=9)
    for jobs in (2, 3):
        assert "To continue, run: arena" in project.run("--jobs", jobs, expect=130).stderr
    assert 0 < project.stored_blocks() < 45
    use_fake_executor(monkeypatch)
    project.run("--jobs", 8)
    assert (project.games(), project.ratings()) == unbroken


def test_more_blocks_extend_a_league_and_fewer_take_nothing_away(project):
    project.write(schedule={"blocks": 5}).run()
    whole = project.games()
    shutil.rmtree(project.out)
    for blocks in (2, 5, 5, 1):
        result = project.write(schedule={"blocks": blocks}).run()
    assert project.games() == whole
    assert "All 5 blocks are played" in result.stderr


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"clock": {"move": "50ms"}}, "[clock] move was 60s, and is now 50ms"),
        ({"game": {"expansions": ["kebab"]}}, "[game] expansions was none, and is now kebab"),
        ({"game": {"players": 3}}, "[game] players was 2, and is now 3"),
        ({"limits": {"memory": "1GB"}}, "[limits] memory was no limit, and is now 1024MB"),
        ({"schedule": {"format": "sampled"}}, "format was round-robin, and is now sampled"),
        ({"seed": 8}, "the seed is another one"),
        ({"seed": None}, "the seed is another one"),
        ({"ladder": True}, "ladder was false, and is now true"),
        ({"bots": "abc"}, 'the bot "c" is new'),
        ({"bots": "ac"}, 'the bot "b" is gone'),
        ({"bots": ["a", bot("b", options={"depth": 2})]}, 'of the bot "b" has changed'),
        ({"bots": ["a", bot("b", owner="me")]}, 'the owner of the bot "b"'),
    ],
)
def test_a_changed_league_is_refused_and_the_change_named(project, change, named):
    project.write().run()
    games = project.games()
    message = project.write(**change).run(expect=2).stderr
    assert named in message
    assert "To start afresh" in message
    assert project.games() == games


def test_changed_code_or_rules_are_refused(project, monkeypatch):
    project.write().run()
    (project.root / "bot.py").write_text("# changed")
    monkeypatch.setattr("arena.run.resume.RULES_VERSION", "later")
    monkeypatch.setattr("arena.run.resume.PLAYABLE", ["later"])
    message = project.run(expect=2).stderr
    assert 'the code or the entry of the bot "a" has changed' in message
    assert "and is now later" in message


def test_another_challenger_is_refused(project):
    project.write("abc", schedule={"format": "gauntlet"}).run()
    message = project.write("bac", schedule={"format": "gauntlet"}).run(expect=2).stderr
    assert 'the challenger was "a", and is now "b"' in message


def test_the_name_the_rating_and_the_order_of_the_bots_may_change(project):
    project.write().run()
    project.write("ba", name="autumn", rating={"mu": 1000}).run()
    assert [round(mu, -2) for _, mu, _, _ in project.ratings()] == [1000, 1000]
    with project.store() as store:
        assert (store.league.name, store.block_count) == ("autumn", 3)


def test_before_the_first_game_anything_may_change(project, monkeypatch):
    use_fake_executor(monkeypatch, interrupt_after=0)
    project.write().run(expect=130)
    use_fake_executor(monkeypatch)
    project.write("cde", seed=8).run()
    assert project.statuses() == [(name, "active") for name in "cde"]


def test_more_jobs_than_cores_draws_a_warning_under_wall_clocks(project):
    cores = core_count()
    assert "Warning" not in project.write(clock={"kind": "wall"}).run("--jobs", cores).stderr
    assert "Warning: --jobs" in project.run("--jobs", cores + 1, "--out", project.root / "2").stderr
    project.write(out="3")
    assert "Warning" not in project.run("--jobs", cores + 1).stderr


@pytest.mark.slow
@pytest.mark.usefixtures("confined")
def test_a_written_seed_draws_a_warning_under_the_sandbox(project):
    confined = {"bots": [{"path": "entries/*"}], "limits": {"sandbox": True}}
    for name in "ab":
        project.folder(f"entries/{name}")
    assert "a bot could guess" in project.write(**confined).run().stderr
    assert str(project.root).encode() not in (project.out / "results.db").read_bytes()
    assert "Warning" not in project.write(**confined, seed=None, out="2").run().stderr


def test_owners_who_must_meet_draw_a_warning(project):
    project.write([bot("a", owner="Ada"), bot("b", owner="ada")])
    assert "same owner" in project.run().stderr


@pytest.mark.parametrize("command", ["run", "gate"])
def test_results_are_not_kept_in_a_bots_folder(project, command):
    folder = project.folder("mine")
    project.write([{"path": "mine"}, "b"])
    what = [project.file] if command == "run" else [folder, "random"]
    result = arena(command, *what, "--out", folder)
    assert (result.exit_code, "is the folder of the bot" in result.stderr) == (2, True)
    assert sorted(path.name for path in folder.iterdir()) == ["bot.py", "bot.toml"]


def test_a_folder_or_a_bots_file_is_no_league_file(project):
    folder = project.folder("mine")
    assert "is a folder. Give a TOML file" in arena("run", folder).stderr
    assert "describes one bot" in arena("run", folder / "bot.toml").stderr


def test_a_revealed_seed_takes_no_new_commitment_and_a_mistyped_one_is_bad_usage(project):
    project.write(seed=None).run()
    arena("seed", "reveal", project.out)
    assert arena("seed", "commit", project.file).exit_code == 2
    assert arena("verify", project.out, "--commitment", "abc").exit_code == 2
