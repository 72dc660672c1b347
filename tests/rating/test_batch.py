import math

import choix
import numpy as np
import pytest

from arena.rating import matrices, plackett_luce
from arena.rating.batch import PROVISIONAL_BLOCKS, Z_95, fit
from arena.rating.comparisons import Meeting, linked_groups, meetings, prospects
from arena.rating.elo import ELO_PER_LOGIT
from arena.rating.results import UNRATED, Results

NO_PRIOR = 1e5


def results_of(games):
    results = Results()
    for block, (bots, ranks) in enumerate(games):
        results.add(block, bots, ranks)
    return results


def finish(rng, elos):
    """Ranks as the Plackett-Luce model draws them."""
    return (
        np.argsort(np.argsort(-(elos / ELO_PER_LOGIT + rng.gumbel(size=len(elos))))) + 1
    ).tolist()


def random_games(elos, count, seat_elos=(0, 0, 0, 0, 0), sizes=(2, 3, 4, 5)):
    rng = np.random.default_rng(5)
    for _ in range(count):
        bots = rng.permutation(len(elos))[: rng.choice(sizes)]
        yield bots.tolist(), finish(rng, np.array(elos)[bots] + seat_elos[: len(bots)])


def test_the_plain_fit_agrees_with_choix():
    games = list(random_games([-200, -50, 0, 20, 80, 150], 300))
    orders = [[bot for _, bot in sorted(zip(ranks, bots, strict=True))] for bots, ranks in games]
    expected = choix.ilsr_rankings(6, orders, tol=1e-12) * ELO_PER_LOGIT
    ours = fit(results_of(games), 6, prior_elo=NO_PRIOR, seat_terms=False)
    assert ours.elo == pytest.approx(expected, abs=0.001)


def test_a_tie_is_half_a_win():
    games = [([0, 1], [1, 2])] * 10 + [([0, 1], [1, 1])] * 10
    elo = fit(results_of(games), 2, prior_elo=NO_PRIOR, seat_terms=False).elo
    assert elo[0] - elo[1] == pytest.approx(400 * math.log10(15 / 5), abs=0.001)


def test_a_tie_counts_as_every_order_of_the_tied_seats():
    others = list(random_games([0, 50, 100, 150], 30, sizes=[4]))
    table = [0, 1, 2, 3]
    tied = fit(results_of(others + [(table, [1, 2, 2, 4])] * 2), 4)
    split = fit(results_of([*others, (table, [1, 2, 3, 4]), (table, [1, 3, 2, 4])]), 4)
    assert tied.elo == pytest.approx(split.elo)


def test_a_bot_may_hold_several_seats():
    # At odds of 2 to 1, the lone bot wins 2 in 4 games, and is second in 2 of 3 of the others.
    games = [([0, 1, 1], ranks) for ranks in [[1, 2, 3]] * 3 + [[2, 1, 3]] * 2 + [[3, 1, 2]]]
    elo = fit(results_of(games), 2, prior_elo=NO_PRIOR, seat_terms=False).elo
    assert elo[0] - elo[1] == pytest.approx(400 * math.log10(2), abs=0.001)


def test_an_unrated_seat_is_left_out():
    pairs = [([0, 1], [1, 2])] * 3 + [([0, 1], [2, 1])]
    threes = [([2, *bots], [UNRATED, *ranks]) for bots, ranks in pairs]
    with_seat = fit(results_of(threes), 3, seat_terms=False)
    assert with_seat.elo[:2] == pytest.approx(fit(results_of(pairs), 2, seat_terms=False).elo)
    assert with_seat.blocks.tolist() == [4, 4, 0]


def test_the_worth_of_each_seat_is_found():
    worths = (90, 0, -90)
    seats = fit(results_of(random_games([0, 100, 200, 300], 1500, worths, [3])), 4).seats
    assert [(seat.players, seat.seat) for seat in seats] == [(3, 0), (3, 1), (3, 2)]
    for seat, worth in zip(seats, worths, strict=True):
        assert abs(seat.elo - worth) < 3 * seat.error < 25


def test_portions_change_nothing(monkeypatch):
    results = Results()
    for game, (bots, ranks) in enumerate(random_games([0, 50, 100, 150, 200], 120)):
        results.add(game // 4, bots, ranks)
    whole = fit(results, 5)
    monkeypatch.setattr(plackett_luce, "GAMES_AT_ONCE", 7)
    assert fit(results, 5).covariance == pytest.approx(whole.covariance)


@pytest.mark.slow
@pytest.mark.parametrize("sparse", [0, 1])
def test_tiles_change_nothing(monkeypatch, sparse):
    results = results_of(random_games(np.linspace(-200, 200, 30), 200))
    whole = fit(results, 30)
    ranges = prospects(whole, range(30))
    monkeypatch.setattr(matrices, "SMALL", 7)
    monkeypatch.setattr(matrices, "TILE", 7)
    monkeypatch.setattr(matrices, "SPARSE", sparse)
    tiled = fit(results, 30)
    assert tiled.elo == pytest.approx(whole.elo)
    assert tiled.covariance == pytest.approx(whole.covariance)
    assert prospects(tiled, range(30)) == ranges


@pytest.mark.slow
def test_intervals_cover_when_the_deal_decides_much():
    """Each deal suits one bot in all its games. Taken one by one, they would seem to say more."""
    rng = np.random.default_rng(2)
    covered = {"block": 0, "game": 0}
    for _ in range(150):
        by_block, by_game = Results(), Results()
        for block in range(30):
            luck = rng.normal(0, 500, size=3)
            for turn in range(3):
                bots = np.roll([0, 1, 2], turn)
                ranks = finish(rng, luck[bots])
                by_block.add(block, bots, ranks)
                by_game.add(3 * block + turn, bots, ranks)
        for unit, results in [("block", by_block), ("game", by_game)]:
            fitted = fit(results, 3)
            covered[unit] += (abs(fitted.elo) <= Z_95 * fitted.error).mean() / 150
    assert 0.92 <= covered["block"] <= 0.98
    assert covered["game"] < 0.88


def test_an_unbeaten_bot_has_a_finite_lead_and_an_open_interval():
    fitted = fit(results_of([([0, 1], [1, 2]), ([1, 0], [2, 1])] * 100), 2)
    assert 300 < fitted.elo[0] < 1000
    assert fitted.error[0] > 25
    assert prospects(fitted, [0, 1]) == [(1, 1, 1.0), (2, 2, 0.0)]


def even_blocks(count):
    results = Results()
    for block in range(count):
        results.add(block, [0, 1], [1 + block % 2, 2 - block % 2])
        results.add(block, [1, 0], [1 + block % 2, 2 - block % 2])
    return results


def test_a_few_blocks_that_happen_to_agree_are_not_trusted():
    few, many = fit(even_blocks(4), 2), fit(even_blocks(PROVISIONAL_BLOCKS), 2)
    assert few.provisional.all()
    assert not many.provisional.any()
    independent_games = ELO_PER_LOGIT / math.sqrt(8)
    assert few.error[0] == pytest.approx(independent_games, rel=0.05)
    assert many.error[0] < 5


def test_equal_bots_share_the_chance_of_being_first():
    for prospect in prospects(fit(even_blocks(4), 2), [0, 1]):
        assert prospect == pytest.approx((1, 2, 0.5), abs=0.03)


def test_with_no_games_the_prior_is_all():
    fitted = fit(Results(), 100)
    assert not fitted.elo.any()
    assert fitted.error == pytest.approx(400, rel=0.1)


def test_meetings_count_seat_against_seat():
    games = [([2, 0, 0], [2, 1, 2]), ([0, 2], [2, 1]), ([1, 2, 3], [1, UNRATED, 2])]
    assert meetings(results_of(games), 4) == [Meeting(0, 2, 1, 1, 1, 2), Meeting(1, 3, 1, 0, 0, 1)]


def test_bots_are_linked_through_any_chain_of_games():
    pairs = meetings(results_of([(bots, [1, 2]) for bots in ([0, 1], [1, 2], [3, 4])]), 5)
    assert linked_groups(pairs, [0, 2, 3, 4]) == [[0, 2], [3, 4]]


def test_a_bot_that_always_loses_does_not_blur_the_others():
    games = list(random_games([0, 50, 100], 200, sizes=[3]))
    before = fit(results_of(games), 3, seat_terms=False)
    with_loser = results_of(([*bots, 3], [*ranks, 4]) for bots, ranks in games)
    assert fit(with_loser, 4, seat_terms=False).error[:3] == pytest.approx(before.error, rel=0.02)


def test_a_newcomer_does_not_blur_the_others():
    games = list(random_games([0, 50, 100], 200, sizes=[3]))
    before = fit(results_of(games), 3)
    after = fit(results_of([*games, ([3, 0], [1, 2])]), 4)
    assert after.error[:3] == pytest.approx(before.error, rel=0.02)
    assert after.error[3] > 200
