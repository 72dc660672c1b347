"""Two states that differ only in what a seat cannot see look the same to that seat."""

import json
from random import Random

import engine_insides as insides
import pytest
from positions import AUCTION_HOUSE, GUILD_HALL, KIOSK, TEA_HOUSE, position

from arena.engine import Game
from benchmarks.shared.variants import VARIANTS, variant_name

STEPS = 40
PILES = ("bonus", "guild", "letter", "kiosk")


def seen(state, seat, start=0):
    """All that the seat is sent, as bytes."""
    legal = state.legal_actions() if state.to_move == seat else None
    return json.dumps([state.view(seat), state.events(seat, start), legal]).encode()


def all_secrets(game, state):
    views = [state.view(seat) for seat in range(game.players)]
    hands = [(view["hand"], view.get("mocha", {}).get("guild_hand")) for view in views]
    return hands, [insides.face_down(state, pile) for pile in PILES]


def shows_a_secret(state, seat, start):
    """Whether the rules have just shown this seat a card or a tile."""
    return state.is_over or any(
        "card" in event or "demand" in event for event in state.events(seat, start)
    )


def play_alike(state, twin, seat, rng):
    """Take the same actions in both, for as long as the seat has no right to tell them apart."""
    for _ in range(STEPS):
        shared = [action for action in state.legal_actions() if action in twin.legal_actions()]
        if not shared:  # a discard, which must show a card
            return
        action, start = rng.choice(shared), state.event_count
        state.apply(action)
        twin.apply(action)
        if shows_a_secret(state, seat, start):
            return
        assert seen(state, seat, start) == seen(twin, seat, start)


@pytest.mark.parametrize("variant", VARIANTS, ids=variant_name)
@pytest.mark.slow
def test_views_events_and_samples_are_equal_at_every_kind_of_decision(decisions, variant):
    rng, differed = Random(0), 0
    for (game, found), *_ in decisions[variant].values():
        seat = rng.randrange(game.players)
        state, twin = found.copy(), insides.with_other_secrets(found, seat, rng)
        twin.check_invariants()
        differed += all_secrets(game, state) != all_secrets(game, twin)
        insides.keep_events(state)
        insides.keep_events(twin)
        assert seen(state, seat) == seen(twin, seat)
        samples = [game.sample_state(each.view(seat), seed=5) for each in (state, twin)]
        assert all_secrets(game, samples[0]) == all_secrets(game, samples[1])
        play_alike(state, twin, seat, rng)
    assert differed > len(decisions[variant]) / 2


ONE = {"deck": ["FAR", "LIRA"], "guild_deck": [1, 2], "letter_deck": [3], "kiosk_deck": ["red"]}
OTHER = {"deck": ["SIX", "STAY"], "guild_deck": [5, 6], "letter_deck": [4], "kiosk_deck": ["buy"]}
HANDS = [
    {"hand": ["SIX", "NO_FEES", "LIRA"], "guild_hand": [17, 18]},
    {"hand": ["POST", "POST", "DEALER"], "guild_hand": [17, 11]},
]


@pytest.mark.parametrize(
    ("at", "actions"),
    [
        (None, ["move 19", "leave assistant", "pay fee", "end turn"]),
        (None, ["guild 17", "end turn"]),
        (TEA_HOUSE, ["call 8", "keep roll", "end turn"]),
        (GUILD_HALL, ["visit guild", "discard guild 17"]),
        (AUCTION_HOUSE, ["hold auction", "gain red", "bid 1", "pass", "pass"]),
        (AUCTION_HOUSE, ["hold auction", "gain red", "bid 1", "bid 2", "pass", "pass"]),
        (10, ["meet governor", "pay lira"]),
    ],
    ids=["fee", "guild card", "roll", "guild hall", "auction kept", "auction sold", "governor"],
)
def test_a_watcher_learns_nothing_of_hands_draws_or_unused_choices(at, actions):
    others = {1: {"lira": 5, "merchant": 19}, 2: {"lira": 5}}
    facts = {"players": 3, "at": at, "lira": 5, "governor": 10, "others": others}
    one = position("mocha", "letters", **facts, **ONE, **HANDS[0])
    other = position("mocha", "letters", **facts, **OTHER, **HANDS[1])
    for action in actions:
        assert seen(one.play(action).state, 2) == seen(other.play(action).state, 2)
    assert seen(one.state, 0) != seen(other.state, 0)


def test_a_card_from_a_kiosk_tile_is_its_pickers_secret():
    games = [
        position("letters", at=KIOSK, kiosk_deck=["card"], deck=[card]) for card in ("FAR", "LIRA")
    ]
    one, other = (game.play("open kiosk", "pick card").state for game in games)
    assert seen(one, 1) == seen(other, 1)
    assert seen(one, 0) != seen(other, 0)


def test_the_deal_shows_each_seat_its_own_card_only():
    state = Game().new_state(1, events=True)
    for seat in range(4):
        shown = [(event["seat"], event["card"]) for event in state.events(seat) if "card" in event]
        assert shown == [(seat, *state.view(seat)["hand"])]
