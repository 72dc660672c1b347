import pytest
from positions import KIOSK, position


def opened(tile, **facts):
    """Seat 0 has drawn the Letter for 3, and has the first pick."""
    tiles = [tile, "lira_2", "lira_4", "red", "blue"]
    game = position("letters", at=KIOSK, kiosk_deck=tiles, **{"letter_deck": [3, 4], **facts})
    return game.play("open kiosk")


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_everyone_picks_in_turn_and_the_visitor_gets_the_last_tile(players):
    game = position("letters", players=players, seat=1, at=KIOSK).play("open kiosk")
    pickers = []
    while game.board.kiosk_offer:
        pickers.append(game.state.to_move)
        game.play(f"waste {game.board.kiosk_offer[0]}")
    assert pickers == [1, *range(2, players), 0, 1]
    assert (game.state.to_move, game.turn.phase) == (1, "meet")
    assert len(game.board.kiosk_pile["discards"]) == players + 1


def test_picking_is_compulsory_and_no_card_or_tile_is_used_meanwhile():
    game = opened("green", hand=["LIRA"], mosque_tiles=["yellow"], lira=2)
    assert {name.split()[0] for name in game.legal} == {"pick", "waste"}
    assert game.play("waste green").me.goods == ""


def test_the_discards_are_reshuffled_when_the_pile_runs_out():
    game = position("letters", at=KIOSK, kiosk_deck=["red"], discarded="kiosk").play("open kiosk")
    assert (len(game.board.kiosk_offer), game.board.kiosk_pile) == (5, {"size": 19, "discards": []})


def test_another_player_makes_the_choices_of_their_own_tile():
    game = opened("assistant", others={1: {"assistants": [1, 2]}})
    game.play("waste red", "pick assistant")
    assert (game.state.to_move, game.turn.seat, game.options("return")) == (1, 0, {1, 2})
    assert (game.play("return 2").player(1).stack, game.state.to_move) == (3, 2)


@pytest.mark.parametrize(
    ("tile", "facts", "choices", "gains"),
    [
        ("red", {}, [], {"goods": "R"}),
        ("green", {}, [], {"goods": "G"}),
        ("yellow", {}, [], {"goods": "Y"}),
        ("blue", {}, [], {"goods": "B"}),
        ("lira_2", {}, [], {"lira": 2}),
        ("lira_4", {}, [], {"lira": 4}),
        ("card", {"deck": ["FAR"]}, [], {"hand": ["FAR"], "cards": 1}),
        ("letter", {}, [], {"letters": [3, 4]}),
        ("deliver", {}, ["deliver 3"], {"letters": [], "delivered": [3]}),
        ("assistant", {}, ["return 22"], {"stack": 4, "assistants": []}),
        ("sell", {"goods": "RB"}, ["pay blue"], {"goods": "R", "lira": 5}),
        ("buy", {"lira": 2}, ["gain green and blue"], {"goods": "GB", "lira": 0}),
    ],
)
def test_each_tile(tile, facts, choices, gains):
    game = opened(tile, **facts)
    before = vars(game.me)
    assert vars(game.play(f"pick {tile}", *choices).me) == before | gains
    assert game.state.to_move == 1


def test_the_bought_goods_are_of_two_colours():
    pairs = opened("buy", lira=2).play("pick buy").options("gain")
    assert len({frozenset(pair.split(" and ")) for pair in pairs}) == len(pairs) == 6
    assert all(len(set(pair.split(" and "))) == 2 for pair in pairs)


@pytest.mark.parametrize(
    ("tile", "facts"),
    [
        ("card", {"hoarded": "bonus"}),
        ("letter", {"letter_deck": [3], "hoarded": "letter"}),
        ("deliver", {"letter_deck": [22]}),
        ("assistant", {"assistants": []}),
        ("sell", {}),
        ("buy", {"lira": 1}),
    ],
)
def test_a_tile_that_cannot_be_used_can_still_be_picked(tile, facts):
    legal = opened(tile, **facts).legal
    assert (f"pick {tile}" in legal, f"waste {tile}" in legal) == (False, True)
