"""arena.engine.reading, against the views and the rules."""

import re
from itertools import product

import pytest
from manual import section
from playouts import walk, weighted
from positions import CARAVANSARY, TEA_HOUSE, position

from arena.engine import Game
from arena.engine.reading import BoardReader, PlayerReader, cut_piles, set_next_roll, skip_turn

COLOURS = ["red", "green", "yellow", "blue"]
GAMES = [Game(2, max_rounds=40), Game(4, ["mocha", "letters", "kebab"], max_rounds=25)]


@pytest.mark.parametrize("game", GAMES, ids=["base", "bazaar"])
def test_a_player_reader_follows_its_state(game):
    start = game.new_state(3)
    me = PlayerReader(start, 1)
    for state in walk(start, weighted(3)):
        view = state.view(1)
        seen = view["players"][1]
        for name in ("merchant", "family", "stack", "lira", "capacity", "rubies", "coffee"):
            assert getattr(me, name) == seen.get(name, 0)
        assert [me.goods(colour) for colour in range(4)] == [seen["goods"][c] for c in COLOURS]
        assert [COLOURS[c] for c in range(4) if me.has_mosque_tile(c)] == seen["mosque_tiles"]
        assert [place for place in range(1, 26) if me.has_assistant(place)] == seen["assistants"]
        assert me.cards == view["hand"]
        assert list(me.guild_cards) == view.get("mocha", {}).get("guild_hand", [])
        assert list(me.letters) == seen.get("letters", [])
        assert list(me.delivered) == seen.get("delivered", [])
        companion = seen.get("companion", "aside")
        assert me.companion == (0 if companion in ("aside", "supply") else companion)
        assert me.has_companion == (companion != "aside")
        assert me.has_movement_tile == ("movement" in seen.get("tavern_tiles", []))
        assert me.has_encounter_tile == ("encounter" in seen.get("tavern_tiles", []))


@pytest.mark.parametrize("game", GAMES, ids=["base", "bazaar"])
def test_a_board_reader_follows_its_state(game):
    start = game.new_state(4)
    board = BoardReader(start)
    for state in walk(start, weighted(4)):
        view = state.view(0)
        turn = view["turn"]
        assert (board.players, board.ruby_target) == (game.players, view["ruby_target"])
        assert (board.active, board.phase) == (turn["seat"], turn["phase"])
        assert (board.site, board.call) == (turn.get("site", 0), turn.get("call", 0))
        assert board.is_remote == ("actor" in turn)
        for place, market in ((10, "large_market"), (11, "small_market")):
            assert wanted(board, place) == [view[market][0].count(initial) for initial in "RGYB"]


def wanted(board, place):
    return [board.wanted(place, colour) for colour in range(4)]


def test_what_the_places_ask_for():
    game = position("mocha", sultan=7, dealer=24, others={1: {"mosque_tiles": ["green"]}})
    board = BoardReader(game.state)
    assert [board.ruby_price(place) for place in (13, 16, 20, 9)] == [7, 0, 6, 0]
    assert wanted(board, 13) == [2, 1, 1, 2]
    assert wanted(board, 14) == [2, 3, 0, 0]
    assert wanted(board, 15) == [0, 0, 2, 2]
    assert wanted(board, 19) == [0, 0, 3, 0]
    assert wanted(BoardReader(position().state), 19) == [0, 0, 0, 0]


def test_distances_on_short_paths():
    board = BoardReader(position().state)
    assert [board.distance(15, place) for place in (15, 5, 12, 16)] == [0, 1, 2, 6]
    assert [board.has_place(place) for place in (16, 17)] == [True, False]


@pytest.mark.parametrize("roll", list(product(range(1, 7), repeat=2)), ids=str)
def test_the_next_roll_can_be_set(roll):
    game = position(at=TEA_HOUSE)
    set_next_roll(game.state, *roll)
    assert game.play("call 7").turn.dice == list(roll)


def test_a_cut_brings_up_other_cards_and_leaves_copies_alone():
    game = position(at=CARAVANSARY, deck=["LIRA", "FAR", "STAY"]).play("take cards")
    uncut = game.copy()
    cut_piles(game.state, 2)
    assert game.play("from deck").me.hand == ["STAY"]
    assert uncut.play("from deck").me.hand == ["LIRA"]


def test_a_turn_can_be_skipped_at_any_point():
    for state in walk(GAMES[1].new_state(5), weighted(5)):
        if not state.is_over:
            skipped = state.copy()
            skip_turn(skipped)
            skipped.check_invariants()
            assert skipped.is_over or skipped.to_move == (BoardReader(state).active + 1) % 4
    with pytest.raises(ValueError, match="over"):
        skip_turn(state)


@pytest.mark.parametrize(
    ("misuse", "message"),
    [
        (lambda state: PlayerReader(state, -1), "no seat -1"),
        (lambda state: PlayerReader(state, 0).goods(4), "no colour 4"),
        (lambda state: PlayerReader(state, 0).has_assistant(64), "no Place 64"),
        (lambda state: BoardReader(state).distance(1, 17), "not both on this board"),
        (lambda state: set_next_roll(state, 0, 7), "a die shows 1 to 6"),
    ],
)
def test_a_bad_argument_is_named(misuse, message):
    with pytest.raises(ValueError, match=message):
        misuse(position().state)


@pytest.mark.parametrize("reader", [PlayerReader, BoardReader])
def test_the_manual_lists_all_that_a_reader_has(reader):
    text = section("writing-bots.md", "Searching in Python")
    bullets = text.partition(f"`{reader.__name__}(")[2].split("\n\n")[1]
    listed = set(re.findall(r"`(\w+)[`(]", bullets))
    assert listed == {name for name in dir(reader) if not name.startswith("_")}
