import contextlib
import shutil
import sqlite3

import pytest
from league_project import Project, arena
from msgspec.structs import replace

from arena.rating import propagation
from arena.standings import ranking
from arena.store import DATABASE, StoreWriter, moves

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("warm_starts")]


@pytest.fixture(scope="module")
def event(tmp_path_factory):
    """An adaptive ladder whose field changed, with its seed committed to and revealed."""
    project = Project(tmp_path_factory.mktemp("event"))
    league = {"seed": None, "ladder": True, "game": {"players": [2, 3]}, "schedule": {"blocks": 15}}
    commitment = arena("seed", "commit", project.write("abcd", **league).file).stdout.strip()
    project.run()
    arena("disqualify", project.out, "d", "--reason", "late", "--keep-games")
    project.write("abcde", **league).run()
    arena("seed", "reveal", project.out, "--yes")
    (project.out / "seed").unlink()
    return project.out, commitment


@pytest.fixture
def folder(event, tmp_path):
    return shutil.copytree(event[0], tmp_path / "copy")


def edit(folder, statement, *values):
    with contextlib.closing(sqlite3.connect(folder / DATABASE)) as database, database:
        database.execute(statement, values)


def differences(folder):
    result = arena("verify", folder)
    assert result.exit_code == 3
    return result.stdout


def test_an_honest_event_is_confirmed_against_its_published_hash(event):
    folder, commitment = event
    result = arena("verify", folder, "--commitment", commitment.upper())
    assert (result.exit_code, result.stdout.splitlines()) == (
        0,
        [
            "74 of 74 games agree with the engine.",  # twice 8 blocks of two and 7 of three
            "The standings follow from the stored games.",
            f"The schedule and the deals came from the seed whose hash is {commitment}.",
        ],
    )
    other = arena("verify", folder, "--commitment", "0" * 64)
    assert (other.exit_code, "came from" in other.stdout) == (3, False)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("UPDATE games SET seats = json_set(seats, '$[0][1]', 9)", "Game 1 differs: ranks"),
        ("UPDATE games SET seats = json_set(seats, '$[0][2]', 9)", "Game 1 differs: scores"),
        ("UPDATE games SET digest = 'x'", "Game 1 differs: digest"),
        ("UPDATE games SET rounds = 9", "Game 1 differs: rounds"),
        ("UPDATE games SET rules = 'x'", "Game 1 claims rules"),
        ("DELETE FROM games", "Games 1 to 1 are missing"),
        ("UPDATE games SET seats = json_set(seats, '$[0][0]', 4)", "Block 0 is not seated"),
    ],
)
def test_a_changed_result_is_found(folder, change, message):
    edit(folder, f"{change} WHERE game = 1")
    assert message in differences(folder)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda actions: actions[:-1], "stop before the end"),
        (lambda actions: actions + actions[-1:], "out of turn"),
        (lambda actions: ((1, 0, "fly"), *actions[1:]), "refuses"),
        (lambda actions: ((1, 0, "pay fee"), *actions[1:]), "refuses"),
    ],
)
def test_changed_moves_are_found(folder, change, message):
    with StoreWriter.open(folder) as store:
        game = store.game(0)
    packed = moves.pack(game.settings, change(game.actions))
    edit(folder, "UPDATE moves SET packed = ? WHERE game = 0", packed)
    assert message in differences(folder)


def test_a_deal_that_the_seed_did_not_draw_is_found(folder):
    edit(folder, "UPDATE blocks SET seed = 'chosen' WHERE block = 3")
    assert "Block 3 was not dealt from" in differences(folder)


def test_a_false_reveal_is_found(folder):
    with StoreWriter.open(folder) as store:
        store.describe(replace(store.league, revealed_seed="other"), store.entrants, store.stages)
    assert "does not match the league's commitment" in differences(folder)


def test_games_under_other_rules_are_listed_and_are_no_success(folder, monkeypatch):
    monkeypatch.setattr("arena.league.verify.PLAYABLE", ["later"])
    result = arena("verify", folder)
    assert result.exit_code == 4
    assert "74 games, from 0 to 73, were played under other rules" in result.stdout


@pytest.mark.parametrize("forged", ["standings_of", "settled_skills"])
def test_a_forged_cache_is_found_and_replaced(folder, monkeypatch, forged):
    def reversed_standings(*arguments, real=ranking.standings_of):
        return replace(standings := real(*arguments), bots=standings.bots[::-1])

    def reversed_skills(*arguments, real=propagation.settled_skills):
        return real(*arguments)[::-1]

    honest = arena("leaderboard", folder).stdout
    shutil.rmtree(folder / "cache")
    with monkeypatch.context() as patch:
        if forged == "standings_of":
            patch.setattr(ranking, forged, reversed_standings)
        else:
            patch.setattr(propagation, forged, reversed_skills)
        arena("leaderboard", folder)
    assert arena("leaderboard", folder).stdout != honest
    if forged == "settled_skills":
        (folder / "cache/standings-trueskill").unlink()
    assert "did not follow from the games" in differences(folder)
    assert arena("leaderboard", folder).stdout == honest
    assert arena("verify", folder).exit_code == 0


def test_a_schedule_of_an_unknown_method_is_neither_checked_nor_continued(project, fake_executor):
    project.write().run()
    with StoreWriter.open(project.out) as store:
        store.describe(store.league, store.entrants, [replace(store.stages[0], method=2)])
    for result in (arena("verify", project.out), project.run(expect=2)):
        assert (result.exit_code, "drawn by method 2" in result.stderr) == (2, True)
    assert arena("leaderboard", project.out).exit_code == 0
