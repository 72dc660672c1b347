"""Seeded games by chance, for tests that must hold in any game."""

from collections import Counter

from engine_insides import face_down

from arena.kit.random_play import uniform as uniform
from arena.kit.random_play import weighted


def walk(state, policy):
    """Plays the game out. Yields the state before each action, and at the end."""
    while not state.is_over:
        yield state
        state.apply(policy(state))
    yield state


def played_out(game, seed):
    *_, state = walk(game.new_state(seed, events=True), weighted(seed))
    return state


def bonus_cards_of(game):
    state = game.new_state(0)
    dealt = [card for seat in range(game.players) for card in state.view(seat)["hand"]]
    return Counter(dealt + face_down(state, "bonus"))
