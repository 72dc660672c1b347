from collections import Counter

import pytest
from engine_insides import face_down
from playouts import bonus_cards_of
from positions import SMALL_MOSQUE, position

from arena.engine import Game


@pytest.mark.parametrize(
    ("players", "target", "sultan", "dealer", "pile"),
    [
        (2, 6, (5, 6), (15, 9), 24),
        (3, 5, (5, 6), (14, 10), 23),
        (4, 5, (4, 7), (12, 12), 22),
        (5, 5, (4, 7), (12, 12), 21),
    ],
)
def test_the_board_by_player_count(players, target, sultan, dealer, pile):
    view = Game(players=players).new_state(1).view(0)
    assert view["ruby_target"] == target
    assert (view["sultan"]["price"], view["sultan"]["rubies"]) == sultan
    assert (view["dealer"]["price"], view["dealer"]["rubies"]) == dealer
    assert view["bonus_pile"] == {"size": pile, "discards": []}
    assert view.get("neutral_merchants") == ([14, 15, 16] if players == 2 else None)
    assert (view["post_office"], view["round"], view["to_move"]) == (0, 1, 0)
    assert view["mosque_tiles"] == {"red": 2, "green": 2, "yellow": 2, "blue": 2}


def test_what_each_player_starts_with():
    start = {
        "merchant": 7,
        "stack": 4,
        "assistants": [],
        "family": 12,
        "goods": {"red": 0, "green": 0, "yellow": 0, "blue": 0},
        "capacity": 2,
        "rubies": 0,
        "mosque_tiles": [],
        "cards": 1,
    }
    players = Game(players=5).new_state(1).view(0)["players"]
    assert players == [{**start, "lira": lira} for lira in (2, 3, 4, 5, 6)]


@pytest.mark.parametrize(
    ("players", "stack"),
    [(2, [2, 4, None]), (3, [2, 3, 4, None]), (4, [2, 3, 4, 5, None]), (5, [2, 3, 4, 5, None])],
)
def test_the_mosque_stacks_by_player_count(players, stack):
    for taken, shown in enumerate(stack):
        owners = {seat: {"mosque_tiles": ["red"]} for seat in range(1, taken)}
        own = ["red"] if taken else []
        game = position(at=SMALL_MOSQUE, players=players, mosque_tiles=own, others=owners)
        assert game.board.mosque_tiles["red"] == shown


def test_the_26_bonus_cards():
    fours = dict.fromkeys(["GOOD", "LIRA", "FAR"], 4)
    twos = dict.fromkeys(["STAY", "RECALL", "FAMILY", "MARKET", "SULTAN", "POST", "DEALER"], 2)
    assert bonus_cards_of(Game()) == fours | twos


def test_the_governor_and_the_smuggler_are_placed_by_a_roll_each():
    for seed in range(20):
        state = Game().new_state(seed, events=True)
        rolls = [sum(event["dice"]) for event in state.events(0) if event["type"] == "roll"]
        assert rolls == [state.view(0)["governor"], state.view(0)["smuggler"]]


def test_dice_and_shuffles_are_fair():
    """Chi-squared tests, against the 0.1% points for 10 and 9 degrees of freedom."""
    games = 3_600
    game = Game(layout="in-order")
    states = [game.new_state(seed) for seed in range(games)]
    sums = Counter(state.view(0)["governor"] for state in states)
    odds = {total: (6 - abs(total - 7)) / 36 for total in range(2, 13)}
    assert chi_squared(sums, odds, games) < 29.59
    tops = Counter(face_down(state, "bonus")[0] for state in states)
    odds = {card: copies / 26 for card, copies in bonus_cards_of(game).items()}
    assert chi_squared(tops, odds, games) < 27.88


def chi_squared(counts, odds, trials):
    return sum((counts[key] - odd * trials) ** 2 / (odd * trials) for key, odd in odds.items())
