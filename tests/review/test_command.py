import json
import re
import shutil
from pathlib import Path

import pytest
from in_process import invoke
from msgspec.structs import replace

from arena.review.cache import cached_reviews
from arena.store import GameFacts, Store
from benchmarks.shared.made_up_league import write_league
from benchmarks.shared.played_games import played_game

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("warm_starts")]
TESTS = Path(__file__).parents[1]
SIZE = 'len(message["actions"] or message["view"]["players"])'
EVEN = f"chances([1 / {SIZE}] * {SIZE})"


def judge_folder(folder, value=EVEN, hello='write(b\'{"type":"ready","judge":true}\\n\')'):
    """A judge that knows only the protocol. Each start leaves a line in the file `starts`."""
    send = (
        "def chances(c): write(json.dumps({'id': message['id'], 'chances': c}).encode() + b'\\n')"
    )
    script = {"load": f"{send}\nnote({str(folder.parent / 'starts')!r})"}
    script |= {"hello": hello, "unknown": value}
    folder.mkdir()
    shutil.copy(TESTS / "support/scripted_bot.py", folder / "bot.py")
    command = ["{python}", "bot.py", json.dumps(script)]
    (folder / "bot.toml").write_text(f"command = {json.dumps(command)}")
    return folder


def review_json(*arguments):
    return json.loads(invoke("review", *arguments, "--format", "json").stdout)


@pytest.fixture
def league(tmp_path):
    tables = [["ada", "bea"], ["bea", "ada"], ["ada", "cy\x1b[2J"]]
    games = [played_game(bots, max_rounds=4, seed=seed) for seed, bots in enumerate(tables)]
    folder = tmp_path / "the league"
    return write_league(folder, ["ada", "bea", "cy\x1b[2J"], [games], game=GameFacts((2,)))


def test_the_summary_is_the_mean_of_the_games_with_any_number_of_jobs(league):
    summary = review_json(league, "--jobs", 2)
    shutil.rmtree(league / "cache")
    assert review_json(league, "--jobs", 1) == summary == review_json(league)
    games = [review_json(league, number) for number in range(3)]
    assert (games[2]["game"], games[2]["judge"], len(games[2]["turns"])) == (2, "expert", 8)
    own = [t for g, seat in zip(games, [0, 1, 0], strict=True) for t in g["turns"][seat::2]]
    (ada,) = review_json(league, "--bot", "ada")["bots"]
    assert ada in summary["bots"]
    for key in ("loss", "luck"):
        assert ada[key] == pytest.approx(sum(turn[key] for turn in own) / 12)
        assert ada[f"{key}_low"] < ada[key] < ada[f"{key}_high"]
    table = invoke("review", league).stdout
    assert re.search(rf"\nada +3 +{100 * ada['loss']:.2f} ", table)
    assert "\x1b" not in table + invoke("review", league, 2).stdout


def test_each_turn_adds_up_in_the_json_and_in_the_table(league):
    review = review_json(league, 0)
    graph = [review["start"], *(turn["win"] for turn in review["turns"])]
    for turn, before in zip(review["turns"], graph, strict=False):
        assert turn["before"] == before[turn["seat"]]
        swing = turn["luck"] - turn["loss"] + turn["revised"]
        assert turn["before"] + swing == pytest.approx(turn["win"][turn["seat"]])
    table = invoke("review", league, 0).stdout
    rows = re.findall(r"(?m)^ +\d +\d((?: +[-+]?\d+\.\d){5})", table)
    assert len(rows) == 8
    for *parts, after in (map(float, row.split()) for row in rows):
        assert sum(parts) == pytest.approx(after)


def test_the_advice_names_the_request_of_its_decision(league):
    assert "(ada)" not in invoke("review", league, 0, "--bot", "bea").stdout
    turn = max(review_json(league, 0)["turns"][1::2], key=lambda turn: turn["loss"])
    lines = invoke("replay", league, 0, "--messages", 1).stdout.splitlines()
    (request,) = (m for m in map(json.loads, lines) if m.get("id") == turn["advice"]["request"])
    assert (request["view"]["seat"], request["view"]["round"]) == (1, turn["round"])
    assert {turn["advice"]["played"], turn["advice"]["better"][0]} <= set(request["legal"])


def test_only_what_the_cache_lacks_starts_the_judge(league, tmp_path):
    judge, starts = judge_folder(tmp_path / "even"), tmp_path / "starts"

    def starts_the_judge(options=""):
        starts.unlink(missing_ok=True)
        review = review_json(league, 1, "--judge", f"{judge}{options}")
        assert (review["judge"], review["turns"][0]["win"]) == ("even", [0.5, 0.5])
        return starts.exists()

    assert [starts_the_judge(), starts_the_judge()] == [True, False]
    (file,) = league.glob("cache/reviews/*/1")
    file.write_bytes(file.read_bytes().replace(b"Idle", b"Evil"))
    assert [starts_the_judge(), starts_the_judge()] == [True, False]
    (weights := tmp_path / "weights").write_text("old")
    assert [starts_the_judge(f":file={weights}") for _ in range(2)] == [True, False]
    weights.write_text("new")
    assert starts_the_judge(f":file={weights}")
    shutil.rmtree(league / "cache")
    (league / "cache").write_text("nothing can be written below a file")
    assert starts_the_judge()


def test_the_site_gets_the_reviews_of_the_judge_that_was_asked_last(league, tmp_path):
    judges = {name: judge_folder(tmp_path / name) for name in ("one", "other")}
    for name in ("one", "other", "one"):
        review_json(league, 0, "--judge", judges[name])
        with Store.open(league) as store:
            assert cached_reviews(store, [0])[0].judge == name


def test_ctrl_c_keeps_the_finished_reviews(league, tmp_path, monkeypatch):
    def add(self, review):
        raise KeyboardInterrupt

    monkeypatch.setattr("arena.review.summary.Summary.add", add)
    judge = judge_folder(tmp_path / "even")
    result = invoke("review", league, "--judge", judge, "--jobs", 1, exit_code=130)
    assert "Finished reviews are cached" in result.stderr
    assert [file.name for file in league.glob("cache/reviews/*/*")] == ["0"]


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        ("chances([float('nan'), 1])", "NaN, 1]}' instead of an id and a list of chances"),
        ("chances([0.5])", "but there must be"),
        ("""write(b'{"type":"stop","cause":"no GPU"}\\n')""", "it stopped: no GPU."),
        ("sys.exit('out of ideas')", "exited with status 1. Its stderr ends:\nout of ideas"),
        ("hang()", "gave no answer within 200 ms"),
    ],
)
def test_a_judges_fault_is_one_message(league, tmp_path, monkeypatch, capfd, value, cause):
    if value == "hang()":
        monkeypatch.setattr("arena.review.judge.ANSWER_SECONDS", 0.2)
    judge = judge_folder(tmp_path / "bad", value)
    result = invoke("review", league, 1, "--judge", judge, exit_code=1)
    assert result.stderr.startswith('The judge "bad" failed in game 1: it ')
    assert cause in result.stderr
    assert not result.stdout
    assert not capfd.readouterr().err  # where a worker would write
    assert not list(league.glob("cache/reviews/*/*"))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--judge", "random"], '"random" does not offer to judge'),
        (["--judge", "exprt"], 'Did you mean "expert"?'),
        (["--bot", "adda"], 'Did you mean "ada"?'),
        ([2, "--bot", "bea"], '"bea" did not play in game 2'),
        ([3], "There is no game 3"),
    ],
)
def test_bad_input_is_explained(league, arguments, message):
    assert message in invoke("review", league, *arguments, exit_code=2).stderr


def test_games_that_the_engine_cannot_follow_are_left_out(tmp_path):
    game = played_game(["ada", "bea"], max_rounds=1)
    games = [replace(game, rules="0-older"), replace(game, digest="another"), game]
    league = write_league(tmp_path / "league", ["ada", "bea"], [games], game=GameFacts((2,)))
    judge = ["--judge", judge_folder(tmp_path / "even"), "--jobs", 1]
    result = invoke("review", league, *judge, "--format", "json", exit_code=4)
    assert "2 games cannot be reviewed. The first is 0: its rules version is" in result.stderr
    summary = json.loads(result.stdout)
    assert (summary["games"], summary["bots"][0]["loss_high"]) == (1, 1)
    assert "arena verify" in invoke("review", league, 1, *judge, exit_code=2).stderr


def test_a_gate_of_the_first_release_is_reviewed_and_cached(tmp_path):
    folder = shutil.copytree(TESTS / "release/stored/gate", tmp_path / "gate")
    judge = judge_folder(tmp_path / "even")
    review = review_json(folder, 0, "--judge", judge)
    (tmp_path / "starts").unlink()
    assert review_json(folder, 0, "--judge", judge) == review
    assert review["turns"]
    assert not (tmp_path / "starts").exists()
