from positions import AUCTION_HOUSE, position


def auction(*purses, seat=0, **facts):
    others = {number: {"lira": lira} for number, lira in enumerate(purses) if number != seat}
    facts |= {"players": len(purses), "seat": seat, "lira": purses[seat], "others": others}
    return position("letters", at=AUCTION_HOUSE, **facts).play("hold auction", "gain red")


def test_the_visitor_must_open_and_plays_no_card_meanwhile():
    assert auction(3, 0, hand=["LIRA"]).legal == ["bid 1", "bid 2", "bid 3"]


def test_with_no_lira_there_is_only_the_good():
    game = auction(0, 9)
    assert (game.me.goods, game.legal) == ("R", ["end turn"])


def test_the_others_bid_once_each_clockwise_higher_and_within_their_means():
    game = auction(4, 5, 2, seat=1).play("bid 2")
    assert (game.state.to_move, game.legal) == (2, ["pass"])
    assert (game.play("pass").state.to_move, game.legal) == (0, ["pass", "bid 3", "bid 4"])
    assert (game.play("bid 4").state.to_move, game.legal) == (1, ["pass", "bid 5"])
    assert (game.turn.bid, game.turn.bidder) == (4, 0)


def test_a_visitor_who_was_not_outbid_wins_at_once_and_pays_the_bank():
    game = auction(5, 5, deck=["FAR", "STAY"]).play("bid 2", "pass")
    assert (game.each("lira"), game.me.hand, game.legal) == ([3, 5], ["FAR", "STAY"], ["end turn"])


def test_the_cards_are_drawn_only_after_the_bids_and_only_the_winner_sees_them():
    game = auction(5, 5, deck=["FAR", "STAY"]).play("bid 1", "bid 2")
    assert game.events("draw") == []
    assert game.play("pass").player(1).hand == ["FAR", "STAY"]
    seen = [event for event in game.state.events(0) if event["type"] == "draw"]
    assert seen == [{"type": "draw", "seat": 1, "pile": "bonus"}] * 2


def test_every_bid_up_to_50_can_be_made_and_none_above():
    game = auction(60, 60)
    assert game.options("bid") == set(range(1, 51))
    assert [game.copy().play(f"bid {bid}", "pass").me.lira for bid in (1, 49)] == [59, 11]
    assert game.play("bid 50").legal == ["pass"]


def test_a_short_pile_gives_what_it_has():
    assert auction(1, 0, deck=["FAR"], hoarded="bonus").play("bid 1", "pass").me.hand == ["FAR"]
