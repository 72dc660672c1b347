"""What `arena site` writes."""

import csv
import json
import re
from html.parser import HTMLParser
from urllib.parse import urlsplit
from xml.etree import ElementTree

import pytest
from in_process import invoke
from msgspec.structs import replace

from arena.engine import RULES_VERSION
from arena.escaping import plain
from arena.protocol.records import BlockRecord
from arena.protocol.seeds import deal_seed
from arena.site.bot_names import file_stem
from arena.store import Entrant, GameFacts, Store, StoreWriter
from benchmarks.shared.made_up_league import made_up_game, write_league


class Page(HTMLParser):
    def __init__(self, file):
        super().__init__()
        self.tags, self.words = [], ""
        self.feed(file.read_text("utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.words += data

    def values(self, *names):
        return [found[name] for _, found in self.tags for name in names if name in found]


def files_of(site):
    return [file for file in site.rglob("*") if file.is_file()]


def test_every_link_is_relative_and_leads_somewhere(published):
    for file in published.site.rglob("*.html"):
        page = Page(file)
        for link in map(urlsplit, page.values("href", "src")):
            assert not any([link.scheme, link.netloc, link.path.startswith("/")]), (file, link)
            target = (file.parent / link.path).resolve() if link.path else file
            assert target.is_file(), (file, link)
            assert target.is_relative_to(published.site)


def test_every_drawing_that_a_page_uses_is_in_it(published):
    for name in ("index.html", "games/0.html"):
        page = Page(published.site / name)
        used = {found["href"].removeprefix("#") for tag, found in page.tags if tag == "use"}
        assert used
        assert used <= set(page.values("id"))


def test_no_path_stderr_or_revealed_seed_is_published(published):
    assert "PRIVATE" in invoke("leaderboard", published.results, "--format", "json").stdout
    assert [f for f in files_of(published.site) if "PRIVATE" in f.read_text("utf-8")] == []
    assert "could not be built or started" in published.text("index.html")
    assert "Disqualified: <bdi>It read the deck." in published.text("index.html")


def test_no_block_seed_worker_or_option_is_published(published, tmp_path, monkeypatch):
    seed, game = "5eed" * 8, published.games[0]
    # The game was dealt from another seed, and must still get its board.
    for module in ("arena.replay.narration", "arena.site.replay_frames"):
        monkeypatch.setattr(f"{module}.deal_seed", lambda _: deal_seed("00"))
    with Store.open(published.results) as store, StoreWriter.open(tmp_path / "results") as writer:
        options = {"token": "PRIVATE"}
        entrants = [Entrant(n, s.bot, s.version, options=options) for n, s in enumerate(game.seats)]
        writer.describe(store.league, entrants)
        writer.add_block(BlockRecord(0, seed, (game,), worker="PRIVATE host"))
    invoke("site", tmp_path / "results", "--out", tmp_path / "site")
    everything = "".join(file.read_text("utf-8") for file in files_of(tmp_path / "site"))
    assert 'id="board"' in everything
    for secret in ("PRIVATE", seed, str(deal_seed("00")), f"{deal_seed('00'):x}"):
        assert secret not in everything


def test_the_downloads_hold_the_leaderboard(published):
    leaderboard = json.loads(invoke("leaderboard", published.results, "--format", "json").stdout)
    assert json.loads(published.text("standings.json"))["bots"] == leaderboard["bots"]
    names = [row["name"] for row in csv.DictReader(published.text("standings.csv").splitlines())]
    assert len(names) == len(leaderboard["bots"] + leaderboard["unranked"])
    assert "'=cmd|' /C calc'!A0" in names


def test_names_make_no_markup_and_no_control_characters(published):
    for file in published.site.rglob("*.html"):
        page = Page(file)
        assert not page.values("onerror"), file
        for script in (found for tag, found in page.tags if tag == "script"):
            assert "src" in script or script["type"] == "application/json", file
        assert not re.search("[\x1b\u202e]", page.words), file


def test_charts_keep_names_as_text_and_use_the_pages_colours(published):
    drawn = re.findall(r'<svg [^>]*class="chart".*?</svg>', published.text("index.html"))
    assert len(drawn) == 4
    labels = [text.text for text in ElementTree.fromstring(drawn[2]).iter("text")]
    assert any(label.startswith("$\\frac{$") for label in labels)
    assert not re.search(r"(fill|stroke): #|DejaVu", "".join(drawn))


def test_a_badge_says_where_its_bot_stands(published):
    def words(name):
        badge = ElementTree.parse(published.site / f"badges/{file_stem(name)}.svg")
        return [text.text for text in badge.findall(".//{*}text")]

    rows = csv.DictReader(published.text("standings.csv").removeprefix("\ufeff").splitlines())
    bots = {row["name"]: row for row in rows if row["status"] == "active"}
    ranked = sum(bool(row["rank"]) for row in bots.values())
    for name in ("ada", "bea", "newcomer", *published.hostile_names):
        (bot,) = (row for cell, row in bots.items() if cell.endswith(plain(name)))
        league, verdict = words(name)
        assert league.startswith("Spring </script>")
        rank = f"#{bot['rank']} of {ranked}"
        assert verdict.startswith(rank if int(bot["games"]) else "no games")
        if bot["rank"]:
            page = Page(published.site / f"bots/{file_stem(name)}.html")
            assert f"{bot['rank']} of {ranked}, likely" in page.words
    assert words("cheat")[1] == "disqualified"


def test_a_bots_page_has_its_versions_rubies_and_faults(published):
    bea = Page(published.site / "bots/bea.html")
    assert re.search(r"v1\s*Active.*old\s*Replaced", bea.words, re.DOTALL)
    assert {"../games/0.html", "../games/2.html", "../games/3.html"} <= set(bea.values("href"))
    sources = published.games[0].seats[1].rubies_from
    assert sources
    for source, rubies in sources.items():
        assert re.search(rf"{source}\d+%{rubies}\n", bea.words)
    crashed = Page(published.site / f"bots/{file_stem(published.hostile_names[3])}.html")
    assert re.search(r"Faults\s*1 1 crash", crashed.words)


def test_a_bots_page_has_its_statistics_of_play(published):
    shown = invoke("stats", published.results, "--bot", "ada", "--format", "json").stdout
    turns = json.loads(shown)["bots"][0]["turns"]
    assert f"Turns{turns:.2f}" in Page(published.site / "bots/ada.html").words
    cards = re.findall(r">(Plays [^<]*)", published.text("bots/ada.html"))
    assert cards
    assert not re.search("[A-Z]{3}", "".join(cards))
    assert "How it plays" not in Page(published.site / "bots/newcomer.html").words


def test_statistics_of_play_cover_the_latest_games_and_say_so(tmp_path, monkeypatch):
    monkeypatch.setattr("arena.site.rating_charts.chart", lambda *_: "")
    monkeypatch.setattr("arena.site.league_pages.SURVEYED_GAMES", 2)
    games = [made_up_game(["ada", "bea"], ranks) for ranks in ([2, 1], [1, 2], [1, 2])]
    results = write_league(tmp_path / "r", ["ada", "bea"], [games], game=GameFacts((2,)))
    invoke("site", results, "--out", tmp_path / "site")
    words = Page(tmp_path / "site/bots/ada.html").words
    assert "latest 2 games" in words
    assert "Won100%" in words


def test_a_bots_own_counters_are_published_only_with_its_notes(tmp_path, monkeypatch):
    monkeypatch.setattr("arena.site.rating_charts.chart", lambda *_: "")
    game = made_up_game(["ada", "bea"], [1, 2])
    seats = (replace(game.seats[0], counters={"PRIVATE": 3}), game.seats[1])
    blocks = [[replace(game, seats=seats)]]
    results = write_league(tmp_path / "r", ["ada", "bea"], blocks, game=GameFacts((2,)))
    for flags in ([], ["--publish-notes"]):
        invoke("site", results, "--out", tmp_path / "site", *flags)
        everything = "".join(file.read_text("utf-8") for file in files_of(tmp_path / "site"))
        assert ("PRIVATE" in everything) == bool(flags)


@pytest.mark.parametrize(
    ("game", "why"),
    [(2, f"rules version 0-older, and this engine has {RULES_VERSION}"), (3, "arena verify")],
)
def test_a_game_that_the_engine_cannot_follow_has_words_and_a_result(published, game, why):
    page = Page(published.site / f"games/{game}.html")
    assert why in page.words
    assert "moves to the" in page.words
    assert {"result", "turn=2"} <= set(page.values("id"))
    assert "board" not in page.values("id")


def test_a_large_field_gets_a_grid_of_its_own_and_a_stated_selection(crowded):
    site = crowded.site
    assert len(list(site.glob("games/*"))) == 4
    assert (site / "games/0.html").exists()
    assert "Replays cover 4 of 80 games" in Page(site / "games.html").words
    assert "head-to-head.html" in Page(site / "index.html").values("href")
    assert all(f"bot{n} · " in Page(site / "head-to-head.html").words for n in range(12))


def test_a_league_with_no_games_yet_has_a_site(tmp_path):
    invoke("site", write_league(tmp_path / "r", ["ada", "bea"], []), "--out", tmp_path / "site")
    assert Page(tmp_path / "site/index.html").words.count("No games yet") == 2


@pytest.mark.parametrize(
    ("flags", "cause"), [(["--game", 4], "no game 4"), (["--replays", -1], "--replays")]
)
def test_a_bad_flag_writes_nothing(published, tmp_path, flags, cause):
    result = invoke("site", published.results, "--out", tmp_path / "site", *flags, exit_code=2)
    assert cause in result.stderr
    assert list(tmp_path.iterdir()) == []


def test_a_site_cannot_hold_the_results(published):
    for out in (published.results, published.results.parent):
        result = invoke("site", published.results, "--out", out, exit_code=2)
        assert "holds the results" in result.stderr
