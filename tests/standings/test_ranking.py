"""The default order."""

import random

import pytest

from arena.rating.settings import RatingSettings
from arena.standings.history import history
from arena.standings.report import warnings
from arena.standings.updater import read_standings, read_tally
from arena.store import Store
from benchmarks.shared.made_up_league import drawn_blocks, made_up_game, write_league


def standings(folder, bots, played, **facts):
    with Store.open(write_league(folder, bots, played, **facts)) as store:
        return read_standings(store)


def order(*league):
    return [bot.name for bot in standings(*league).bots]


def duels(bot, opponent, winners):
    """Blocks of two games, with the seats swapped. No winner is a tie."""
    seatings = [[bot, opponent], [opponent, bot]] * (len(winners) // 2)
    games = [
        made_up_game(bots, [1 if winner in (seated, None) else 2 for seated in bots])
        for bots, winner in zip(seatings, winners, strict=True)
    ]
    return [games[first : first + 2] for first in range(0, len(games), 2)]


@pytest.mark.parametrize(
    ("wins", "losses", "ties"), [(52, 48, 0), (2, 0, 0), (1, 0, 29), (301, 300, 1), (60, 0, 0)]
)
def test_of_two_bots_more_wins_rank_first_even_if_they_came_first(tmp_path, wins, losses, ties):
    played = duels("ada", "zed", ["zed"] * wins + [None] * ties + ["ada"] * losses)
    assert order(tmp_path, ["ada", "zed"], played) == ["zed", "ada"]


def test_shuffling_the_blocks_changes_no_rank(tmp_path):
    elos = dict.fromkeys("abcdefgh", 0)
    played = list(drawn_blocks(elos, 40))
    shuffled = random.Random(0).sample(played, len(played))
    assert order(tmp_path / "a", elos, played) == order(tmp_path / "b", elos, shuffled)


def test_a_stronger_bot_is_not_held_down_for_having_played_less(tmp_path):
    played = duels("old", "older", ["old", "older"] * 200)
    played += duels("new", "old", ["new"] * 23 + ["old"] * 17)
    assert order(tmp_path, ["old", "older", "new"], played)[0] == "new"


@pytest.mark.parametrize(("wins", "leader"), [(2, "ada"), (4, "ada"), (12, "new")])
def test_a_bot_with_few_games_leads_only_by_a_clear_margin(tmp_path, wins, leader):
    played = duels("ada", "bo", ["ada"] * 40 + ["bo"] * 20) + duels("new", "ada", ["new"] * wins)
    found = standings(tmp_path, ["ada", "bo", "new"], played)
    assert [(bot.rank, bot.name) for bot in found.bots][::2] == [(1, leader), (3, "bo")]
    assert all(bot.best_rank <= bot.rank <= bot.worst_rank for bot in found.bots)
    assert any("too few games to lead: new" in line for line in warnings(found)) == (wins < 12)


@pytest.mark.parametrize(("kind", "key"), [("trueskill", "mu"), ("elo", "elo"), ("score", "score")])
def test_the_history_is_of_the_rating_that_sets_the_order(tmp_path, kind, key):
    elos = {"ada": 200, "bo": 0, "cy": 0, "di": -200}
    played, rating = list(drawn_blocks(elos, 4)), RatingSettings(order=kind)
    halfway = standings(tmp_path, elos, played[:2], rating=rating)
    final = standings(tmp_path, elos, played[2:], rating=rating)
    with Store.open(tmp_path) as store:
        points = {point.games: point.ratings for point in history(store, read_tally(store))}
    for table in (halfway, final):
        shown = {list(elos).index(bot.name): getattr(bot, key) for bot in table.bots}
        assert points[table.games] == pytest.approx(shown, abs=0.06)
