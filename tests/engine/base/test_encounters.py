from positions import FOUNTAIN, POLICE_STATION, WAINWRIGHT, position

HERE = 2


class TestCatching:
    def test_every_family_member_must_be_caught_and_its_owner_gets_nothing(self):
        game = position(at=HERE, others={1: {"family": HERE}, 3: {"family": HERE}}, deck=["FAR"])
        assert set(game.play("fill red").legal) == {"catch 1", "catch 3"}
        assert game.play("catch 3", "reward card").legal == ["catch 1"]
        game.play("catch 1", "reward lira")
        assert (game.each("lira"), game.me.hand) == ([3, 0, 0, 0], ["FAR"])
        assert game.each("family") == [12] * 4

    def test_skipping_the_action_is_no_way_round_it(self):
        assert position(at=WAINWRIGHT, others={1: {"family": WAINWRIGHT}}).legal == ["catch 1"]

    def test_it_works_on_the_fountain(self):
        assert "catch 1" in position(at=FOUNTAIN, others={1: {"family": FOUNTAIN}}).legal

    def test_nobody_is_caught_at_the_police_station(self):
        assert not position(at=POLICE_STATION).options("catch")

    def test_ones_own_is_never_caught(self):
        assert not position(at=HERE, family=HERE).options("catch")

    def test_with_no_card_to_draw_the_reward_is_lira(self):
        game = position(at=HERE, others={1: {"family": HERE}}, hoarded="bonus")
        assert game.play("catch 1").legal == ["reward lira"]


class TestGovernor:
    def meet(self, **facts):
        game = position(at=HERE, governor=HERE, deck=["LIRA"], dice=[(5, 6)], **facts)
        return game.play("meet governor")

    def test_he_gives_a_card_for_2_lira_and_moves_on(self):
        game = self.meet(lira=3).play("pay lira")
        assert (game.me.hand, game.me.lira, game.board.governor) == (["LIRA"], 1, 11)

    def test_he_takes_any_card_and_the_new_one_cannot_be_played_to_pay_him(self):
        game = self.meet(lira=1, hand=["FAR"])
        assert set(game.legal) == {"discard FAR", "discard LIRA"}
        game.play("discard LIRA")
        assert (game.me.lira, game.board.bonus_pile["discards"]) == (1, ["LIRA"])

    def test_unused_he_stays(self):
        assert position(at=HERE, governor=HERE).play("end turn").board.governor == HERE

    def test_he_needs_a_card_to_give(self):
        assert "meet governor" not in position(at=HERE, governor=HERE, hoarded="bonus").legal
        assert "meet governor" in position(at=HERE, governor=HERE, discarded="bonus").legal


class TestSmuggler:
    def meet(self, roll=(5, 6), **facts):
        return position(at=HERE, smuggler=HERE, dice=[roll], **facts).play("meet smuggler")

    def test_he_gives_any_good_for_2_lira_and_moves_on(self):
        game = self.meet(lira=2)
        assert game.options("gain") == {"red", "green", "yellow", "blue"}
        game.play("gain blue", "pay lira")
        assert (game.me.goods, game.me.lira, game.board.smuggler) == ("B", 0, 11)

    def test_he_takes_any_good_the_new_one_too(self):
        assert set(self.meet(goods="R").play("gain blue").legal) == {"pay red", "pay blue"}

    def test_the_gain_is_capped_before_the_payment(self):
        assert self.meet(goods="RR").play("gain red", "pay red").me.goods == "R"

    def test_he_trades_once_in_a_turn_even_if_he_lands_there_again(self):
        game = self.meet(roll=(1, 1), lira=9).play("gain red", "pay lira")
        assert (game.board.smuggler, game.legal) == (HERE, ["end turn"])
