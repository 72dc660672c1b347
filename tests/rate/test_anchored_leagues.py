import json

import pytest
from in_process import invoke
from league_project import bot

from arena.rating.scales import RUNGS, SCALES
from arena.standings.history import history
from arena.standings.updater import read_tally

ANCHORS = SCALES["base-2p-v1"].anchors
WHOLE_GAMES = {"max_rounds": None}


def board(*folders):
    found = json.loads(invoke("leaderboard", *folders, "--format", "json").stdout)
    return found, {row["name"]: row for row in found["bots"] + found["unranked"]}


def write(project, elo, blocks=120, **keys):
    tables = [bot("mine", options={"elo": elo}), {"anchor": 9}, {"anchor": 11, "name": "hard"}]
    return project.write(tables, game=WHOLE_GAMES, schedule={"blocks": blocks}, **keys)


def test_anchors_keep_their_ratings_and_put_the_others_on_the_scale(dice, project):
    write(project, ANCHORS[10].elo).run()
    standings, rows = board(project.out)
    assert (standings["scale"], standings["rating"]["order"]) == ("base-2p-v1", "elo")
    for name, (elo, margin) in {"anchor:9": ANCHORS[9], "hard": ANCHORS[11]}.items():
        assert [rows[name][key] for key in ("rank", "elo", "elo_high")] == [None, elo, elo + margin]
    assert rows["mine"]["rank"] == 1
    assert rows["mine"]["elo_low"] < ANCHORS[10].elo < rows["mine"]["elo_high"]
    assert rows["mine"]["elo_high"] - rows["mine"]["elo"] < 80
    assert "Elo is on the scale base-2p-v1" in invoke("leaderboard", project.out).stdout


def test_on_a_ladder_an_earlier_version_keeps_its_rating_as_the_bot_improves(dice, project):
    write(project, ANCHORS[9].elo, ladder=True).run()
    before = board(project.out)[1]["mine"]
    write(project, ANCHORS[11].elo, ladder=True).run()
    rows = board(project.out)[1]
    assert rows[f"mine@{before['version']}"]["elo"] == pytest.approx(before["elo"], abs=5)
    assert rows["mine"]["elo_low"] < ANCHORS[11].elo < rows["mine"]["elo_high"]
    with project.store() as store:
        points = history(store, read_tally(store))
    assert {round(p.ratings[1]) for p in points if 1 in p.ratings} == {ANCHORS[9].elo}


def test_the_scale_outlasts_the_anchors_of_a_ladder(dice, project):
    write(project, ANCHORS[10].elo, blocks=40, ladder=True).run()
    project.write(
        [bot("mine", options={"elo": ANCHORS[10].elo}), "b"], game=WHOLE_GAMES, ladder=True
    )
    project.run()
    standings, rows = board(project.out)
    assert (standings["scale"], rows["hard"]["elo"]) == ("base-2p-v1", ANCHORS[11].elo)


def test_matches_against_anchors_join_on_the_scale(dice, tmp_path):
    for rung in (5, 7):
        mine = f"greedy:elo={ANCHORS[6].elo}"
        invoke("match", mine, f"anchor:{rung}", "--seed", rung, "--out", tmp_path / str(rung))
    standings, rows = board(tmp_path / "5", tmp_path / "7")
    assert (standings["scale"], rows["anchor:7"]["elo"]) == ("base-2p-v1", ANCHORS[7].elo)
    assert rows["greedy"]["elo_low"] < ANCHORS[6].elo < rows["greedy"]["elo_high"]


def test_groups_that_each_have_an_anchor_compare(dice, tmp_path):
    for plugin, rung in (("greedy", 18), ("random", 1)):
        invoke("match", plugin, f"anchor:{rung}", "--games", 4, "--out", tmp_path / plugin)
    assert len(board(tmp_path / "greedy", tmp_path / "random")[0]["groups"]) == 1


def test_a_ladder_that_began_at_three_seats_takes_no_anchor(fake_executor, project):
    project.write("abc", game=WHOLE_GAMES, ladder=True).run()
    project.write([*"abc", {"anchor": 12}], game=WHOLE_GAMES, ladder=True)
    assert "which needs players = 4" in project.run(expect=2).stderr


def test_in_another_variant_a_match_is_on_no_scale_and_a_league_is_refused(dice, project):
    done = invoke("match", "greedy", "anchor:3", "--expansions", "kebab", "--out", project.out)
    assert "The nearest is base-2p-v1" in done.stderr
    assert board(project.out)[0]["scale"] is None
    refused = project.write(["a", {"anchor": 3}]).run(expect=2)
    assert "which needs max_rounds = 100" in refused.stderr


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ({"anchor": 3, "clock": {"move": "1ms"}}, 'goes only with "name"'),
        ({"anchor": 3, "options": {"rung": 9}}, 'goes only with "name"'),
        ({"anchor": 3, "plugin": "greedy"}, '"plugin" and "anchor"'),
        ({"anchor": RUNGS + 1}, str(RUNGS)),
    ],
)
def test_an_anchor_cannot_be_altered(project, table, message):
    assert message in project.write(["a", table], game=WHOLE_GAMES).run(expect=2).stderr


def test_a_hand_in_cannot_claim_to_be_an_anchor(dice, project):
    project.folder("mine", anchor=RUNGS)
    project.write([{"path": "mine"}, "b"])
    assert "Only the league file" in project.run(expect=2).stderr


@pytest.mark.slow
def test_the_site_and_its_record_are_on_the_scale(project):
    project.write(["a", {"anchor": 2}], game=WHOLE_GAMES, seed=None, schedule={"blocks": 2}).run()
    invoke("seed", "reveal", project.out, "--yes")
    invoke("site", project.out, "--out", project.root / "site")
    assert "Elo is on the scale base-2p-v1" in (project.root / "site/index.html").read_text()
    assert board(project.root / "site")[1]["anchor:2"]["elo"] == ANCHORS[2].elo
    invoke("verify", project.root / "site")
