import pytest
from positions import DEALER, SECRET_SOCIETY, SULTAN, position

ONES, TWOS = [1, 3, 4, 5, 6, 8], [9, 10, 11, 13, 14, 15]


def spend(game, way):
    for seals in way.split("+"):
        verb = "spend delivered" if seals == "2" else "spend letter"
        game.play(f"{verb} {min(game.options(verb))}")
    return game


def buy(game, track="dealer", way="2+2+2"):
    return spend(game.play(f"pay seals {way}"), way).play(f"society ruby from {track}")


class TestDoubleMove:
    @pytest.mark.parametrize(
        ("ones", "twos", "ways"),
        [(3, 0, {"1+1+1"}), (1, 1, {"2+1"}), (0, 2, {"2+2"}), (4, 3, {"1+1+1", "2+1", "2+2"})],
    )
    def test_it_takes_3_seals_and_no_letter_to_spare(self, ones, twos, ways):
        game = position("letters", at=2, letters=ONES[:ones], delivered=TWOS[:twos])
        assert game.play("end turn").options("double move") == ways
        for way in ways:
            after = spend(game.copy().play(f"double move {way}"), way)
            assert len(after.board.letter_pile["discards"]) == len(way.split("+"))
            assert (after.state.to_move, after.turn.phase) == (0, "move")
        assert game.play("no double move").state.to_move == 1

    def test_two_seals_are_not_enough(self):
        assert position("letters", at=2, delivered=[1]).play("end turn").state.to_move == 1

    def test_it_may_follow_a_turn_that_ended_early_and_is_once_in_a_round(self):
        game = position("letters", delivered=TWOS).idle()
        spend(game.play("double move 2+2"), "2+2").idle()
        assert game.state.to_move == 1
        assert "double move 2+2" in game.idle(4).legal

    def test_the_extra_turn_is_a_whole_fresh_one(self):
        game = position(
            "letters", at=7, assistants=[1, 3], mosque_tiles=["yellow"], lira=4, delivered=TWOS
        )
        game.play("gather some", "done", "use yellow tile", "return 1", "end turn")
        spend(game.play("double move 2+2"), "2+2").play("place companion")
        assert {"use yellow tile", "companion 4", "move 4"} <= set(game.legal)

    def test_a_ruby_in_the_extra_turn_can_end_the_game(self):
        game = position("letters", seat=3, at=5, rubies=5, lira=12, delivered=TWOS).play("end turn")
        spend(game.play("double move 2+2"), "2+2").play("move 16", "leave assistant", "buy ruby")
        assert game.play("end turn").state.is_over


class TestSecretSociety:
    @pytest.mark.parametrize("way", ["2+2+2", "2+2+1+1", "2+1+1+1+1", "1+1+1+1+1+1"])
    def test_it_takes_6_seals_and_no_letter_to_spare(self, way):
        held = {"letters": ONES[: way.count("1")], "delivered": TWOS[: way.count("2")]}
        game = position("letters", at=SECRET_SOCIETY, **held)
        assert game.options("pay seals") == {way}
        me = buy(game, way=way).me
        assert (me.letters, me.delivered, me.rubies) == ([], [], 1)
        assert game.board.dealer["price"] == 13

    def test_five_seals_are_not_enough(self):
        game = position("letters", at=SECRET_SOCIETY, letters=[1], delivered=[2, 3])
        assert game.legal == ["end turn"]

    def test_one_ruby_from_the_sultan_or_the_dealer(self):
        game = position("letters", at=SECRET_SOCIETY, delivered=TWOS).play("pay seals 2+2+2")
        assert spend(game, "2+2+2").options("society ruby from") == {"sultan", "dealer"}
        assert game.play("society ruby from sultan").legal == ["end turn"]

    @pytest.mark.parametrize(("earlier", "lira"), [(0, 3), (1, 2), (2, 1), (3, 0)])
    def test_the_first_three_players_get_lira(self, earlier, lira):
        others = {seat + 1: {"society_paid": True} for seat in range(earlier)}
        game = position("letters", at=SECRET_SOCIETY, delivered=TWOS, others=others)
        assert buy(game).me.lira == lira

    def test_society_twice_buys_again_and_leaves_the_next_sum(self):
        game = position("letters", at=SECRET_SOCIETY, delivered=TWOS, hand=["SOCIETY_TWICE"])
        buy(buy(game).play("play SOCIETY_TWICE"))
        assert (game.me.rubies, game.me.lira, game.board.society_lira) == (2, 3, 2)


class TestSpareRubies:
    def test_the_dealer_goes_on_selling_at_23(self):
        game = position("letters", at=DEALER, dealer=23, lira=46, hand=["DEALER"])
        game.play("buy ruby", "play DEALER", "buy ruby")
        assert (game.me.lira, game.me.rubies, game.board.spare_rubies_taken) == (0, 2, 1)

    def test_the_sultan_goes_on_selling_at_10(self):
        game = position("letters", at=SULTAN, sultan=11, capacity=3, goods="RRRGGGYYBB")
        game.play("supply sultan", "pay red", "pay green")
        assert (game.me.goods, game.me.rubies) == ("", 1)

    def test_the_society_takes_one_from_an_empty_track(self):
        game = buy(position("letters", at=SECRET_SOCIETY, dealer=24, delivered=TWOS))
        assert (game.me.rubies, game.board.dealer) == (1, {"price": 23, "rubies": 0})
