import pytest
from positions import FABRIC_WAREHOUSE, GREAT_MOSQUE, SMALL_MOSQUE, position

TILES = [
    (SMALL_MOSQUE, "red", "R", "green"),
    (SMALL_MOSQUE, "green", "G", "red"),
    (GREAT_MOSQUE, "yellow", "Y", "blue"),
    (GREAT_MOSQUE, "blue", "B", "yellow"),
]


@pytest.mark.parametrize(("mosque", "colour", "good", "partner"), TILES)
class TestTakingATile:
    def test_hold_what_it_shows_and_pay_one(self, mosque, colour, good, partner):
        assert position(at=mosque, goods=good).legal == ["end turn"]
        game = position(at=mosque, goods=good * 2).play(f"take {colour} tile")
        assert (game.me.goods, game.me.mosque_tiles, game.me.rubies) == (good, [colour], 0)
        assert (game.board.mosque_tiles[colour], game.board.mosque_tiles[partner]) == (3, 2)

    def test_one_of_each_colour_and_the_pair_earns_a_ruby(self, mosque, colour, good, partner):
        game = position(at=mosque, mosque_tiles=[partner], capacity=3, goods="RGYB" * 3)
        assert game.options("take") == {f"{colour} tile"}
        assert game.play(f"take {colour} tile").me.rubies == 1


def test_one_tile_per_action():
    assert position(at=SMALL_MOSQUE, goods="RRGG").play("take red tile").legal == ["end turn"]


def test_tiles_of_different_mosques_are_no_pair():
    game = position(at=SMALL_MOSQUE, goods="RR", mosque_tiles=["yellow"])
    assert game.play("take red tile").me.rubies == 0


def test_the_fifth_player_finds_the_stack_empty():
    owners = {seat: {"mosque_tiles": ["red"]} for seat in range(1, 5)}
    game = position(at=SMALL_MOSQUE, players=5, capacity=5, goods="RRRRR", others=owners)
    assert game.legal == ["end turn"]


def test_the_blue_tile_adds_the_fifth_assistant_at_once():
    game = position(at=GREAT_MOSQUE, goods="BB").play("take blue tile")
    assert (game.me.stack, game.me.assistants) == (4, [15])


class TestGreenTile:
    def test_it_buys_one_good_of_any_colour_even_after_a_full_warehouse(self):
        game = position(at=FABRIC_WAREHOUSE, mosque_tiles=["green"], lira=4, goods="RR")
        assert game.play("fill red").options("buy") == {"red", "green", "yellow", "blue"}
        game.play("buy blue")
        assert (game.me.goods, game.me.lira, game.legal) == ("RRB", 2, ["end turn"])

    def test_it_is_optional_and_part_of_the_action(self):
        game = position(at=FABRIC_WAREHOUSE, mosque_tiles=["green"], lira=2)
        assert set(game.legal) == {"fill red", "end turn"}
        assert game.play("fill red", "skip").me.lira == 2

    def test_it_needs_2_lira(self):
        game = position(at=FABRIC_WAREHOUSE, mosque_tiles=["green"], lira=1)
        assert game.play("fill red").legal == ["end turn"]


class TestYellowTile:
    def test_it_may_take_the_assistant_just_left_and_the_action_stands(self):
        game = position(mosque_tiles=["yellow"], lira=2).play("move 2", "leave assistant")
        game.play("use yellow tile", "return 2", "fill red")
        assert (game.me.stack, game.me.lira, game.me.goods) == (4, 0, "RR")

    def test_it_works_in_the_turn_it_is_taken(self):
        game = position(at=GREAT_MOSQUE, goods="YY", lira=2)
        assert game.play("take yellow tile", "use yellow tile", "return 15").me.stack == 4

    def test_it_works_once_in_each_turn(self):
        game = position(mosque_tiles=["yellow"], lira=9, assistants=[1, 3])
        assert "use yellow tile" not in game.play("use yellow tile", "return 1").legal
        assert "use yellow tile" in game.idle(4).legal

    @pytest.mark.parametrize(("lira", "assistants"), [(1, [1]), (2, [])])
    def test_it_needs_2_lira_and_an_assistant_on_the_board(self, lira, assistants):
        game = position(mosque_tiles=["yellow"], lira=lira, assistants=assistants)
        assert "use yellow tile" not in game.legal
