"""Secret seeds, commitments and disqualification. Dice stand in for the games."""

import hashlib
import shutil
import stat
import sys
from types import SimpleNamespace

import pytest
from fake_executor import use_fake_executor
from league_project import arena, bot

pytestmark = pytest.mark.usefixtures("fake_executor")

SEED = "0123456789abcdef0123456789abcdef"


def test_a_secret_seed_has_a_private_file_and_is_nowhere_else(project):
    output = project.write(seed=None).run()
    file = project.out / "seed"
    seed = file.read_text().strip()
    assert (len(bytes.fromhex(seed)), stat.S_IMODE(file.stat().st_mode)) == (16, 0o600)
    others = [path for path in project.out.rglob("*") if path.is_file() and path != file]
    assert not any(seed.encode() in path.read_bytes() for path in others)
    assert seed not in output.stdout + output.stderr


def test_each_league_gets_a_secret_seed_of_its_own(project):
    project.write(seed=None).run()
    first = project.games()
    shutil.rmtree(project.out)
    project.run()
    assert project.games() != first


def test_a_league_cannot_go_on_without_its_seed(project):
    project.write(seed=None).run()
    (project.out / "seed").unlink()
    assert "It is missing" in project.write(seed=None, schedule={"blocks": 9}).run(expect=2).stderr


def test_the_seed_may_come_from_the_environment_and_is_then_never_written(project, monkeypatch):
    monkeypatch.setenv("ARENA_SEED", SEED)
    project.write(seed=None, ladder=True).run()
    project.run()
    assert project.stored_blocks() == 6
    assert not any(SEED.encode() in p.read_bytes() for p in project.out.rglob("*") if p.is_file())
    monkeypatch.setenv("ARENA_SEED", SEED[::-1])
    assert "Another one is in ARENA_SEED" in project.run(expect=2).stderr
    monkeypatch.setenv("ARENA_SEED", "")
    assert "ARENA_SEED is empty" in project.run(expect=2).stderr


def test_the_seed_that_is_revealed_is_the_one_committed_to(project):
    project.write([{"path": "entries/*"}], seed=None)  # none has arrived yet
    commitment = arena("seed", "commit", project.file).stdout.strip()
    project.write(seed=None).run()
    assert arena("seed", "commit", project.file).stdout.strip() == commitment
    seed = arena("seed", "reveal", project.out).stdout.strip()
    assert hashlib.sha256(seed.encode()).hexdigest() == commitment


def test_a_stray_variable_cannot_replace_a_committed_seed(project, monkeypatch):
    arena("seed", "commit", project.write(seed=None).file)
    monkeypatch.setenv("ARENA_SEED", SEED)
    assert "different seeds" in project.run(expect=2).stderr


def test_a_revealed_league_takes_no_more_blocks(project):
    project.write(seed=None).run()
    arena("seed", "reveal", project.out)
    assert "revealed" in project.write(seed=None, schedule={"blocks": 9}).run(expect=2).stderr
    assert project.stored_blocks() == 3


def test_a_written_seed_can_be_neither_committed_to_nor_revealed(project):
    project.write().run()
    assert arena("seed", "commit", project.file).exit_code == 2
    assert arena("seed", "reveal", project.out).exit_code == 2


def test_with_its_games_kept_a_disqualified_bot_only_leaves_the_ratings(project):
    bots = [bot("cheat", options={"elo": 2000}), *"abc"]
    project.write(bots, game={"players": 3}, schedule={"blocks": 8}).run()
    games, ratings = project.games(), project.ratings()
    assert (
        arena(
            "disqualify", project.out, "cheat", "--reason", "read the deck", "--keep-games"
        ).exit_code
        == 0
    )
    assert project.games() == games
    assert sorted(name for name, *_ in project.ratings()) == ["a", "b", "c"]
    assert project.ratings() != ratings[1:]
    assert "read the deck" in arena("leaderboard", project.out).stdout
    project.run()
    assert project.games() == games
    arena("disqualify", project.out, "cheat", "--undo")
    assert project.ratings() == ratings


@pytest.mark.parametrize("ladder", [False, True])
def test_a_disqualified_bot_gets_no_more_games_even_in_a_new_version(project, ladder):
    project.write("abc", ladder=ladder).run()
    before = len(project.games())
    arena("disqualify", project.out, "c", "--reason", "late")
    project.write([*"ab", bot("c", options={"v": 2})], ladder=ladder, schedule={"blocks": 6}).run()
    assert {name for names, _ in project.games()[before:] for name in names} == {"a", "b"}


def test_a_mistyped_disqualification_changes_nothing(project):
    project.write(["alpha", "beta"]).run()
    assert (
        'Did you mean "alpha"' in arena("disqualify", project.out, "alpa", "--reason", "x").stderr
    )
    assert arena("disqualify", project.out, "alpha").exit_code == 2
    assert arena("disqualify", project.out, "alpha", "--undo").exit_code == 2
    assert arena("disqualify", project.root / "typo", "alpha", "--reason", "x").exit_code == 2
    assert not (project.root / "typo").exists()
    assert project.statuses() == [("alpha", "active"), ("beta", "active")]


def test_undoing_a_disqualification_restores_an_exclusion(project):
    project.folder("c", dir="..")
    project.write([*"ab", {"path": "c"}]).run("--exclude-broken")
    before = arena("leaderboard", project.out).stdout
    arena("disqualify", project.out, "c", "--reason", "wrong student")
    assert arena("disqualify", project.out, "c", "--undo").exit_code == 0
    assert arena("leaderboard", project.out).stdout == before


def answer(monkeypatch, reply):
    """As if a person typed it at a terminal."""
    terminal = SimpleNamespace(isatty=lambda: True, readline=lambda: reply, flush=lambda: None)
    terminal.write = lambda text: sys.stderr.write(text)
    monkeypatch.setattr(
        "arena.terminal.messages.sys", SimpleNamespace(stdin=terminal, stderr=terminal)
    )


@pytest.mark.parametrize("ladder", [False, True])
def test_revealing_too_early_asks_a_person_and_stops_a_script(project, monkeypatch, ladder):
    use_fake_executor(monkeypatch, interrupt_after=2)
    project.write(seed=None, ladder=ladder, schedule={"blocks": 5000}).run(expect=130)
    cost = "can never play again" if ladder else "only 2 of 5,000 blocks"
    with monkeypatch.context() as person:
        answer(person, "\n")
        refused = arena("seed", "reveal", project.out)
    assert (refused.exit_code, refused.stdout, cost in refused.stderr) == (1, "", True)
    stopped = arena("seed", "reveal", project.out)
    assert (stopped.exit_code, stopped.stdout, "add --yes" in stopped.stderr) == (2, "", True)
    with project.store() as store:
        assert store.league.revealed_seed is None
    scripted = arena("seed", "reveal", project.out, "--yes")
    assert (scripted.exit_code, cost in scripted.stderr) == (0, True)


def test_revealing_a_finished_league_draws_no_warning(project):
    project.write(seed=None).run()
    assert "Warning" not in arena("seed", "reveal", project.out).stderr


@pytest.mark.parametrize("change", ["--out", "commit --out", "out", "seed"])
def test_a_run_that_would_fail_the_published_hash_says_so_first(project, monkeypatch, change):
    elsewhere = ["--out", project.root / "other"]
    flags = elsewhere if change == "commit --out" else []
    hashed = arena("seed", "commit", project.write(seed=None).file, *flags).stdout.strip()
    project.write(seed=7 if change == "seed" else None, out="moved" if change == "out" else "out")
    flags = elsewhere if change == "--out" else []
    assert "add --yes" in project.run(*flags, expect=2).stderr
    with monkeypatch.context() as person:
        answer(person, "no\n")
        message = project.run(*flags, expect=1).stderr
        assert (hashed in message, "To keep to it, use --out" in message) == (True, True)
        answer(person, "y\n")
        assert hashed in project.run(*flags).stderr


def test_a_second_commitment_draws_a_warning_and_keeping_to_one_draws_none(project):
    first = arena("seed", "commit", project.write(seed=None).file, "--out", project.root / "2")
    assert arena("seed", "commit", project.file).exit_code == 2
    assert first.stdout.strip() in arena("seed", "commit", project.file, "--yes").stderr
    assert "Warning" not in project.run().stderr
