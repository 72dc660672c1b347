import pytest
from positions import POLICE_STATION, TAVERN, position

RICH = {"coffee": 9, "capacity": 3, "goods": "RGYYYB"}


def tavern(**facts):
    return position("mocha", at=TAVERN, **facts)


def test_exactly_one_choice_is_made():
    game = tavern(**RICH)
    assert game.options("tavern") == {"barrier", "movement tile", "encounter tile", "ruby"}
    assert game.play("tavern movement tile").legal == ["end turn"]


@pytest.mark.parametrize("tile", ["movement", "encounter"])
class TestTiles:
    @pytest.mark.parametrize("price", [1, 2, 3, 4])
    def test_each_costs_one_more_than_the_last(self, tile, price):
        owners = {seat: {"tavern_tiles": [tile]} for seat in range(1, price)}
        assert f"tavern {tile} tile" not in tavern(coffee=price - 1, others=owners).legal
        game = tavern(coffee=price, others=owners).play(f"tavern {tile} tile")
        assert (game.me.coffee, game.me.tavern_tiles) == (0, [tile])

    def test_nobody_gets_a_second_and_the_fifth_player_gets_none(self, tile):
        owners = {seat: {"tavern_tiles": [tile]} for seat in range(1, 5)}
        assert f"tavern {tile} tile" not in tavern(coffee=9, players=5, others=owners).legal
        assert f"tavern {tile} tile" not in tavern(coffee=9, tavern_tiles=[tile]).legal


def test_both_tiles_earn_no_ruby():
    assert tavern(coffee=1, tavern_tiles=["movement"]).play("tavern encounter tile").me.rubies == 0


def test_the_movement_tile_adds_the_row_and_the_column_but_not_to_a_card():
    game = position("mocha", merchant=16, tavern_tiles=["movement"], hand=["FAR"])
    assert game.options("move") == {15, 18, 8, 2, 1} | {3, 10, 20}
    assert len(game.legal) == len(set(game.legal))
    assert game.play("play FAR").options("move") == {3, 7, 19, 20, 10, 17, 6, 11}


def test_the_encounter_tile_makes_three_figures_free_and_they_still_move():
    figures = {"governor": 2, "smuggler": 2, "coffee_trader": 2, "dice": [(1, 2), (2, 2), (2, 3)]}
    game = position("mocha", at=2, tavern_tiles=["encounter"], deck=["FAR"], **figures)
    game.play("meet governor", "meet smuggler", "gain blue", "meet coffee trader")
    assert (game.me.hand, game.me.goods, game.me.coffee) == (["FAR"], "B", 1)
    assert (game.board.governor, game.board.smuggler, game.board.coffee_trader) == (3, 4, 5)


class TestRuby:
    @pytest.mark.parametrize(
        ("track", "price"), [("sultan", 5), ("dealer", 13), ("coffee house", 7)]
    )
    def test_it_comes_from_any_track_and_raises_its_price(self, track, price):
        game = tavern(**RICH).play("tavern ruby", f"baksheesh ruby from {track}")
        assert (game.me.rubies, game.me.coffee, game.me.goods) == (1, 5, "RGB")
        assert getattr(game.board, track.replace(" ", "_"))["price"] == price

    def test_the_other_side_asks_red_green_and_blue_and_turns_back(self):
        game = tavern(**RICH, baksheesh="RGB").play("tavern ruby", "baksheesh ruby from sultan")
        assert (game.me.goods, game.board.baksheesh) == ("YYY", "YYY")

    @pytest.mark.parametrize("lack", [{"coffee": 3}, {"goods": "RGYYB"}])
    def test_it_needs_the_coffee_and_the_goods(self, lack):
        assert "tavern ruby" not in tavern(**RICH | lack).legal

    def test_an_empty_track_cannot_be_chosen(self):
        game = tavern(**RICH, sultan=11, dealer=24).play("tavern ruby")
        assert game.legal == ["baksheesh ruby from coffee house"]
        assert "tavern ruby" not in tavern(**RICH, sultan=11, dealer=24, coffee_house=11).legal


class TestBarrier:
    def test_it_costs_2_coffee(self):
        assert "tavern barrier" not in tavern(coffee=1).legal

    def test_it_goes_on_any_edge_its_old_one_too_and_changes_hands(self):
        game = tavern(coffee=2, barrier={"between": [4, 10], "holder": 2}).play("tavern barrier")
        assert len(game.legal) == 4 * 4 + 3 * 5
        assert game.play("block 4 10").options("use") == {4, 10}
        assert game.board.barrier == {"between": [4, 10], "holder": 0}

    def test_its_action_has_no_assistant_fee_or_encounter(self):
        there = {"smuggler": 4, "others": {1: {"merchant": 4, "family": 4}, 2: {"family": TAVERN}}}
        game = tavern(coffee=2, **there).play(
            "tavern barrier", "block 4 10", "use 4", "fill yellow"
        )
        assert (game.me.assistants, game.legal) == ([TAVERN], ["catch 2"])

    def test_its_action_may_be_declined(self):
        game = tavern(coffee=2).play("tavern barrier", "block 4 10", "use 4", "skip action")
        assert (game.me.goods, game.legal) == ("", ["end turn"])

    def test_tiles_and_cards_work_for_its_action(self):
        game = tavern(coffee=2, lira=2, mosque_tiles=["green"], hand=["POST"]).play(
            "tavern barrier"
        )
        assert game.copy().play("block 4 10", "use 4", "fill yellow", "buy red").me.goods == "RYY"
        game.play("block 5 6", "use 5", "collect mail", "play POST", "collect mail")
        assert game.board.post_office == 2

    def test_family_does_not_cancel_the_repeat_of_its_action(self):
        game = tavern(coffee=2, family=5, hand=["POST", "FAMILY"])
        game.play("tavern barrier", "block 5 6", "use 5", "collect mail")
        assert "play POST" in game.play("play FAMILY", "reward lira").legal

    def test_a_chain_is_one_action_with_no_free_moment(self):
        game = tavern(coffee=4, hand=["LIRA"]).play("tavern barrier", "block 6 19", "use 19")
        assert not game.options("play")
        game.play("tavern barrier", "block 6 12", f"use {POLICE_STATION}", "send 2", "fill red")
        assert (game.me.coffee, game.me.family, game.me.goods) == (0, 2, "RR")

    @pytest.mark.parametrize(
        ("holder", "near", "far"),
        [
            (0, {15, 18, 8, 2, 1}, {3, 7, 19, 20, 10, 17, 6, 11}),
            (1, {8, 2, 1}, {15, 18, 7, 19, 20, 17, 6, 11}),
        ],
    )
    def test_the_others_walk_around_it(self, holder, near, far):
        barrier = {"between": [15, 16], "holder": holder}
        game = position("mocha", merchant=16, barrier=barrier, hand=["FAR", "CORNER"])
        assert game.options("move") == near
        assert game.copy().play("play FAR").options("move") == far
        assert game.play("play CORNER").options("move") == {10, 20, 13}
