import shutil
from pathlib import Path
from typing import NamedTuple

import pytest
from in_process import invoke
from msgspec.structs import replace

from arena.protocol.records import Fault, GameRecord
from arena.store import GameFacts, StoreWriter
from benchmarks.shared.browser import chromium
from benchmarks.shared.made_up_league import crash, drawn_blocks, made_up_game, write_league
from benchmarks.shared.played_games import played_game

BAZAAR = ("mocha", "letters")
HOSTILE_NAMES = [
    "</script><script>window.ran = 1</script>",
    "\"'><img src=x onerror=window.ran=1>",
    "$\\frac{$ ]]> {{ 7 * 7 }}",
    "=cmd|' /C calc'!A0",
    "../../up \u202e\x1b[2J 茶",
]


class Published(NamedTuple):
    results: Path
    site: Path
    games: list[GameRecord]
    hostile_names: list[str]

    def url(self, page):
        return f"{self.site.as_uri()}/{page}"

    def text(self, page):
        return (self.site / page).read_text("utf-8")


@pytest.fixture(scope="session")
def published(tmp_path_factory):
    """Game 0 is a whole Great Bazaar game; 1 has a fault; 2 is under other rules; 3 is damaged.

    All that must stay private holds the word PRIVATE.
    """
    folder = tmp_path_factory.mktemp("PRIVATE-folder")
    fault = Fault(1, "crash", "/PRIVATE/bot.py exited", "PRIVATE stderr", "PRIVATE request", at=9)
    old = played_game(["bea@old", "ada", *HOSTILE_NAMES[3:]], BAZAAR, max_rounds=2)
    games = [
        played_game(["ada", "bea", *HOSTILE_NAMES[:2]], BAZAAR, seed=119),  # it ends early
        played_game([*HOSTILE_NAMES[2:], "cheat"], BAZAAR, max_rounds=3, faults=[fault]),
        replace(old, rules="0-older", actions=(*old.actions, (2, 3, HOSTILE_NAMES[0]))),
        replace(played_game(["ada", "bea", *HOSTILE_NAMES[2:4]], BAZAAR, 2), digest="another"),
    ]
    statuses = {
        "bea@old": ("replaced",),
        "broken": ("excluded", "g++ /PRIVATE/main.cpp: error"),
        "cheat": ("disqualified", f"It read the deck. {HOSTILE_NAMES[1]}"),
    }
    write_league(
        folder / "results",
        ["ada", "bea@old", "bea", *HOSTILE_NAMES, "broken", "cheat", "newcomer"],
        [games[:2], games[2:]],
        statuses,
        name=f"Spring {HOSTILE_NAMES[0]}",
        game=GameFacts((4,), BAZAAR),
        revealed_seed="PRIVATE seed",
    )
    invoke("site", folder / "results", "--out", folder / "site")
    return Published(folder / "results", folder / "site", games, HOSTILE_NAMES)


@pytest.fixture(scope="session")
def judged(tmp_path_factory):
    """Two short Great Bazaar games, of which the first was reviewed before the site was built.

    In the second, seat 1 crashes, and seat 2 is faulted at the end, as a language model can be.
    """
    folder, bots = tmp_path_factory.mktemp("judged"), ["ada", "bea", *HOSTILE_NAMES[:2]]
    games = [played_game(bots, BAZAAR, max_rounds=rounds, seed=3) for rounds in (10, 2)]
    faults = [crash(1), Fault(2, "illegal", "", "", at=len(games[1].actions))]
    games[1] = played_game(bots, BAZAAR, max_rounds=2, faults=faults, seed=3)
    write_league(folder / "results", bots, [games], game=GameFacts((4,), BAZAAR))
    invoke("review", folder / "results", 0)
    invoke("site", folder / "results", "--out", folder / "site")
    return Published(folder / "results", folder / "site", games, [])


@pytest.fixture(scope="session")
def crowded(tmp_path_factory):
    """80 made-up games among 12 bots, listed in three parts. Four have a replay."""
    folder = tmp_path_factory.mktemp("crowded")
    elos = {f"bot{number}": 30 * number for number in range(12)}
    blocks = list(drawn_blocks(elos, 20))
    write_league(folder / "results", elos, blocks, format="sampled")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("arena.site.league_pages.CHARTED_BOTS", 0)
        patch.setattr("arena.site.game_list.GAMES_IN_A_PART", 30)
        invoke("site", folder / "results", "--out", folder / "site", "--replays", 3, "--game", 0)
    games = [game for block in blocks for game in block]
    return Published(folder / "results", folder / "site", games, [])


@pytest.fixture(scope="session")
def course(tmp_path_factory):
    """Every kind of game that is hard to count. Only `feeder`'s games are taken out."""
    folder, bots = tmp_path_factory.mktemp("course"), ["ada", "bea", "cy", "cheat", "feeder"]
    games = [
        made_up_game(["cheat", "ada", "bea"], [1, 2, 3]),  # now a win for ada
        made_up_game(["ada", "cheat", "ada"], [1, 2, 3]),  # no opponent is left
        made_up_game(["ada", "bea", "cy"], [3, 3, 3], map(crash, range(3))),  # not rated
        made_up_game(["ada", "cy", "cy"], [1, 2, 2], [crash(1), Fault(2, "timeout", "", "")]),
        made_up_game(["bea", "cy", "bea"], [1, 2, 3]),
        made_up_game(["bea", "ada", "cheat"], [1, 1, 3], [crash(2)]),
        made_up_game(["ada", "bea", "feeder"], [1, 2, 3]),  # taken out
    ]
    statuses = {"cheat": ("disqualified", "It read the deck.")}
    write_league(folder / "results", bots, [games], statuses, game=GameFacts((3,)))
    with StoreWriter.open(folder / "results") as store:
        *others, feeder = store.entrants
        store.describe(
            store.league, [*others, replace(feeder, status="disqualified", games_out=True)]
        )
    invoke("site", folder / "results", "--out", folder / "site")
    return Published(folder / "results", folder / "site", games, [])


# Not for the session: Playwright keeps an event loop running, which other tests would trip over.
@pytest.fixture(scope="module")
def browser():
    pytest.importorskip("playwright.sync_api")
    if not shutil.which("chromium"):
        pytest.skip("chromium is not installed")
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="module")
def tab(browser):
    return browser.new_page()


@pytest.fixture
def page(tab):
    """It fails the test if the console is used, a name runs, or anything but a file is loaded."""
    complaints = []
    listeners = {
        "console": lambda message: complaints.append(message.text),
        "pageerror": lambda error: complaints.append(error),
        "request": lambda sent: sent.url.startswith("file:") or complaints.append(sent.url),
    }
    tab.goto("about:blank")
    tab.set_viewport_size({"width": 1280, "height": 900})
    tab.set_default_timeout(120_000)
    for event, listener in listeners.items():
        tab.on(event, listener)
    yield tab
    has_run = tab.evaluate("window.ran")
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    assert (complaints, has_run) == ([], None)
