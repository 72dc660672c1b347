import pytest
from positions import DEALER, FABRIC_WAREHOUSE, position


def test_a_move_is_one_or_two_steps_and_does_not_wrap_around():
    assert position(merchant=15).options("move") == {5, 2, 4, 12, 8}


def test_the_move_is_compulsory():
    assert all(action.startswith("move ") for action in position().legal)


def test_an_assistant_that_lies_there_is_picked_up_and_no_second_one_is_left():
    game = position(assistants=[2]).play("move 2")
    assert set(game.legal) == {"pick up assistant", "end turn"}
    game.play("pick up assistant")
    assert (game.me.stack, game.me.assistants, game.turn.phase) == (4, [], "act")


def test_other_players_assistants_have_no_effect():
    game = position(others={1: {"assistants": [2]}}).play("move 2", "leave assistant")
    assert (game.turn.phase, game.player(1).assistants) == ("act", [2])


@pytest.mark.parametrize("assistants", [[], [2]])
def test_refusing_the_assistant_step_ends_the_turn_with_no_encounter(assistants):
    game = position(assistants=assistants, others={1: {"family": 2}}).play("move 2", "end turn")
    assert (game.me.assistants, game.player(1).family, game.state.to_move) == (assistants, 2, 1)


def test_the_fountain_takes_no_assistant_and_no_fee():
    game = position(merchant=2, assistants=[1, 2, 3, 4], governor=7).play("move 7")
    assert {"gather all", "meet governor"} <= set(game.legal)
    assert (game.turn.phase, game.me.assistants) == ("act", [1, 2, 3, 4])


@pytest.mark.parametrize("place", [2, 12])
def test_a_fee_of_2_goes_to_each_merchant_even_if_the_action_is_skipped(place):
    game = position(lira=5, others={1: {"merchant": place}, 3: {"merchant": place}})
    game.play(f"move {place}", "leave assistant", "pay fee", "end turn")
    assert game.each("lira") == [1, 2, 0, 2]


def test_refusing_the_fee_ends_the_turn_and_the_assistant_stays():
    game = position(lira=9, others={1: {"merchant": 2, "family": 2}})
    assert set(game.play("move 2", "leave assistant").legal) == {"pay fee", "end turn"}
    game.play("end turn")
    assert (game.me.lira, game.me.assistants, game.player(1).family) == (9, [2], 2)


def test_only_merchants_charge_a_fee():
    game = position(governor=2, smuggler=2, others={1: {"family": 2, "assistants": [2]}})
    assert game.play("move 2", "leave assistant").turn.phase == "act"


def test_the_action_is_taken_once():
    assert position(at=FABRIC_WAREHOUSE).play("fill red").legal == ["end turn"]


def test_meeting_someone_skips_the_action():
    game = position(at=FABRIC_WAREHOUSE, others={1: {"family": 2}})
    assert game.play("catch 1", "reward lira").legal == ["end turn"]


def test_seats_play_in_order_and_a_round_is_one_turn_each():
    game = position(players=3)
    turns = [(game.idle().board.round, game.state.to_move) for _ in range(4)]
    assert turns == [(1, 1), (1, 2), (2, 0), (2, 1)]


class TestNeutralMerchants:
    def arrive(self, neutrals, dice=(), lira=4):
        game = position(players=2, neutral_merchants=neutrals, lira=lira, dice=dice)
        return game.play("move 2", "leave assistant")

    def test_each_is_paid_and_moves_by_its_own_roll(self):
        game = self.arrive([2, 2, DEALER], dice=[(1, 2), (6, 6)]).play("pay fee")
        assert (game.each("lira"), game.board.neutral_merchants) == ([0, 0], [3, 12, 16])

    def test_unpaid_they_stay(self):
        game = self.arrive([2, 2, DEALER], lira=3)
        assert game.legal == ["end turn"]
        assert game.play("end turn").board.neutral_merchants == [2, 2, 16]

    def test_one_that_lands_on_the_same_place_charges_no_more(self):
        game = self.arrive([2, 15, 16], dice=[(1, 1)]).play("pay fee", "fill red")
        assert (game.me.lira, game.board.neutral_merchants) == (2, [2, 15, 16])

    def test_one_on_the_fountain_is_not_paid_and_stays(self):
        game = position(players=2, merchant=2, neutral_merchants=[7, 15, 16], lira=4)
        game.play("move 7", "gather all", "end turn")
        assert (game.me.lira, game.board.neutral_merchants) == (4, [7, 15, 16])

    def test_the_opponent_gets_only_their_own_fee(self):
        rival = {1: {"merchant": 2}}
        game = position(players=2, neutral_merchants=[2, 15, 16], lira=4, others=rival)
        assert game.play("move 2", "leave assistant", "pay fee").each("lira") == [0, 2]
