"""The site in headless Chromium, opened from files. One module, to share one browser."""

import json
import re
from itertools import combinations, count

import pytest
from in_process import invoke

from arena.engine import Game, describe
from arena.engine.words import glossary
from arena.escaping import plain
from arena.protocol.records import BlockRecord
from arena.protocol.seeds import deal_seed
from arena.site.bot_names import file_stem
from arena.store import GameFacts, StoreWriter
from arena.terminal.wording import percent
from benchmarks.shared.commands import watching
from benchmarks.shared.made_up_league import write_league
from benchmarks.shared.played_games import BLOCK_SEED, played_game

pytestmark = pytest.mark.slow

BAZAAR = ("mocha", "letters")
LAPTOP, PHONE = {"width": 1366, "height": 650}, {"width": 390, "height": 720}
RECTANGLES = "nodes => nodes.map(node => node.getBoundingClientRect().toJSON())"
PLACES_OF = "nodes => nodes.map(node => Number(node.closest('.place').dataset.place))"


def column(page, number):
    return page.locator(f"#standings tbody tr > :nth-child({number})").all_text_contents()


def ranked_bots(published):
    return json.loads(published.text("standings.json"))["bots"]


def state_after(record, actions):
    game = Game(**record.settings)
    state = game.new_state(deal_seed(BLOCK_SEED))
    for _, _, name in record.actions[:actions]:
        state.apply(game.action_from_name(name))
    return state


def first_turn_length(record):
    return next(n for n in count() if state_after(record, n).view(0)["turn"]["seat"] == 1)


def position(page):
    return int(page.locator("#scrub").input_value())


def stock(page, name):
    return list(map(int, page.locator(f".player [data-stock={name}] b").all_text_contents()))


def assert_apart(boxes):
    for one, other in combinations(boxes, 2):
        sides = [("right", "left"), ("bottom", "top")]
        assert any(one[a] <= other[b] or other[a] <= one[b] for a, b in sides)


def assert_board_shows(page, view):
    def places(selector):
        return sorted(page.locator(f"#board {selector}").evaluate_all(PLACES_OF))

    def on_board(*spots):
        return sorted(spot for spot in spots if isinstance(spot, int))

    for seat, player in enumerate(view["players"]):
        own = f"[data-seat='{seat}']"
        assert places(f".merchant{own}") == [player["merchant"]]
        assert places(f".merchant{own} i") == [player["merchant"]] * player["stack"]
        assert places(f".assistant{own}") == sorted(player["assistants"])
        assert places(f".family{own}") == [player["family"]]
        assert places(f".companion{own}") == on_board(player.get("companion"))
    assert places(".governor") + places(".smuggler") == [view["governor"], view["smuggler"]]
    assert places(".neutral") == sorted(view.get("neutral_merchants", []))
    assert places(".coffee_trader") == on_board(view.get("mocha", {}).get("coffee_trader"))
    assert places(".courier") == on_board(view.get("letters", {}).get("courier"))
    assert page.locator("#barrier").is_visible() == bool(view.get("mocha", {}).get("barrier"))
    assert places(".place") == sorted(place for row in view["layout"] for place in row)
    assert stock(page, "lira") == [player["lira"] for player in view["players"]]


def test_the_standings_sort_both_ways(page, published):
    bots = ranked_bots(published)
    page.goto(published.url("index.html"))
    played = [bot for bot in bots if bot["games"]]
    assert column(page, 1) == [*(str(rank) for rank in range(1, len(played) + 1)), ""]

    for direction in (-1, 1):
        page.get_by_role("button", name="TrueSkill").click()
        ordered = sorted(played, key=lambda bot, sign=direction: sign * bot["mu"])
        assert column(page, 1) == [*(str(played.index(bot) + 1) for bot in ordered), ""]

    page.get_by_role("button", name="Bot").press("Enter")
    assert [name for name in column(page, 2) if name[0].isalpha()] == ["ada?", "bea?", "newcomer"]
    assert page.locator("[aria-sort]").all_text_contents() == ["Bot"]


def test_names_stay_in_view_and_back_restores_the_order(page, published):
    page.set_viewport_size({"width": 390, "height": 720})
    page.goto(published.url("index.html"))
    page.get_by_role("button", name="Think").click()
    by_time, name = column(page, 2), page.locator("#standings tbody .name").first
    assert page.get_by_role("region", name="Standings").evaluate("node => node.scrollLeft") > 100
    assert name.bounding_box()["x"] >= 0

    page.get_by_role("button", name="Bot").click()
    order = column(page, 2)
    name.click()
    page.wait_for_url("**/bots/*")
    page.go_back()
    assert column(page, 2) == order != by_time


def test_the_first_page_explains_its_terms(page, crowded):
    page.goto(crowded.url("index.html"))
    facts, legend = page.locator(".facts").inner_text(), page.locator(".terms").inner_text()
    assert "A block is one deal" in facts
    assert "tables sampled so that" in facts
    assert "Faults are games in which" in legend
    assert "is a 64% chance of finishing ahead" in legend
    bots = {bot["name"]: bot for bot in ranked_bots(crowded)}
    higher, lower = (bots[name] for name in page.locator("#fewer-wins .name").all_inner_texts())
    assert higher["rank"] < lower["rank"]
    assert higher["wins"] / higher["games"] < lower["wins"] / lower["games"]
    page.goto(crowded.url("bots/bot0.html"))
    assert page.get_by_text("ahead of that opponent, level with it and behind it").is_visible()


def listed_games(page):
    page.wait_for_selector("#found[aria-busy=false]", state="attached")
    titles = page.locator("#found > li > :first-child").all_text_contents()
    return [int(title.split()[1]) for title in titles]


def meetings(site, bot, opponent, holds=lambda own, other: True):
    ranks = [{seat.bot: seat.rank for seat in game.seats} for game in site.games]
    met = [n for n, game in enumerate(ranks) if {bot, opponent} <= set(game)]
    return [n for n in reversed(met) if holds(ranks[n][bot], ranks[n][opponent])]


def test_every_game_is_listed_and_only_the_parts_needed_are_loaded(page, crowded):
    page.goto(crowded.url("games.html"))
    assert listed_games(page) == list(range(79, 29, -1))
    page.get_by_role("button", name="Show more").click()
    assert listed_games(page) == list(range(79, -1, -1))
    assert page.locator("#count").inner_text() == "80 games"
    page.locator("[name=replay]").select_option("yes")
    assert len(listed_games(page)) == page.locator("#found .watch").count() == 4

    page.evaluate("history.replaceState({wanted: 10}, '', '#bot=nobody')")
    page.reload()
    assert len(listed_games(page)) == 10
    assert page.locator("script[src^=game-list]").count() == 1
    assert "bot=nobody" in page.locator("#unknown").inner_text()


def test_records_and_grid_cells_lead_to_the_games_of_two_bots(page, crowded):
    page.goto(crowded.url("bots/bot3.html"))
    row = page.locator("#opponents tbody tr").first
    opponent, record = row.locator(".name").inner_text(), row.locator("small")
    behind = int(record.inner_text().split("\N{EN DASH}")[2])
    row.locator(".quiet").click()
    assert listed_games(page) == meetings(crowded, "bot3", opponent)
    page.locator("[name=result]").select_option("behind")
    assert listed_games(page) == meetings(crowded, "bot3", opponent, int.__gt__)
    assert len(listed_games(page)) == behind > 0

    names = [bot["name"] for bot in ranked_bots(crowded)]
    other = next(name for name in names[1:] if meetings(crowded, names[0], name))
    page.goto(crowded.url("index.html"))
    page.locator(".chart a").first.click()
    assert listed_games(page) == meetings(crowded, names[0], other)

    page.goto(crowded.url("head-to-head.html"))
    cell = page.locator(".chart a").bounding_box()["width"] / len(names)
    spot = {"x": cell * (names.index(other) + 0.5), "y": cell / 2}
    page.locator(".chart a").hover(position=spot)
    met = len(meetings(crowded, names[0], other))
    assert re.fullmatch(f"{names[0]} .* {other} in .* of {met} games.", page.inner_text("#cell"))
    page.locator(".chart a").click(position=spot)
    page.wait_for_url(f"**#bot={names[0]}&vs={other}")


def test_standings_and_moves_read_without_javascript(browser, published):
    page = browser.new_page(java_script_enabled=False)
    page.goto(published.url("index.html"))
    names = page.locator("#standings .name").all_inner_texts()
    newcomers_last = sorted(ranked_bots(published), key=lambda bot: not bot["games"])
    assert names == [plain(bot["name"]) for bot in newcomers_last]
    page.goto(published.url("games/1.html"))
    assert page.locator("#log p").first.is_visible()
    assert page.locator("#result").is_visible()
    assert not page.locator("#board").is_visible()
    page.close()


def test_a_great_bazaar_game_plays_to_an_end_that_agrees_with_the_record(page, published):
    record = published.games[0]
    assert not record.capped
    page.clock.install()
    page.goto(published.url("games/0.html"))
    assert_board_shows(page, state_after(record, 0).view(0))

    page.get_by_role("button", name="Play").click()
    seen = [0]
    while page.locator("button[aria-label=Pause]").count():
        page.clock.fast_forward("01:00")
        seen.append(position(page))

    assert seen == sorted(seen)
    assert len(seen) > 10
    assert position(page) == len(record.actions)
    assert_board_shows(page, state_after(record, len(record.actions)).view(0))
    goods = zip(*(stock(page, good) for good in ("red", "green", "yellow", "blue")), strict=True)
    cards = [panel.locator(".bonus").count() for panel in page.locator(".player").all()]
    ranks = [int(text[0]) for text in page.locator(".finish").all_inner_texts()]
    shown = zip(
        ranks, stock(page, "rubies"), stock(page, "lira"), map(sum, goods), cards, strict=True
    )
    assert list(shown) == [(s.rank, s.rubies, s.lira, s.goods, s.cards) for s in record.seats]


def test_keys_buttons_and_the_slider_move_through_a_game(page, published):
    record = published.games[1]
    first_turn = first_turn_length(record)
    page.goto(published.url("games/1.html"))
    for key, expected in [
        ("ArrowLeft", 0),
        ("ArrowRight", 1),
        ("Shift+ArrowRight", first_turn),
        ("Shift+ArrowLeft", 0),
        ("End", len(record.actions)),
        ("Shift+ArrowRight", len(record.actions)),
        ("Home", 0),
    ]:
        page.keyboard.press(key)
        assert position(page) == expected, key

    page.locator("#scrub").fill("20")
    page.get_by_role("button", name="Step forward").click()
    assert_board_shows(page, state_after(record, 21).view(0))
    assert describe(record.actions[20][2]) in page.locator("#caption").text_content()
    assert page.locator(".player:has(.fault)").get_attribute("data-seat") == "1"

    page.locator("#log p").nth(2).click()
    assert position(page) == 3
    assert page.locator(".player .fault").count() == 0


def test_cards_tiles_and_places_say_what_they_do(page, published):
    record = published.games[0]
    terms = {(each.kind, each.key): each for each in glossary(Game(**record.settings))}
    at_the_kiosk = next(n for n, action in enumerate(record.actions) if "lira_4" in action[2])
    page.goto(published.url("games/0.html"))
    card = terms["card", state_after(record, 0).view(0)["hand"][0]]
    page.locator(".player .bonus", has_text=card.title).first.click()
    assert page.locator("#explanation").inner_text() == f"{card.title}. {card.text}"
    page.locator("[data-place='9'] h3").click()
    assert terms["place", "9"].text in page.locator("#explanation").inner_text()

    page.locator("#scrub").fill(str(at_the_kiosk))
    assert "Gain 4 Lira" in page.locator("[data-art=kiosk]").text_content()
    codes = r'\w_\w|\b[RGYB]{3,}\b|[Gg]uild (?:card )?\d+\b(?! ")|undefined'
    assert re.findall(codes, page.locator("#viewer").text_content()) == []
    assert page.locator("#log p", has_text=re.compile(r"keeps the roll.*gains \d+ Lira")).count()


def test_the_key_covers_every_mark(page, published):
    page.goto(published.url("games/0.html"))
    page.keyboard.press("End")
    marks = "nodes => nodes.map(node => node.getAttribute('href') ?? node.classList[1])"
    drawn = page.locator("#viewer :is(.icon use, .figure)").evaluate_all(marks)
    assert set(drawn) <= set(page.locator("#key :is(.icon use, .figure)").evaluate_all(marks))
    for mark in (".visited", ".left-behind", ".fence", ".die", ".change", ".lead"):
        assert page.locator(f"#key {mark}").is_visible()


def test_the_next_turn_says_what_was_done_gained_and_paid(page, published):
    record = published.games[0]
    page.goto(published.url("games/0.html"))
    changes = []
    for _ in range(8):
        start = position(page)
        page.keyboard.press("Shift+ArrowRight")
        before, after = (state_after(record, n).view(0) for n in (start, position(page)))
        seat = before["turn"]["seat"]
        summary, deeds = page.locator("#caption p").all_text_contents()
        assert describe(record.actions[start][2]) in deeds
        change = after["players"][seat]["lira"] - before["players"][seat]["lira"]
        amounts = re.findall(r"(pays|gains)[^;]* (\d+) Lira", summary)
        assert sum(int(n) if verb == "gains" else -int(n) for verb, n in amounts) == change
        marks = page.locator(".player.active [data-stock=lira] .change").all_text_contents()
        assert [int(mark.replace("\N{MINUS SIGN}", "-")) for mark in marks] == [change][
            : abs(change)
        ]
        changes.append(change)
    assert any(changes)


def test_the_end_says_who_won_and_by_what(page, published):
    first, second, *_ = sorted(published.games[0].seats, key=lambda seat: seat.rank)
    page.goto(published.url("games/0.html"))
    page.keyboard.press("End")
    verdict = f"{plain(first.bot)} wins with {first.rubies} Rubies to {second.rubies}."
    assert verdict in page.locator("#caption .verdict").text_content()


def test_one_seat_can_be_followed_and_its_rubies_clicked(page, published):
    record = published.games[0]
    seat = next(n for n, each in enumerate(record.seats) if each.rank == 1)
    page.goto(published.url("games/0.html"))
    page.locator(f".lane[data-seat='{seat}'] button").first.click()
    at = position(page)
    views = (state_after(record, n).view(0) for n in (at - 1, at))
    assert [view["players"][seat]["rubies"] for view in views] == [0, 1]

    page.locator("#follow").select_option(str(seat))
    page.wait_for_url(f"**&seat={seat}")
    page.reload()
    for key in ("Shift+ArrowRight", "Shift+ArrowRight", "ArrowRight"):
        page.keyboard.press(key)
        assert position(page) > at
        at = position(page)
        assert state_after(record, at - 1).view(0)["turn"]["seat"] == seat
    movers = "turns => turns.map(turn => turn.dataset.mover)"
    assert set(page.locator("#log > li:not([hidden])").evaluate_all(movers)) == {str(seat)}


def test_space_plays_and_pauses_after_a_click_on_a_button(page, published):
    page.goto(published.url("games/1.html"))
    page.get_by_role("button", name="Next turn").click()
    for label in ("Pause", "Play"):
        page.keyboard.press("Space")
        assert page.locator("[data-command=play]").get_attribute("aria-label") == label


def test_the_address_keeps_up_with_play_and_back_returns_there(page, published):
    page.goto(published.url("games/0.html"))
    page.locator("#speed").select_option(label="5\N{MULTIPLICATION SIGN}")
    page.get_by_role("button", name="Play").click()
    page.wait_for_url(re.compile(r"#turn=([2-9]|\d\d)"))
    assert page.get_by_role("button", name="Pause").is_visible()
    leave = "link => { link.click(); return Number(document.getElementById('scrub').value); }"
    shown = page.get_by_role("link", name="Standings").evaluate(leave)
    page.wait_for_url("**/index.html")
    page.go_back()
    assert position(page) == shown


@pytest.mark.parametrize(("width", "height"), [(1366, 650), (390, 720), (844, 390)])
@pytest.mark.parametrize(("league", "button"), [("published", ".lane button"), ("judged", ".mark")])
def test_the_board_holdings_and_controls_fit_the_window(
    page, request, league, button, width, height
):
    published = request.getfixturevalue(league)
    page.set_viewport_size({"width": width, "height": height})
    page.goto(published.url("games/0.html"))
    page.locator(button).first.press("Enter")
    page.evaluate("scrollTo(0, 0)")
    boxes = page.locator(".stage, .scrubber, #players").evaluate_all(RECTANGLES)
    for box in boxes + page.locator(".controls > :visible").evaluate_all(RECTANGLES):
        assert 0 <= box["left"] <= box["right"] <= width
        assert 0 <= box["top"] <= box["bottom"] <= height
    assert_apart(boxes)
    sizes = "nodes => nodes.map(node => parseFloat(getComputedStyle(node).fontSize))"
    assert min(page.locator(".place h3, .stock b, #caption p").evaluate_all(sizes)) >= 11
    leader = state_after(published.games[0], position(page)).ranks().index(1)
    sign = ".lead" if league == "published" else ".chance"
    assert page.locator(f".player[data-seat='{leader}'] {sign}").is_visible()


def turn_shown(page):
    entry = page.locator("#log li:has(p:last-of-type[aria-current])")
    return int(entry.get_attribute("data-turn"))


def reviewed_turns(judged):
    return json.loads(invoke("review", judged.results, 0, "--format", "json").stdout)["turns"]


def test_a_click_on_the_graph_or_on_a_mark_goes_to_that_turn(page, judged):
    turns = reviewed_turns(judged)
    marked = [number for number, turn in enumerate(turns, 1) if turn["mark"]]
    page.goto(judged.url("games/0.html"))
    assert page.locator("#graph polyline").count() == 4
    assert page.locator(".mark").count() == len(marked)
    page.locator(".mark").first.click()
    turn = max(turns, key=lambda turn: turn["loss"])
    assert turn_shown(page) == turns.index(turn) + 1
    assert page.locator(".chance").all_text_contents() == list(map(percent, turn["win"]))
    remark = page.locator("#caption .remark").inner_text()
    assert remark.startswith(turn["mark"].capitalize())
    played, better = (turn["advice"]["played"], turn["advice"]["better"][0])
    assert f"Played: {describe(played, BAZAAR)}" in remark
    assert f"Better would have been: {describe(better, BAZAAR)}" in remark
    account = re.findall(r"[-+]?[\d.]*\d", page.inner_text("#caption .account"))
    before, after, *changes = map(float, account)
    assert [before, after, *changes[:2]] == pytest.approx(
        [100 * x for x in (turn["before"], turn["win"][turn["seat"]], -turn["loss"], turn["luck"])],
        abs=0.051,
    )
    assert before + sum(changes) == pytest.approx(after)

    points = page.locator("#graph polyline").first.get_attribute("points").split()
    x, y = map(float, points[9].split(","))
    assert y == pytest.approx(100 - 100 * turns[8]["win"][0], abs=0.1)
    page.locator("#graph").click(
        position={"x": page.locator("#graph").bounding_box()["width"] * x / 100, "y": 30}
    )
    assert turn_shown(page) == 9
    page.keyboard.press("Home")
    assert page.locator("#caption .remark").count() == 0

    page.goto(judged.url("games/1.html"))  # it has no review
    assert page.locator(":is(#graph, .chance, #worst-turn):visible").count() == 0


def test_a_bots_page_leads_to_its_worst_turn(page, judged):
    loss = max(turn["loss"] for turn in reviewed_turns(judged) if turn["seat"] == 0)
    page.goto(judged.url("bots/ada.html"))
    assert f"{100 * loss:.1f} points" in page.locator("#worst li").first.inner_text()
    page.locator("#worst a").first.click()
    assert f"{100 * loss:.1f} points" in page.locator("#caption .remark").inner_text()


def test_a_link_leads_to_its_turn(page, published):
    first_turn = first_turn_length(published.games[1])
    page.goto(published.url("games/1.html#turn=2"))
    assert position(page) == first_turn + 1

    page.keyboard.press("ArrowRight")
    page.wait_for_url("**#turn=2&step=2")
    page.reload()
    assert position(page) == first_turn + 2

    page.goto("about:blank")
    page.goto(published.url("games/1.html#turn=nonsense"))
    assert position(page) == 0


@pytest.mark.parametrize(("players", "expansions"), [(2, ()), (5, ("mocha", "pegasus", "kebab"))])
def test_other_variants_are_drawn_whole(page, tmp_path, players, expansions):
    bots = ["ada", "bea", "ada", "bea", "ada"][:players]
    record = played_game(bots, expansions, max_rounds=8)
    write_league(tmp_path / "results", bots[:2], [[record]], game=GameFacts((players,), expansions))
    invoke("site", tmp_path / "results", "--out", tmp_path / "site")
    page.goto((tmp_path / "site/games/0.html").as_uri())
    page.keyboard.press("End")
    assert_board_shows(page, state_after(record, len(record.actions)).view(0))
    drawn = "uses => uses.every(use => document.querySelector(use.getAttribute('href')))"
    assert page.locator("use").evaluate_all(drawn)
    assert "undefined" not in page.locator("#viewer").text_content()


def test_hostile_names_are_shown_as_text_and_fit_a_phone(page, published):
    names = published.hostile_names
    page.set_viewport_size({"width": 360, "height": 740})
    pages = [(f"bots/{file_stem(name)}.html", name) for name in names]
    pages += [(path, names[0]) for path in ("index.html", "games.html", "games/2.html")]
    pages += [("games/1.html#turn=1", names[2]), ("bots/cheat.html", names[1])]
    for path, name in pages:
        page.goto(published.url(path))
        assert plain(name) in page.locator("main").text_content(), path
        assert page.evaluate("[window.ran, document.documentElement.scrollWidth]") == [None, 360]


@pytest.mark.parametrize("window", [LAPTOP, PHONE])
def test_a_followed_seat_has_its_own_marks_and_a_way_to_its_worst_turn(page, judged, window):
    turns = dict(enumerate(reviewed_turns(judged), 1))
    seat = max(range(4), key=[turn["seat"] for turn in turns.values() if turn["mark"]].count)
    own = [number for number, turn in turns.items() if turn["seat"] == seat and turn["mark"]]
    own.sort(key=lambda number: -turns[number]["loss"])
    page.set_viewport_size(window)
    page.goto(judged.url("games/0.html"))
    assert_apart(page.locator(".mark:visible").evaluate_all(RECTANGLES))

    page.select_option("#follow", str(seat))
    marks = page.locator(".mark:visible")
    sizes = [f"\N{MINUS SIGN}{100 * turns[number]['loss']:.0f}" for number in own]
    assert marks.all_inner_texts() == sizes
    assert_apart(marks.evaluate_all(RECTANGLES))
    assert page.locator("#graph polyline:not(.faint)").get_attribute("data-seat") == str(seat)
    for number in own[:2]:
        page.click("#worst-turn")
        assert turn_shown(page) == number
    marks.last.click()
    assert turn_shown(page) == own[-1]


# At each turn's end: whatever is cut off by a box around it, or covered by its neighbour.
HIDDEN_PARTS = """() => {
  const found = [];
  const isCut = (node, box) => {
    const [inner, outer] = [node, box].map((each) => each.getBoundingClientRect());
    return inner.bottom > outer.bottom + 1 || inner.right > outer.right + 1;
  };
  for (const _ of document.querySelectorAll("#log > li")) {
    document.querySelector("[data-command=next-turn]").click();
    for (const node of document.querySelectorAll("#caption p, .chip")) {
      for (let box = node.parentElement; box !== document.body; box = box.parentElement) {
        if (node.offsetHeight && isCut(node, box)) found.push(node.textContent);
      }
    }
  }
  return found;
}"""


@pytest.mark.parametrize("window", [LAPTOP, PHONE])
def test_every_caption_hand_and_ruby_can_be_seen(page, judged, published, window):
    page.set_viewport_size(window)
    page.goto(judged.url("games/0.html"))
    assert page.evaluate(HIDDEN_PARTS) == []
    page.goto(published.url("games/0.html"))
    for lane, seat in zip(page.locator(".lane").all(), published.games[0].seats, strict=True):
        rubies = lane.locator("button").evaluate_all(RECTANGLES)
        assert len(rubies) == seat.rubies
        assert_apart(rubies)


@pytest.mark.parametrize("window", [LAPTOP, PHONE])
def test_a_fault_is_on_the_first_screen_and_a_substitute_is_called_so(page, judged, window):
    page.set_viewport_size(window)
    page.goto(judged.url("games/1.html"))
    assert page.locator("#faults").bounding_box()["y"] < 100
    assert page.locator("#faults a").all_inner_texts() == [
        "faults (crash), and a substitute plays on",
        "faults (illegal) as the game ends",
    ]
    assert page.locator(".lane .fault:visible").count() == 2
    page.locator("#faults a").first.click()
    assert position(page) == 1
    page.locator("#log [data-mover='1'] a").first.click()
    assert "The substitute for bea" in page.inner_text("#caption")
    page.locator(".lane[data-seat='2'] .fault").click()
    assert position(page) == len(judged.games[1].actions)
    substitutes = page.locator("#log h3", has_text="Substitute").locator(".token")
    assert set(substitutes.all_inner_texts()) == {"1"}
    assert page.locator(".player:has(.fault)").get_attribute("data-seat") == "1"


def test_a_menu_leaves_the_keys_to_the_game_and_a_round_keeps_the_seat(page, published):
    page.goto(published.url("games/1.html"))
    for menu, value in (("#follow", "2"), ("#speed", "350")):
        page.select_option(menu, value)
        at = position(page)
        page.press(menu, "ArrowRight")
        assert (page.input_value(menu), position(page) > at) == (value, True)
    page.get_by_role("link", name="Round 3").last.click()
    assert page.inner_text("#position").startswith("Round 3")
    assert page.input_value("#follow") == "2"
    assert page.get_attribute("#position", "href").endswith("&seat=2")


def test_a_bot_is_set_beside_the_leader(page, judged):
    leader, second, *_ = (bot["name"] for bot in ranked_bots(judged))
    for name, rival in ((second, leader), (leader, second)):
        page.goto(judged.url(f"bots/{file_stem(name)}.html"))
        headers = page.locator("#contrast th").all_text_contents()
        assert headers == ["", plain(name), plain(rival), "Clear"]
        _, own, other, _ = page.locator("#contrast tbody tr").first.locator("td").all_inner_texts()
        assert own != other


def test_every_linked_count_equals_its_list(page, course):
    counts = []
    for path in ("index.html", *(f"bots/{name}.html" for name in ("ada", "bea", "cy", "cheat"))):
        page.goto(course.url(path))
        counts += page.locator("a.quiet").evaluate_all("all => all.map(a => [a.hash, a.text])")
    page.goto(course.url("index.html"))
    cells = page.locator(".chart a").evaluate_all("all => all.map(a => a.href.baseVal)")
    figures = page.locator(".chart:has(a) text[style*='9px']").all_text_contents()
    counts += zip((cell.removeprefix("games.html") for cell in cells), figures, strict=True)

    page.goto(course.url("games.html"))

    def opened(query):
        page.evaluate(
            "q => new Promise(done => { onhashchange = done; location.hash = q; })", query
        )
        return listed_games(page)

    listed = {}
    for query, text in sorted(set(map(tuple, counts))):
        if query not in listed:
            listed[query] = opened(query), page.inner_text("#count")
        games, status = listed[query]
        if text.endswith("%"):
            assert text == percent(len(games) / len(listed[query.partition("&")[0]][0])), query
        else:
            assert text.split()[0] == status.split()[0], query
    assert listed["#bot=ada"] == ([5, 3, 2, 0], "4 games")
    assert listed["#bot=ada&result=won"][0] == [5, 3, 0]
    assert listed["#bot=bea&vs=cy"][0] == [4]
    assert listed["#bot=cy&result=faulted"] == ([3, 2], "3 faults in 2 games")
    assert listed["#bot=cy&result=timeout"][0] == [3]
    assert listed["#bot=cheat"][0] == []
    assert opened("#bot=cheat&counted=no") == [5, 1, 0]
    assert opened("#bot=ada&counted=no") == [6, 1]
    assert "How it plays" not in course.text("bots/cheat.html")


def test_a_row_says_who_faulted_and_a_result_needs_its_bot(page, course):
    page.goto(course.url("games.html#result=won"))
    assert "result=won" in page.inner_text("#unknown")
    assert page.is_disabled("[name=result]")
    assert page.locator("#found li li:has(.fault) .name").first.inner_text() == "cheat"
    page.select_option("[name=bot]", "bea")
    page.select_option("[name=result]", "lost")
    assert listed_games(page) == [2, 0]
    assert page.locator("[value=ahead]").is_disabled()


def test_the_first_page_fits_a_phone_and_a_badge_is_copied(page, crowded):
    page.set_viewport_size(PHONE)
    page.goto(crowded.url("index.html"))
    headers = page.locator("#standings thead th:visible")
    boxes = zip(headers.all_text_contents(), headers.evaluate_all(RECTANGLES), strict=True)
    in_view = {text for text, box in boxes if box["right"] <= PHONE["width"] - 12}
    assert in_view >= {"#", "Bot", "TrueSkill", "Games", "Wins", "Faults"}

    page.goto(crowded.url("bots/bot3.html"))
    page.fill("#badge input", "https://league.test/spring/")
    page.get_by_role("button", name="Copy").click()
    page.press("#badge input", "Control+A")
    page.press("#badge input", "Control+V")
    site = "https://league.test/spring"
    markdown = f"[![Istanbul Arena]({site}/badges/bot3.svg)]({site}/bots/bot3.html)"
    assert page.input_value("#badge input") == markdown


def test_a_running_league_is_watched(browser, tmp_path):
    bots = ["ada", "bea"]
    games = [played_game(bots, max_rounds=2, seed=seed) for seed in range(3)]
    results = write_league(tmp_path, bots, [games[:1]], game=GameFacts((2,)))
    page, errors = browser.new_page(), []
    page.on("pageerror", errors.append)
    page.set_default_timeout(120_000)
    with watching(results) as address, StoreWriter.open(results) as run:
        page.goto(address)
        page.get_by_role("button", name="Wins").click()
        run.add_block(BlockRecord(1, BLOCK_SEED, (games[1],)))
        page.wait_for_selector(".facts :text('in 2 blocks')")
        assert page.inner_text("[aria-sort]").lower() == "wins"

        page.get_by_role("button", name="Play the newest games").click()
        page.wait_for_url("**/games/1.html?newest*")
        page.wait_for_selector("[aria-label=Pause]")
        page.keyboard.press("Space")
        page.wait_for_selector("#graph polyline", state="attached")
        assert page.locator(".chance:visible").count() == 2

        run.add_block(BlockRecord(2, BLOCK_SEED, (games[2],)))
        page.select_option("#speed", "14")
        page.keyboard.press("Space")
        page.wait_for_url("**/games/2.html?newest*")
        assert page.input_value("#speed") == "14"
    page.wait_for_selector("#offline")
    page.close()
    assert errors == []
    assert not (results / "cache").exists()
