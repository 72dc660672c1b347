import json
import shutil
from collections import defaultdict
from pathlib import Path

import numpy as np
import pytest
from in_process import invoke
from msgspec.structs import replace

from arena import rl
from arena.engine import EXPANSIONS, Game
from arena.protocol.records import Fault, SeatClock
from arena.store import GameFacts
from benchmarks.shared.made_up_league import write_league
from benchmarks.shared.played_games import played_game

pytestmark = pytest.mark.usefixtures("warm_starts")

BOTS = ["ada", "bea", "cy"]
RELEASE = Path(__file__).parents[1] / "release"


def league_of(folder, *games):
    return write_league(folder / "league", BOTS, [games], game=GameFacts((3,), tuple(EXPANSIONS)))


def short_game(bots=BOTS, seed=0, **facts):
    return played_game(bots, EXPANSIONS, max_rounds=6, seed=seed, **facts)


@pytest.fixture
def league(tmp_path):
    hurried = replace(short_game(BOTS[::-1], 1), clocks=(SeatClock(1, "wall", 7, 90, (90, 40)),))
    return league_of(tmp_path, short_game(), hurried)


def exported(league, *flags):
    invoke("export", league, "--out", out := league.with_name("out.jsonl"), *flags)
    return list(map(json.loads, out.read_text().splitlines()))


def assert_as_sent(league, lines):
    by_seat = defaultdict(list)
    for line in lines:
        by_seat[line["game"], line["seat"]].append(line)
    for (game, seat), own in by_seat.items():
        sent = invoke("replay", league, game, "--messages", seat).stdout.splitlines()
        _, start, *requests, end = map(json.loads, sent)
        assert [line["request"] for line in own] == requests
        assert all(line["start"] == start and line["rank"] == end["ranks"][seat] for line in own)
        for line, following in zip(own, [*requests[1:], end], strict=True):
            taken = following["events"][0]
            assert (taken["seat"], taken["action"]) == (seat, line["action"])
    return by_seat


def test_it_equals_what_each_seat_was_sent_request_for_request(league):
    lines = exported(league)
    by_seat = assert_as_sent(league, lines)
    assert [by_seat[key][0]["bot"] for key in sorted(by_seat)] == BOTS + BOTS[::-1]
    assert [line["request"]["bank_ms"] for line in by_seat[1, 1][:2]] == [90, 40]
    assert list(lines[0]) == ["game", "seat", "bot", "start", "request", "action", "rank"]
    assert exported(league, "--bot", "cy") == [line for line in lines if line["bot"] == "cy"]


def test_a_folder_of_the_last_release_is_exported(tmp_path):
    league = shutil.copytree(RELEASE / "6259abd/match", tmp_path / "match")
    assert len(assert_as_sent(league, exported(league))) == 8


def test_the_arrays_hold_the_same_decisions_in_the_encoding_of_rl(league, tmp_path):
    lines = exported(league)
    invoke("export", league, "--out", tmp_path / "out.npz")
    with np.load(tmp_path / "out.npz") as file:
        arrays = dict(file)
    wanted = {
        "observation": [rl.encode(line["request"]["view"]) for line in lines],
        "action_mask": [rl.action_mask(line["request"]["legal"]) for line in lines],
        "action": [Game().action_from_name(line["action"]) for line in lines],
        "reward": [np.float32(2 - line["rank"]) for line in lines],  # three seats and no tie
    }
    assert list(arrays) == list(wanted)
    for name, rows in wanted.items():
        np.testing.assert_array_equal(arrays[name], np.array(rows), strict=True)


def test_a_substitutes_moves_are_left_out_from_the_request_that_failed(tmp_path):
    whole = short_game()
    at = next(at for at, (round_, seat, _) in enumerate(whole.actions) if (round_, seat) == (3, 1))
    lines = exported(
        league_of(tmp_path, whole, short_game(faults=[Fault(1, "crash", "", "", at=at)]))
    )
    sound, frail = ([x for x in lines if (x["game"], x["seat"]) == (game, 1)] for game in (0, 1))
    assert frail == [line | {"game": 1, "rank": 3} for line in sound[: len(frail)]]
    failed = sound[len(frail)]["request"]["view"]
    assert (failed["round"], failed["turn"]["seat"], failed["turn"]["phase"]) == (3, 1, "move")
    assert max(x["request"]["view"]["round"] for x in lines if x["game"] == 1) == 6


def test_games_that_the_engine_cannot_follow_are_left_out_whole(tmp_path):
    game = short_game()
    league = league_of(tmp_path, replace(game, digest="other"), replace(game, rules="0-old"), game)
    said = invoke("export", league, "--out", out := tmp_path / "out.jsonl", exit_code=4).stderr
    assert "2 games cannot be exported. The first is 0." in said
    assert {json.loads(line)["game"] for line in out.read_text().splitlines()} == {2}


def test_an_interruption_leaves_the_earlier_file(league, tmp_path, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("arena.export.report.Exporting.add_game", interrupt)
    for name in ("out.jsonl", "out.npz"):
        (tmp_path / name).write_text("earlier")
        invoke("export", league, "--out", tmp_path / name, exit_code=130)
        assert (tmp_path / name).read_text() == "earlier"
    assert {path.name for path in tmp_path.iterdir()} == {"league", "out.jsonl", "out.npz"}


@pytest.mark.slow
def test_the_mistakes_are_the_marked_turns_costliest_decisions(league):
    marked = [
        (game, turn["seat"], turn["advice"]["request"], turn["advice"]["played"])
        for game in (0, 1)
        for turn in json.loads(invoke("review", league, game, "--format", "json").stdout)["turns"]
        if turn["mark"]
    ]
    lines, everything = exported(league, "--mistakes"), exported(league)
    assert marked
    assert [(x["game"], x["seat"], x["request"]["id"], x["action"]) for x in lines] == marked
    assert all(line in everything for line in lines)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--out", "out.csv"], "must end in .jsonl or .npz"),
        (["--out", "league/results.db/out.npz"], "no file can be written there"),
        (["--out", "out.npz", "--bot", "adda"], 'Did you mean "ada"?'),
    ],
)
def test_bad_input_is_explained(league, monkeypatch, arguments, message):
    monkeypatch.chdir(league.parent)
    assert message in invoke("export", league, *arguments, exit_code=2).stderr
