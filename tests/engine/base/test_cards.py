import pytest
from positions import (
    DEALER,
    FOUNTAIN,
    LARGE_MARKET,
    POLICE_STATION,
    POST_OFFICE,
    SMALL_MARKET,
    SULTAN,
    position,
)

FREE = {"GOOD", "LIRA", "FAMILY"}
ONE_OF_EACH = [*FREE, "FAR", "STAY", "RECALL", "MARKET", "SULTAN", "POST", "DEALER"]


def test_which_cards_fit_each_moment_of_a_turn():
    rival = {1: {"merchant": 5, "family": 5}}
    game = position(hand=ONE_OF_EACH, lira=2, family=3, assistants=[1], others=rival)
    assert game.options("play") == FREE | {"FAR", "STAY", "RECALL"}
    assert game.play("move 5").options("play") == FREE | {"RECALL"}
    assert game.play("leave assistant").options("play") == FREE
    assert game.play("pay fee").options("play") == FREE
    assert game.play("collect mail").options("play") == FREE | {"POST"}
    assert game.play("catch 1").options("play") == set()
    assert game.play("reward lira").options("play") == FREE


@pytest.mark.parametrize(("colour", "goods"), [("blue", "RRB"), ("red", "RR")])
def test_good_gives_any_colour_even_a_full_one(colour, goods):
    assert position(hand=["GOOD"], goods="RR").play("play GOOD", f"gain {colour}").me.goods == goods


def test_lira_gives_5_and_any_number_of_cards_may_be_played():
    game = position(hand=["LIRA", "LIRA"]).play("play LIRA", "play LIRA")
    assert (game.me.lira, game.board.bonus_pile["discards"]) == (10, ["LIRA", "LIRA"])


def test_far_moves_3_or_4_steps_and_is_the_turns_one_move():
    game = position(merchant=15, hand=["FAR", "FAR", "STAY"]).play("play FAR")
    assert game.options("move") == {14, 7, 6, 13, 3, 11, 10}
    assert set(game.play("move 3").legal) == {"leave assistant", "end turn"}


def test_stay_is_an_arrival_with_assistant_fee_and_encounters():
    game = position(merchant=2, lira=2, hand=["STAY"], others={1: {"merchant": 2, "family": 2}})
    game.play("play STAY", "leave assistant", "pay fee", "fill red", "catch 1", "reward lira")
    assert (game.me.assistants, game.each("lira")) == ([2], [3, 2, 0, 0])


def test_stay_works_on_the_fountain():
    assert position(assistants=[1], hand=["STAY"]).play("play STAY", "gather all").me.stack == 4


class TestRecall:
    def test_it_works_before_and_after_the_move(self):
        game = position(assistants=[1, 3, 4, 5], hand=["RECALL", "RECALL"])
        game.play("play RECALL", "return 1", "move 2", "play RECALL", "return 4")
        assert (game.me.stack, game.me.assistants) == (2, [3, 5])

    def test_it_needs_an_assistant_on_the_board(self):
        assert "play RECALL" not in position(hand=["RECALL"]).legal

    def test_on_the_fountain_it_lasts_until_the_action_or_an_encounter(self):
        game = position(merchant=2, assistants=[1], hand=["RECALL"], smuggler=FOUNTAIN)
        assert "play RECALL" in game.play("move 7").legal
        assert "play RECALL" not in game.copy().play("gather some", "done").legal
        assert "play RECALL" not in game.play("meet smuggler", "gain red", "pay red").legal


class TestFamily:
    @pytest.mark.parametrize(("reward", "lira", "hand"), [("lira", 3, []), ("card", 0, ["FAR"])])
    def test_it_sends_the_family_member_home_for_a_reward(self, reward, lira, hand):
        game = position(family=9, hand=["FAMILY"], deck=["FAR"])
        game.play("play FAMILY", f"reward {reward}")
        assert (game.me.family, game.me.lira, game.me.hand) == (12, lira, hand)

    def test_it_opens_the_police_stations_action_but_gives_no_second_one(self):
        game = position(at=POLICE_STATION, family=9, hand=["FAMILY", "FAMILY"])
        assert "play FAMILY" not in game.play("play FAMILY", "reward lira").legal
        game.play("send 2", "fill red", "play FAMILY", "reward lira")
        assert game.legal == ["end turn"]

    def test_it_is_discarded_first_and_so_can_be_its_own_reward(self):
        game = position(family=9, hand=["FAMILY"], hoarded="bonus")
        assert game.play("play FAMILY", "reward card").me.hand == ["FAMILY"]


class TestMarket:
    def test_it_sells_at_most_5_goods(self):
        game = position(at=SMALL_MARKET, capacity=3, goods="RRRBBB", hand=["MARKET"])
        sales = game.play("play MARKET").options("sell")
        assert (len(sales), max(map(len, sales))) == (14, 5)

    @pytest.mark.parametrize(("place", "goods"), [(LARGE_MARKET, "R"), (SMALL_MARKET, "")])
    def test_it_needs_the_small_market_and_a_good(self, place, goods):
        assert "play MARKET" not in position(at=place, goods=goods, hand=["MARKET"]).legal


class TestRepeatCards:
    def test_each_repeat_pays_the_new_price_and_a_second_copy_gives_a_third(self):
        game = position(at=DEALER, lira=12 + 13 + 14, hand=["DEALER", "DEALER"])
        game.play("buy ruby", "play DEALER", "buy ruby", "play DEALER", "buy ruby")
        assert (game.me.lira, game.me.rubies, game.board.dealer["price"]) == (0, 3, 15)

    def test_a_card_may_come_between_the_action_and_its_repeat(self):
        game = position(at=SULTAN, goods="RRGGYYBB", hand=["SULTAN", "GOOD"]).play("supply sultan")
        assert "play SULTAN" not in game.legal
        game.play("play GOOD", "gain red", "play SULTAN", "supply sultan", "pay red")
        assert game.me.rubies == 2

    def test_a_skipped_action_cannot_be_repeated(self):
        game = position(at=POLICE_STATION, hand=["POST"])
        assert game.play("send 5", "skip action").legal == ["end turn"]

    def test_an_encounter_makes_it_too_late(self):
        game = position(at=POST_OFFICE, hand=["POST"], smuggler=POST_OFFICE)
        game.play("collect mail", "meet smuggler", "gain red", "pay red")
        assert game.legal == ["end turn"]

    def test_the_family_member_must_still_be_there(self):
        game = position(at=POLICE_STATION, hand=["POST", "FAMILY"]).play("send 5", "collect mail")
        assert game.play("play FAMILY", "reward lira").legal == ["end turn"]
