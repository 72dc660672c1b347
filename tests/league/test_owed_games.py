"""Disqualifying takes a bot's games out, and the next run makes them up. Dice decide the games."""

import json
from collections import Counter

import pytest
from fake_executor import use_fake_executor
from league_project import Project, arena, bot
from msgspec.structs import replace

from arena.league.verify import _check_seed
from arena.store import StoreWriter

pytestmark = pytest.mark.usefixtures("fake_executor")

FIELD = [*"abcdef", "cheat"]
LEAGUES = {
    "round-robin": {"schedule": {"blocks": 35}},
    "gauntlet": {"schedule": {"format": "gauntlet", "challenger": "a", "blocks": 15}},
    "sampled": {"schedule": {"format": "sampled", "blocks": 28}},
    "adaptive": {"schedule": {"format": "adaptive", "blocks": 28}},
    "mixed": {"schedule": {"format": "sampled", "blocks": 28}, "game": {"players": [2, 4]}},
    "ladder": {"schedule": {"blocks": 14}, "ladder": True},
}


def played(project, kind, field=FIELD, **keys):
    project.write(field, **{"seed": None, "game": {"players": 3}} | LEAGUES[kind] | keys).run()
    return project


def disqualify(project, name="cheat", *flags):
    result = arena("disqualify", project.out, name, *(flags or ["--reason", "fed its partner"]))
    assert result.exit_code == 0, result.stderr
    return result.stderr


def board(project):
    return json.loads(arena("leaderboard", project.out, "--format", "json").stdout)


def games_of(project):
    return {row["name"]: row["games"] for row in board(project)["bots"]}


def listed(project, *flags):
    lines = arena("games", project.out, "--format", "jsonl", *flags).stdout.splitlines()
    return [json.loads(line) for line in lines]


def schedule_differences(project):
    with project.store() as store:
        return list(_check_seed(store, (project.out / "seed").read_text().strip()))


@pytest.mark.parametrize("kind", LEAGUES)
def test_the_next_run_makes_up_what_each_lost_from_the_seed(project, kind):
    before, stored = games_of(played(project, kind)), project.games()
    assert "next `arena run` makes up" in disqualify(project)
    left = [names for names, _ in stored if "cheat" not in names]
    assert games_of(project) == Counter(name for names in left for name in names)
    assert (board(project)["games"], board(project)["taken_out"]) == (
        len(left),
        len(stored) - len(left),
    )
    assert "Unfinished" not in arena("leaderboard", project.out).stderr

    assert "Making up" in project.run().stderr
    after = project.games()
    assert after[: len(stored)] == stored
    assert not any("cheat" in names for names, _ in after[len(stored) :])
    assert all(games >= before[name] for name, games in games_of(project).items())
    assert "Making up" not in project.run().stderr
    assert kind == "ladder" or project.games() == after
    assert schedule_differences(project) == []


def test_a_round_robin_stays_even_and_a_sampled_league_plays_little_more(tmp_path):
    even, sampled = (played(Project(tmp_path / k), k, seed=3) for k in ("round-robin", "sampled"))
    for project in (even, sampled):
        disqualify(project)
        project.run()
    assert len(set(Counter(frozenset(game["bots"]) for game in listed(even)).values())) == 1
    assert set(games_of(sampled).values()) <= {36, 39}  # each had 28 * 3 / 7 blocks of three games


@pytest.mark.parametrize("kind", LEAGUES)
def test_an_interruption_changes_no_table(tmp_path, monkeypatch, kind):
    whole, cut = (played(Project(tmp_path / name), kind, seed=5) for name in ("whole", "cut"))
    for project in (whole, cut):
        disqualify(project)
    whole.run()
    use_fake_executor(monkeypatch, interrupt_after=3)
    cut.run(expect=130)
    use_fake_executor(monkeypatch)
    cut.run()
    assert cut.games() == whole.games()


@pytest.mark.parametrize("kind", ["round-robin", "sampled", "adaptive"])
def test_undoing_gives_the_games_back_and_the_schedule_is_still_proved(project, kind):
    before = board(played(project, kind))
    disqualify(project)
    disqualify(project, "cheat", "--undo")
    assert board(project) == before
    disqualify(project)
    project.run()
    disqualify(project, "cheat", "--undo")
    assert board(project)["games"] == len(project.games())
    assert "Catching up" in project.run().stderr
    disqualify(project, "b")
    project.run()
    assert all(
        games_of(project)[r["name"]] >= r["games"] for r in before["bots"] if r["name"] != "b"
    )
    assert schedule_differences(project) == []


def test_one_owners_entries_stay_apart_while_they_make_up(project):
    played(project, "sampled", [bot("a", owner="o"), bot("b", owner="o"), *FIELD[2:]])
    disqualify(project)
    project.run()
    assert not any({"a", "b"} <= set(names) for names, _ in project.games())


def test_a_late_entry_catches_up_only_on_the_games_that_count(project):
    played(project, "sampled", seed=3)
    disqualify(project)
    project.run()
    project.write([*FIELD, "late"], seed=3, game={"players": 3}, **LEAGUES["sampled"])
    project.run("--admit", "late")
    assert games_of(project)["late"] == 36


def test_making_up_other_games_than_were_lost_is_found(project):
    disqualify(played(project, "sampled"))
    project.run()
    with StoreWriter.open(project.out) as store:
        first, second = store.stages
        forged = replace(second, owed=tuple(games + 3 for games in second.owed))
        store.describe(store.league, store.entrants, [first, forged])
    assert schedule_differences(project) == [
        "The blocks from 28 on make up other games than were lost."
    ]


def test_the_games_that_are_out_are_listed_apart(project):
    disqualify(played(project, "sampled"))
    counted, out = listed(project), listed(project, "--taken-out")
    assert all("cheat" in game["bots"] for game in out)
    assert sorted(game["game"] for game in counted + out) == list(range(28 * 3))


@pytest.mark.parametrize("flags", [[], ["--keep-games"]])
def test_a_bots_list_agrees_with_its_row(project, flags):
    disqualify(played(project, "mixed"), "cheat", "--reason", "late", *flags)
    for row in board(project)["bots"]:
        assert len(listed(project, "--bot", row["name"])) == row["games"]
        assert len(listed(project, "--bot", row["name"], "--lost")) == row["games"] - row["wins"]


def test_a_reveal_and_a_final_tell_of_games_that_are_owed(project):
    disqualify(played(project, "sampled"))
    refused = arena("seed", "reveal", project.out)
    assert (refused.exit_code, "games to make up" in refused.stderr) == (2, True)
    final = Project(project.root / "final").write([{"from": str(project.out), "top": 3}])
    assert "games to make up" in final.run().stderr
    arena("seed", "reveal", project.out, "--yes")
    assert "cannot be made up" in disqualify(project, "a")


@pytest.mark.parametrize(("kind", "field"), [("gauntlet", FIELD), ("sampled", "ab")])
def test_nothing_is_owed_where_no_table_is_left(project, kind, field):
    assert "makes up" not in disqualify(played(project, kind, field), "a")
    assert "blocks are played" in project.run().stderr
