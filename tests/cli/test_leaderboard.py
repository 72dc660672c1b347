import csv
import io
import json

import pytest
from in_process import invoke

from arena.rating.settings import RatingSettings
from benchmarks.shared.made_up_league import crash, drawn_blocks, made_up_game, write_league

HOSTILE = ["=HYPERLINK(1)", "mcts[fast][/x]", "\x1b[2J|<b>:smile:", "long" * 40]


@pytest.fixture(scope="module")
def league(tmp_path_factory):
    elos = {"ada": 300, "bo": 0, "cy": -300, "cheat": 0}
    played = [*drawn_blocks(elos, 25), [made_up_game(["new", "ada"], [2, 1], [crash(0)])]]
    statuses = {"cheat": ("disqualified", "read the deck")}
    return write_league(tmp_path_factory.mktemp("l"), [*elos, "new"], played, statuses, blocks=30)


def show(folder, style):
    return invoke("leaderboard", folder, "--format", style).stdout


def warned(folder, style="table"):
    return invoke("leaderboard", folder, "--format", style).stderr


def test_json_has_the_promised_keys_in_order_of_mu(league):
    board = json.loads(show(league, "json"))
    assert (board["league"], board["games"]) == ("spring", 101)
    first = board["bots"][0]
    assert list(first)[:8] == ["rank", "name", "mu", "sigma", "score", "games", "wins", "faults"]
    assert (first["rank"], first["name"], first["games"]) == (1, "ada", 101)
    assert first["elo_low"] < first["elo"] < first["elo_high"]
    mus = [bot["mu"] for bot in board["bots"]]
    assert mus == sorted(mus, reverse=True)
    assert [bot["name"] for bot in board["bots"] if bot["provisional"]] == ["new"]
    pair = {"bot": "ada", "opponent": "new", "ahead": 1, "level": 0, "behind": 0, "games": 1}
    assert pair in board["head_to_head"]


def test_csv_has_the_same_figures_as_json(league):
    board = json.loads(show(league, "json"))
    rows = list(csv.DictReader(io.StringIO(show(league, "csv"))))
    for row, bot in zip(rows, board["bots"] + board["unranked"], strict=True):
        if not bot["rated"]:
            bot.update(dict.fromkeys(["think_ms", "slowest_ms"]))
        bot["scale"] = board["scale"]
        assert row == {key: "" if bot[key] is None else str(bot[key]) for key in row}


def test_no_rating_reads_as_a_rating(tmp_path):
    played = [[made_up_game(["ada", "bo"], [1, 2])]]
    statuses = {"dud": ("excluded", "no such file")}
    folder = write_league(tmp_path / "out", ["ada", "bo", "idle", "dud"], played, statuses)
    rows = list(csv.DictReader(io.StringIO(show(folder, "csv"))))
    assert [(row["rank"], row["name"]) for row in rows] == [
        ("1", "ada"),
        ("2", "bo"),
        ("", "idle"),
        ("", "dud"),
    ]
    assert float(rows[1]["mu"]) < 25  # so a newcomer's rating would have been above it
    assert {row[key] for row in rows[2:] for key in ("mu", "sigma", "score", "think_ms")} == {""}
    assert "|  | idle |  |  |  |  |" in show(folder, "md")
    assert ["idle", "0", "0"] in [line.split() for line in show(folder, "table").splitlines()]
    board = json.loads(show(folder, "json"))
    assert {b["name"] for b in board["bots"] + board["unranked"] if b["rated"]} == {"ada", "bo"}
    idle = board["bots"][2]
    assert [idle[key] for key in ("name", "rank", "mu", "sigma", "score")] == ["idle", *[None] * 4]
    invoke("site", folder, "--out", tmp_path / "site", "--replays", 0)
    assert "25.00" not in (tmp_path / "site/index.html").read_text()


def test_a_fault_is_never_a_win(tmp_path):
    """The ranks are as the first release stored them."""
    played = [[made_up_game(pair, [1, 1], [crash(0), crash(1)]) for pair in ("ab", "ba")]]
    folder = write_league(tmp_path / "out", "ab", played)
    board = json.loads(show(folder, "json"))
    for bot in board["bots"]:
        assert (bot["games"], bot["wins"], bot["faults"], bot["rated"]) == (2, 0, 2, False)
    assert (board["head_to_head"], board["seats"], board["void"]) == ([], [], 2)
    assert "Most games had a fault: 2 of 2." in warned(folder)
    assert invoke("games", folder, "--format", "jsonl").stdout.replace(" ", "").count("[2,2]") == 2
    invoke("site", folder, "--out", tmp_path / "site")
    pages = "".join(page.read_text() for page in (tmp_path / "site").rglob("*.html"))
    assert "Most games had a fault" in pages
    assert not any(sign in pages for sign in ("<small>1st", 'class="leader"', " leads."))


def test_a_disqualification_does_not_hand_the_win_to_a_fault(tmp_path):
    played = [[made_up_game(["cheat", "a", "b"], [1, 2, 2], [crash(1), crash(2)])]]
    folder = write_league(tmp_path, ["cheat", "a", "b"], played, {"cheat": ("disqualified", "x")})
    assert [bot["wins"] for bot in json.loads(show(folder, "json"))["bots"]] == [0, 0]


@pytest.mark.parametrize("style", ["table", "md"])
def test_a_reader_is_told_what_to_beware_of(league, style):
    text = show(league, style)
    for words in ["new ?", "provisional", "disqualified: read the deck"]:
        assert words in text
    for section in ["Head to head", "Seats", "crash"]:
        assert section in text
    assert "do not link" not in text


def test_markdown_carries_its_warnings_with_it(league):
    assert "26 of 30 blocks" in show(league, "md")


@pytest.mark.parametrize("style", ["table", "md", "csv", "json"])
def test_every_format_warns_on_stderr(league, style):
    assert warned(league, style) == "Warning: Unfinished: 26 of 30 blocks are played.\n"


def test_csv_with_accents_is_marked_as_utf8_for_excel(tmp_path):
    folder = write_league(tmp_path, ["Ayşe", "bo"], [[made_up_game(["Ayşe", "bo"], [1, 2])]])
    data = invoke("leaderboard", folder, "--format", "csv").stdout_bytes
    assert data.startswith(b"\xef\xbb\xbfrank,")
    assert "1,Ayşe,".encode() in data


@pytest.mark.parametrize(("order", "title"), [("trueskill", "TrueSkill"), ("elo", "Elo")])
def test_the_table_has_only_the_rating_that_orders_it(tmp_path, order, title):
    elos = dict.fromkeys("abcd", 0)
    folder = write_league(tmp_path, elos, drawn_blocks(elos, 2), rating=RatingSettings(order=order))
    assert f"| # | Bot | {title} | ± | Ranks | First | Games |" in show(folder, "md")


def test_two_bots_get_their_difference(tmp_path):
    """64 to 36 is 100 Elo. The error is 1.96 * 174 / sqrt(1000 * 0.64 * 0.36)."""
    results = [[1, 2]] * 640 + [[2, 1]] * 360
    played = [[made_up_game("ab"[:: (-1) ** n], r[:: (-1) ** n])] for n, r in enumerate(results)]
    assert "a against b: +100 ± 22 Elo" in show(write_league(tmp_path, "ab", played), "table")
    text = show(write_league(tmp_path, "ab", [], rating=RatingSettings(order="elo")), "md")
    assert "| a | +100 | 22 |" in text.replace("\\", "")
    assert "| b | 0 |  |" in text


@pytest.mark.parametrize("style", ["table", "md"])
def test_a_field_in_two_parts_is_pointed_out(tmp_path, style):
    played = [[made_up_game(pair, [1, 2])] for pair in ("ab", "cd")]
    assert "2 groups: a, b; c, d." in warned(write_league(tmp_path, "abcd", played), style)


def test_a_score_that_has_gone_stale_is_pointed_out(tmp_path):
    # With 30 wins in a row at the end, a large tau puts the weaker bot first.
    results = [[1, 2]] * 150 + [[2, 1]] * 30
    played = [[made_up_game("ab", ranks), made_up_game("ba", ranks[::-1])] for ranks in results]
    folder = write_league(tmp_path, "ab", played, rating=RatingSettings(tau=3, order="score"))
    assert "puts a clearly ahead of b" in warned(folder)
    write_league(folder, "ab", [], rating=RatingSettings(tau=3, order="elo"))
    first, second = json.loads(show(folder, "json"))["bots"]
    assert (first["rank"], first["name"], first["score"] < second["score"]) == (1, "a", True)
    assert "The order is by Elo" in show(folder, "table")
    assert "clearly ahead" not in warned(folder)


def test_another_model_can_be_asked_for(league):
    assert "OpenSkill" in invoke("leaderboard", league, "--model", "openskill").stdout


def test_names_stay_text(tmp_path):
    played = drawn_blocks(dict.fromkeys(HOSTILE, 0), 1)
    folder = write_league(tmp_path, HOSTILE, played, name="[/y]\x1b[1m")
    outputs = {style: show(folder, style) for style in ("table", "md", "csv", "json")}
    outputs["games"] = invoke("games", folder).stdout
    outputs["replay"] = invoke("replay", folder, 0).stdout
    assert not any("\x1b" in text for text in outputs.values())
    for style in ("table", "games", "replay"):
        for shown in (*HOSTILE[:2], r"\x1b[2J|<b>:smile:", HOSTILE[3]):
            assert shown in outputs[style]
    assert r"\|&lt;b&gt;" in outputs["md"]
    assert ",'=HYPERLINK(1)," in outputs["csv"]
    assert {bot["name"] for bot in json.loads(outputs["json"])["bots"]} == set(HOSTILE)


@pytest.mark.parametrize("style", ["table", "md", "csv", "json"])
def test_a_league_without_games_is_shown(tmp_path, style):
    assert "ada" in show(write_league(tmp_path, ["ada", "bo"], []), style)


def test_a_folder_without_results_is_bad_input(tmp_path):
    assert str(tmp_path) in invoke("leaderboard", tmp_path, exit_code=2).stderr


def test_the_grid_gives_its_numbers_of_games(tmp_path):
    bots = ["ada", "bo", "cy"]
    games = [made_up_game(["ada", "bo", "ada"], [1, 2, 3])] * 2
    write_league(tmp_path, bots, [games])
    assert "ahead of the column, in 2 games" in invoke("leaderboard", tmp_path).stdout
    write_league(tmp_path, bots, [[made_up_game(["ada", "cy"], [1, 2])]])
    grid = invoke("leaderboard", tmp_path).stdout.partition("Head to head")[2].splitlines()
    ada = next(number for number, line in enumerate(grid) if "ada" in line)
    assert sorted(grid[ada + 1].split()) == ["1", "2", "games"]


def test_a_chance_of_being_first_is_never_certain(tmp_path):
    blocks = drawn_blocks({"ada": 600, "bo": 0, "cy": 0}, 60, players=3)
    table = invoke("leaderboard", write_league(tmp_path, ["ada", "bo", "cy"], blocks)).stdout
    assert (table.count(">99%"), table.count("<1%")) == (1, 2)
