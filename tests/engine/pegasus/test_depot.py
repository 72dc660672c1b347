import pytest
from positions import DEPOT, position

from arena.engine import Game


def rolled(roll, *expansions, **facts):
    return position("pegasus", *expansions, at=DEPOT, dice=[roll], **facts).play("roll at depot")


def test_it_replaces_the_post_office_and_starts_with_4_5_and_6_covered():
    game = Game(expansions=["pegasus"])
    view = game.new_state(1).view(0)
    assert (game.place_name(5), view["depot"], view["ruby_target"]) == (
        "Pegasus Depot",
        [4, 5, 6],
        5,
    )
    assert "post_office" not in view


@pytest.mark.parametrize(
    ("roll", "covers"),
    [
        ((4, 5), {"4 5 6"}),
        ((5, 5), {"4 5 6"}),
        ((1, 4), {"1 4 5", "1 4 6"}),
        ((1, 2), {"1 2 4", "1 2 5", "1 2 6"}),
        ((2, 2), {"2 4 5", "2 4 6", "2 5 6"}),
    ],
)
def test_indicators_move_only_to_cover_the_roll(roll, covers):
    assert rolled(roll).options("cover") == covers


@pytest.mark.parametrize(
    ("covered", "lira", "goods"),
    [([1, 2, 6], 0, "RGY"), ([2, 3, 6], 2, "RG"), ([1, 4, 6], 3, "RY"), ([3, 5, 6], 5, "G")],
)
def test_the_open_faces_pay_and_the_indicators_stay(covered, lira, goods):
    game = rolled((6, 6), depot=covered)
    game.play(*game.legal, "end turn")
    assert (game.me.lira, game.me.goods, game.board.depot) == (lira, goods, covered)


@pytest.mark.parametrize(
    ("expansions", "choices"),
    [
        ([], {"blue"}),
        (["mocha"], {"blue", "coffee"}),
        (["letters"], {"blue", "letter"}),
        (["mocha", "letters"], {"blue", "coffee", "letter"}),
    ],
)
def test_face_6_offers_what_is_in_the_game(expansions, choices):
    assert rolled((1, 1), *expansions).play("cover 1 4 5").options("gain") == choices


def test_face_6_gives_one_letter():
    game = rolled((1, 1), "letters", letter_deck=[3]).play("cover 1 4 5", "gain letter")
    assert game.me.letters == [3]


def test_the_letter_may_be_chosen_with_none_to_draw():
    game = rolled((1, 1), "letters", hoarded="letter").play("cover 1 4 5", "gain letter")
    assert (game.me.letters, game.legal) == ([], ["end turn"])


def test_post_rolls_again_from_the_new_position():
    game = rolled((1, 2), hand=["POST"]).play("cover 1 2 6", "play POST")
    assert game.roll((1, 3)).play("roll at depot").options("cover") == {"1 2 3", "1 3 6"}


def test_nothing_changes_the_roll():
    assert rolled((4, 5), "mocha", mosque_tiles=["red"], hand=["SIX"]).legal == ["cover 4 5 6"]
