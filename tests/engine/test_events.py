import pytest
from playouts import played_out
from positions import EMBASSY, LARGE_MARKET, TAVERN, position

from arena.engine import Game


def test_a_turn_as_its_player_and_as_a_watcher_see_it():
    game = position(at=2, governor=2, lira=2, deck=["FAR"], dice=[(3, 4)])
    game.play("meet governor", "pay lira", "end turn")
    events = [
        {"type": "action", "seat": 0, "action": "meet governor"},
        {"type": "draw", "seat": 0, "pile": "bonus", "card": "FAR"},
        {"type": "action", "seat": 0, "action": "pay lira"},
        {"type": "roll", "dice": [3, 4]},
        {"type": "action", "seat": 0, "action": "end turn"},
        {"type": "turn", "seat": 1, "round": 1},
    ]
    assert game.state.events(0) == game.state.events(None) == events
    del events[1]["card"]
    assert game.state.events(1) == events
    assert (game.state.events(1, start=1), game.state.event_count) == (events[1:], 6)


def test_letters_are_drawn_and_delivered_in_the_open():
    game = position("letters", at=EMBASSY, letter_deck=[12, 4]).play("take letters")
    assert game.state.events(1)[1:] == [
        {"type": "draw", "seat": 0, "pile": "letter", "card": 12},
        {"type": "draw", "seat": 0, "pile": "letter", "card": 4},
        {"type": "deliver", "seat": 0, "place": 12},
    ]


def test_a_sale_shows_the_next_demand():
    game = position(
        at=LARGE_MARKET, goods="B", large_market=["RGYBB", "RRGBB", "RYBBB", "RGBBB", "RRYBB"]
    )
    assert game.play("sell B").events("demand") == [
        {"type": "demand", "place": 10, "demand": "RRGBB"}
    ]


@pytest.mark.parametrize(
    ("source", "facts", "actions"),
    [
        ("wainwright", {"at": 1, "capacity": 4}, ["buy extension"]),
        ("mosque", {"at": 14, "mosque_tiles": ["green"]}, ["take red tile"]),
        ("sultan", {"at": 13}, ["supply sultan"]),
        ("dealer", {"at": 16}, ["buy ruby"]),
        ("coffee house", {"at": 20}, ["supply coffee"]),
        ("tavern", {"at": TAVERN}, ["tavern ruby", "baksheesh ruby from dealer"]),
        ("guild", {"guild_hand": [16]}, ["guild 16"]),
        (
            "secret society",
            {"at": 24, "delivered": [1, 1, 2]},
            [
                "pay seals 2+2+2",
                *["spend delivered 1"] * 2,
                "spend delivered 2",
                "society ruby from dealer",
            ],
        ),
    ],
)
def test_a_ruby_names_its_source(source, facts, actions):
    rich = {"lira": 20, "coffee": 9, "capacity": 3, "goods": "RRGYYYB"}
    game = position("mocha", "letters", **rich | facts).play(*actions)
    assert game.events("ruby") == [{"type": "ruby", "seat": 0, "source": source}]


def test_leftover_cards_are_cashed_in_the_open():
    game = position(seat=3, at=2, rubies=5, hand=["LIRA"]).play("end turn")
    assert game.state.events(0)[-1] == {"type": "cash", "seat": 3, "card": "LIRA"}


def test_a_negative_start_shows_no_hidden_card():
    state = Game().new_state(1, events=True)
    for start in (-3, -999):
        assert state.events(0, start) == state.events(0)[start:]


def test_editing_an_event_changes_nothing():
    state = played_out(Game(max_rounds=5), seed=1)
    digest = state.digest()
    for event in state.events(None):
        event.get("dice", []).clear()
        event.clear()
    assert state.digest() == digest


def test_a_state_without_a_log_says_how_to_get_one():
    for state in (Game().new_state(1), Game().new_state(1, events=True).copy()):
        with pytest.raises(ValueError, match="events=True"):
            state.events(0)


def test_the_digest_covers_the_settings_the_deal_and_the_actions():
    def digest(seed=1, move=2, max_rounds=100):
        game = Game(layout="short-paths", max_rounds=max_rounds)
        state = game.new_state(seed, events=True)
        state.apply(game.action_from_name(f"move {move}"))
        return state.digest()

    assert digest() == digest()
    assert len({digest(), digest(seed=2), digest(move=3), digest(max_rounds=99)}) == 4
