import pytest
from positions import DEALER, position


def ended(*players, **settings):
    """The game after its last turn, with these players from seat 0. The last seat has nothing."""
    game = position(seat=3, at=2, others=dict(enumerate(players)), **settings).play("end turn")
    assert game.state.is_over
    return game


@pytest.mark.parametrize(("players", "target"), [(2, 6), (3, 5), (4, 5), (5, 5)])
def test_the_target_ends_the_game_once_all_have_had_as_many_turns(players, target):
    game = position(players=players, at=DEALER, lira=15, rubies=target - 1)
    assert not game.copy().play("end turn").idle(players - 1).state.is_over
    game.play("buy ruby", "end turn")
    assert not game.idle(players - 2).state.is_over
    assert game.idle().state.is_over
    assert (game.state.capped, game.state.round, game.legal) == (False, 1, [])


def test_if_the_last_seat_reaches_the_target_nobody_plays_again():
    game = position(seat=3, at=DEALER, lira=12, rubies=4).play("buy ruby")
    assert not game.state.is_over
    assert game.play("end turn").state.ranks() == [2, 2, 2, 1]


@pytest.mark.parametrize(
    ("better", "worse"),
    [
        ({"rubies": 6}, {"rubies": 5, "lira": 99}),
        ({"rubies": 5, "lira": 1}, {"rubies": 5, "goods": "RRGG"}),
        ({"rubies": 5, "goods": "R"}, {"rubies": 5, "hand": ["FAR", "FAR"]}),
        ({"rubies": 5, "hand": ["FAR"]}, {"rubies": 5, "capacity": 4, "mosque_tiles": ["red"]}),
    ],
    ids=["rubies", "lira", "goods", "cards"],
)
def test_the_tie_breaks_in_order(better, worse):
    assert ended(better, worse).state.ranks() == [1, 2, 3, 3]
    assert ended(worse, better).state.ranks() == [2, 1, 3, 3]


def test_a_full_tie_is_a_shared_win():
    game = ended({"rubies": 5, "goods": "R"}, {"rubies": 4}, {"rubies": 5, "goods": "B"})
    assert game.state.ranks() == [1, 3, 1, 4]


def test_leftover_lira_and_good_cards_are_played_and_no_others():
    hand = ["LIRA", "LIRA", "GOOD", "GOOD", "GOOD", "FAMILY"]
    player = ended({"rubies": 5, "goods": "RGG", "family": 9, "hand": hand}).player(0)
    assert (player.lira, player.goods, player.hand) == (10, "RRGGYY", ["FAMILY"])


def test_a_good_card_with_no_room_is_kept_for_the_tie_break():
    player = ended({"rubies": 5, "goods": "RRGGYYB", "hand": ["GOOD", "GOOD"]}).player(0)
    assert (player.goods, player.hand) == ("RRGGYYBB", ["GOOD"])


def test_a_capped_game_is_ranked_as_it_stands():
    game = ended({"lira": 1, "hand": ["LIRA"]}, {"lira": 2}, max_rounds=1)
    assert (game.state.capped, game.turn.capped, game.state.ranks()) == (True, True, [2, 1, 3, 3])


def test_a_game_won_in_the_last_allowed_round_is_not_capped():
    assert not ended({"rubies": 5}, max_rounds=1).state.capped
