import json
from collections import Counter

import pytest
from in_process import invoke
from message_counts import count_messages
from msgspec.structs import replace
from public_surface import RELEASE

from arena.stats.measures import MEASURES
from arena.store import GameFacts
from benchmarks.shared.made_up_league import crash, made_up_game, write_league
from benchmarks.shared.played_games import played_game


def stats(folder, *options):
    return json.loads(invoke("stats", folder, "--format", "json", *options).stdout)


def flat(bot):
    """Its means that are not zero, by their paths."""
    means = {
        ".".join(filter(None, [group, item])): bot[group].get(item) if item else bot[group]
        for group, item in MEASURES
    }
    return {path: mean for path, mean in means.items() if mean}


def assert_agrees_with_the_messages(folder):
    seats = {}
    for game in map(json.loads, invoke("games", folder, "--format", "jsonl").stdout.splitlines()):
        for seat, name in enumerate(game["bots"]):
            if seat not in [fault["seat"] for fault in game["faults"]]:
                lines = invoke("replay", folder, game["game"], "--messages", seat).stdout
                seats.setdefault(name, []).append(count_messages(lines.splitlines(), seat))
    found = {bot["name"]: bot for bot in stats(folder)["bots"]}
    assert seats
    for name, games in seats.items():
        totals = sum((counts for counts, _ in games), Counter())
        among = Counter(path for counts, _ in games for path in counts if "ruby_rounds" in path)
        means = {path: total / among.get(path, len(games)) for path, total in totals.items()}
        assert flat(found[name]) == pytest.approx(means)
        for nth, shares in enumerate(found[name]["ruby_sources"]):
            sources = Counter(own[nth] for _, own in games if len(own) > nth)
            assert shares == pytest.approx({key: n / len(games) for key, n in sources.items()})


@pytest.mark.parametrize(
    ("players", "expansions"),
    [(2, ()), (3, ("mocha", "kebab")), (4, ("letters", "pegasus")), (2, ("mocha", "letters"))],
)
def test_it_agrees_with_counts_made_from_the_messages(tmp_path, players, expansions):
    bots = list("abcd")[:players]
    games = [played_game(bots, expansions, seed=seed) for seed in range(2)]
    facts = GameFacts((players,), expansions)
    assert_agrees_with_the_messages(write_league(tmp_path, bots, [games], game=facts))


def test_it_agrees_on_games_that_the_first_release_stored():
    assert_agrees_with_the_messages(RELEASE / "stored/gate")


def duel(red_tile, ranks, faults=()):
    """Ada, in seat 0, may take the red tile. Bo is idle. The rules are unknown ones."""
    deed = "take red tile" if red_tile else "call 7"
    game = made_up_game(["ada", "bo"], ranks, faults)
    ada = replace(game.seats[0], counters={"nodes": 10})
    actions = ((1, 0, deed), (1, 0, "end turn"), (1, 1, "juggle"), (1, 1, "end turn"))
    return replace(game, actions=actions, seats=(ada, game.seats[1]))


@pytest.fixture(scope="module")
def duels(tmp_path_factory):
    played = [[duel(True, [1, 2]), duel(True, [1, 2]), duel(False, [2, 1])] for _ in range(30)]
    played.append([duel(False, [2, 1], [crash(0)])] * 10)
    folder = tmp_path_factory.mktemp("duels")
    return write_league(folder, ["ada", "bo", "cy"], played, game=GameFacts((2,)))


def test_two_bots_differences_come_first(duels):
    text = " ".join(invoke("stats", duels, "--bot", "ada", "--vs", "bo").stdout.split())
    assert text.startswith("spring: 100 games Differences too large to be chance ada bo")
    assert "Takes the red tile 67% 0%" in text.partition("wins against losses")[0]
    differences = stats(duels, "--bot", "bo", "--vs", "ada")["differences"]
    assert {"measure": "idle_turns", "bot": 1, "vs": 0}.items() <= differences[0].items()


def test_wins_are_set_against_losses_and_faulted_games_left_out(duels):
    (ada,) = stats(duels, "--bot", "ada")["bots"]
    assert (ada["games"], ada["wins"], ada["faults"], ada["visits"]["9"]) == (100, 60, 10, 1 / 3)
    found = {each["measure"]: (each["wins"], each["losses"]) for each in ada["wins_against_losses"]}
    assert found == {"tiles.red": (1, 0), "visits.14": (1, 0), "visits.9": (0, 1)}
    assert ada["counters"] == {"nodes": 10}


def test_results_are_split_by_seat_table_size_and_layout(tmp_path):
    def game(bots, ranks, layout):
        made_up = made_up_game(bots, ranks)
        return replace(made_up, settings=made_up.settings | {"layout": layout})

    near, far = [[9, 1, 16, 2]], [[9, 1, 2, 16]]
    played = [
        [game("ab", [1, 2], near), game("ba", [2, 1], near)],
        [game("bab", [1, 2, 3], far)],
    ]
    (bot,) = stats(write_league(tmp_path, "ab", played), "--bot", "a")["bots"]

    def rows(split, *keys):
        return [tuple(row[key] for key in (*keys, "games", "wins")) for row in bot[split]]

    assert rows("by_seat", "players", "seat") == [(2, 0, 1, 1), (2, 1, 1, 1), (3, 1, 1, 0)]
    assert rows("by_players", "players") == [(2, 2, 2), (3, 1, 0)]
    assert rows("by_layout", "layout")[:2] == [
        ("Tea House to Gemstone Dealer: 1 move", 2, 2),
        ("Tea House to Gemstone Dealer: farther", 1, 0),
    ]


def test_no_games_are_no_error(duels, tmp_path):
    assert stats(write_league(tmp_path, "ab", []))["bots"] == []
    assert stats(duels, "--bot", "cy", "--vs", "ada")["bots"][0]["idle_turns"] is None
    assert "None in these games" in invoke("stats", duels, "--bot", "cy").stdout


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--vs", "bo"], "needs --bot"),
        (["--bot", "adda"], 'Did you mean "ada"?'),
        (["--bot", "bo", "--vs", "bo"], "the same bot"),
    ],
)
def test_a_slip_is_named(duels, options, words):
    assert words in invoke("stats", duels, *options, exit_code=2).stderr
