from positions import FOUNTAIN, POLICE_STATION, position


def letters(**facts):
    return position("letters", **facts)


class TestComingAndGoing:
    def test_the_first_fountain_action_brings_it_to_the_supply(self):
        game = letters(at=FOUNTAIN)
        assert game.copy().play("end turn").me.companion == "aside"
        assert game.play("gather all").me.companion == "supply"
        assert game.legal == ["end turn"]

    def test_a_remote_fountain_action_counts(self):
        assert letters(at=POLICE_STATION).play("send 7", "gather all").me.companion == "supply"

    def test_it_is_set_down_before_anything_else_and_that_is_no_arrival(self):
        own = {"merchant": 11, "companion": "supply", "hand": ["LIRA"]}
        game = letters(seat=3, at=2, others={0: own, 1: {"merchant": 11, "family": 11}})
        assert game.play("end turn").legal == ["place companion", "skip"]
        assert not game.copy().play("skip").options("companion")
        game.play("place companion")
        assert (game.player(0).companion, game.turn.phase) == (11, "move")

    def test_a_fountain_action_may_take_it_back(self):
        game = letters(at=FOUNTAIN, companion=9, governor=FOUNTAIN).play("gather all")
        assert game.copy().play("skip").me.companion == 9
        assert game.play("recall companion").me.companion == "supply"
        assert "meet governor" in game.legal

    def test_if_it_takes_itself_back_the_turn_has_no_encounters(self):
        game = letters(merchant=2, assistants=[2], companion=4, others={1: {"family": FOUNTAIN}})
        game.play("companion 7", "gather all")
        assert (game.me.merchant, game.me.stack) == (2, 4)
        assert game.copy().play("skip").legal == ["catch 1"]
        assert game.play("recall companion").legal == ["end turn"]


class TestItsTurn:
    def test_it_moves_exactly_one_step_in_place_of_the_merchant(self):
        game = letters(companion=6, hand=["FAR", "STAY"])
        assert game.options("companion") == {1, 15, 7, 24}
        assert game.play("companion 1").legal == ["end turn"]

    def test_a_merchants_movement_card_makes_it_the_merchants_turn(self):
        assert not letters(companion=6, hand=["FAR"]).play("play FAR").options("companion")

    def test_it_needs_no_assistant_and_picks_none_up(self):
        game = letters(companion=1, assistants=[2, 3, 4, 5]).play("companion 4", "fill yellow")
        assert (game.me.goods, game.me.assistants) == ("YY", [2, 3, 4, 5])

    def test_it_meets_whoever_is_on_its_own_place(self):
        game = letters(companion=1, governor=4, smuggler=7, others={1: {"family": 4}})
        assert set(game.play("companion 4", "fill yellow").legal) == {"catch 1", "meet governor"}

    def test_tiles_and_cards_work_for_it(self):
        game = letters(companion=1, assistants=[2, 3], mosque_tiles=["yellow", "green"], lira=4)
        game.play("companion 4", "use yellow tile", "return 2", "fill yellow", "buy red")
        assert (game.me.stack, game.me.goods) == (3, "RYY")

    def test_recall_lasts_until_it_pays(self):
        rival = {1: {"merchant": 4}}
        game = letters(companion=1, assistants=[2], hand=["RECALL"], lira=2, others=rival)
        assert "play RECALL" in game.play("companion 4").legal
        assert "play RECALL" not in game.play("pay fee").legal


class TestFees:
    def test_a_merchant_pays_for_another_players_companion(self):
        game = letters(lira=2, others={1: {"companion": 4}})
        assert game.play("move 4", "leave assistant", "pay fee").each("lira") == [0, 2, 0, 0]

    def test_ones_own_figures_are_free(self):
        assert letters(companion=4).play("move 4", "leave assistant").turn.phase == "act"
        assert letters(merchant=4, companion=1).play("companion 4").turn.phase == "act"

    def test_if_it_cannot_pay_the_turn_ends(self):
        game = letters(companion=1, lira=1, others={1: {"merchant": 4}})
        assert game.play("companion 4").legal == ["end turn"]

    def test_it_pays_nothing_at_the_fountain(self):
        assert letters(merchant=2, companion=4).play("companion 7").turn.phase == "act"

    def test_it_pays_a_neutral_merchant_who_moves_on(self):
        game = letters(players=2, companion=5, lira=2, dice=[(1, 2)]).play(
            "companion 16", "pay fee"
        )
        assert (game.me.lira, game.board.neutral_merchants) == (0, [3, 14, 15])
