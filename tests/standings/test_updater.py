import shutil

import pytest
import trueskill

from arena.rating.online import Rater
from arena.rating.settings import RatingSettings
from arena.standings import tally
from arena.standings.updater import StandingsUpdater, read_standings, read_tally
from arena.store import Store
from benchmarks.shared.made_up_league import crash, drawn_blocks, made_up_game, write_league

ELOS = {"ada": 300, "bo": 100, "cy": 0, "di": -100, "ed": -300}
BLOCKS = list(drawn_blocks(ELOS, 12))
BY_SCORE = RatingSettings(order="score")


def standings(folder, model=None):
    with Store.open(folder) as store:
        return read_standings(store, model)


def afresh(folder):
    shutil.rmtree(folder / "cache")
    return standings(folder)


def by_name(folder):
    found = standings(folder)
    return {bot.name: bot for bot in found.bots + found.unranked}


@pytest.fixture
def league(tmp_path):
    """Half of the blocks, already rated."""
    folder = write_league(tmp_path / "league", ELOS, BLOCKS[:6])
    standings(folder)
    return folder


def test_scores_are_trueskill_in_schedule_order(tmp_path):
    model = trueskill.TrueSkill(tau=0, draw_probability=0.01)
    expected = dict.fromkeys(ELOS, model.create_rating())
    for game in (game for block in BLOCKS for game in block):
        bots, ranks = zip(*((seat.bot, seat.rank) for seat in game.seats), strict=True)
        teams = model.rate([(expected[bot],) for bot in bots], ranks)
        expected |= {bot: rating for bot, (rating,) in zip(bots, teams, strict=True)}
    bots = standings(write_league(tmp_path, ELOS, BLOCKS, rating=BY_SCORE)).bots
    assert [bot.name for bot in bots] == sorted(ELOS, key=lambda bot: -model.expose(expected[bot]))
    assert [bot.rank for bot in bots] == [1, 2, 3, 4, 5]
    for bot in bots:
        mu, sigma = expected[bot.name]
        assert (bot.mu, bot.sigma, bot.score) == pytest.approx((mu, sigma, mu - 3 * sigma))


def test_games_wins_faults_and_time_are_counted(tmp_path):
    games = [
        made_up_game(["ada", "bo", "cy"], [1, 1, 3], [crash(2)]),
        made_up_game(["ada", "bo", "ada"], [1, 3, 1]),
    ]
    bots = by_name(write_league(tmp_path, ["ada", "bo", "cy"], [games]))
    counts = {name: (bot.games, bot.wins, bot.faults) for name, bot in bots.items()}
    assert counts == {"ada": (2, 2, 0), "bo": (2, 1, 0), "cy": (1, 0, 1)}
    assert bots["cy"].faults_by_kind == {"crash": 1}
    assert bots["bo"].rubies_from == {"dealer": 5 + 3}
    assert bots["bo"].think_ms == 100 / 50
    assert [seat.wins for seat in standings(tmp_path).seats] == [2, 1, 1]


def test_settled_ratings_are_kept_until_there_are_new_games(league, monkeypatch):
    before = standings(league).bots
    monkeypatch.delattr("arena.rating.propagation.settled_skills")
    assert standings(write_league(league, ELOS, [], name="renamed")).bots == before


def test_no_game_is_scored_twice(league, monkeypatch):
    standings(write_league(league, ELOS, [], rating=BY_SCORE))
    rated = []
    monkeypatch.setattr(Rater, "rate", lambda *arguments: rated.append(arguments))
    standings(league)
    assert not rated
    standings(write_league(league, ELOS, BLOCKS[6:7], rating=BY_SCORE))
    assert len(rated) == 4


@pytest.mark.parametrize(
    "change",
    [
        {"played": BLOCKS[6:]},
        {"bots": [*ELOS, "new"], "played": [[made_up_game(["new", "ada"], [1, 2])]]},
        {"statuses": {"bo": ("disqualified", "read the deck")}},
        {"statuses": {"bo": ("removed",)}},
        {"rating": RatingSettings(beta=2)},
        {"rating": RatingSettings("openskill", order="score")},
        {"rating": BY_SCORE},
        {"name": "autumn"},
    ],
    ids=lambda change: "+".join(change),
)
def test_the_cache_never_outlives_what_it_rests_on(league, change):
    before = standings(league)
    write_league(league, **{"bots": ELOS, "played": []} | change)
    assert before != standings(league) == afresh(league)


def test_the_cache_of_a_copy_that_went_on_otherwise_is_not_used(league, tmp_path):
    copy = shutil.copytree(league, tmp_path / "copy")
    standings(write_league(league, ELOS, BLOCKS[6:9]))
    write_league(copy, ELOS, BLOCKS[9:])
    shutil.copytree(league / "cache", copy / "cache", dirs_exist_ok=True)
    assert standings(league) != standings(copy) == afresh(copy)


@pytest.mark.parametrize(
    "damage", [lambda data: data[:99], lambda data: data[:-1] + bytes([data[-1] ^ 1])]
)
def test_a_damaged_cache_is_ignored(league, damage):
    before = standings(league)
    for file in (league / "cache").iterdir():
        file.write_bytes(damage(file.read_bytes()))
    assert standings(league) == before


def test_a_block_that_was_interrupted_halfway_is_not_cached(league, monkeypatch):
    def rate_once(*_):
        monkeypatch.setattr(Rater, "rate", interrupt)

    def interrupt(*_):
        raise KeyboardInterrupt

    with Store.open(write_league(league, ELOS, BLOCKS[6:], rating=BY_SCORE)) as store:
        updater = StandingsUpdater(store)
        monkeypatch.setattr(Rater, "rate", rate_once)
        with pytest.raises(KeyboardInterrupt):
            updater.catch_up()
        updater.save()
    monkeypatch.undo()
    assert standings(league) == afresh(league)


def test_history_stays_short_and_evenly_spaced(tmp_path, monkeypatch):
    monkeypatch.setattr(tally, "MAX_SNAPSHOTS", 4)
    with Store.open(write_league(tmp_path, ELOS, BLOCKS, rating=BY_SCORE)) as store:
        totals = read_tally(store)
    assert [snapshot.games for snapshot in totals.history] == [16, 32, 48]
    assert list(totals.history[-1].skills.values()) == totals.skills


def test_another_model_rates_the_same_games(league):
    own, other = standings(league), standings(league, "openskill")
    assert other.rating.model == "openskill"
    assert other.bots[0].mu != own.bots[0].mu
    assert {bot.name: bot.elo for bot in other.bots} == {bot.name: bot.elo for bot in own.bots}
    assert standings(league) == own


def test_the_disqualified_are_rated_as_if_they_had_not_sat_there(tmp_path):
    played = [
        made_up_game(["cheat", "ada", "bo"], [1, 2, 3]),
        made_up_game(["bo", "cheat", "ada"], [1, 2, 3]),
        made_up_game(["ada", "cheat"], [2, 1]),
    ]
    without = [made_up_game(["ada", "bo"], [1, 2]), made_up_game(["bo", "ada"], [1, 2])]
    statuses = {"cheat": ("disqualified", "read the deck")}
    found = by_name(write_league(tmp_path / "a", ["ada", "bo", "cheat"], [played], statuses))
    for name, bot in by_name(write_league(tmp_path / "b", ["ada", "bo"], [without])).items():
        assert (found[name].mu, found[name].games, found[name].wins) == (bot.mu, 2, 1)
    assert (found["cheat"].rank, found["cheat"].reason) == (None, "read the deck")
    assert standings(tmp_path / "a").games == 3


def test_earlier_versions_and_removed_bots_are_rated_but_not_ranked(tmp_path):
    elos = {"ada@old": 400, "ada": 0, "bo": 0, "gone": 200}
    statuses = {"ada@old": ("replaced",), "gone": ("removed",)}
    found = standings(write_league(tmp_path, elos, drawn_blocks(elos, 10), statuses))
    assert {(bot.name, bot.worst_rank) for bot in found.bots} == {("ada", 2), ("bo", 2)}
    assert sum(bot.chance_first for bot in found.bots) == pytest.approx(1)
    assert [(bot.name, bot.rank) for bot in found.unranked] == [("ada@old", None), ("gone", None)]
    assert all(bot.elo > 0 for bot in found.unranked)


def test_the_fit_does_not_go_stale_when_a_stronger_group_joins(tmp_path):
    """They meet each other first, which sets their scores too low."""
    old = {f"old{number}": 40 * number for number in range(4)}
    new = {f"new{number}": 500 + 20 * number for number in range(4)}
    stages = [(old, 200), (new, 200), (old | new, 60)]
    played = [block for elos, count in stages for block in drawn_blocks(elos, count, players=2)]
    found = standings(write_league(tmp_path, old | new, played))
    assert {bot.name for bot in found.bots if bot.worst_rank <= 4} == set(new)


def test_a_league_without_games_rates_nothing(tmp_path):
    found = standings(write_league(tmp_path, ["ada", "bo"], []))
    assert [(bot.games, bot.mu, bot.elo) for bot in found.bots] == [(0, None, None)] * 2
