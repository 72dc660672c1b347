"""Seeded games by chance, for tests that must hold in any game."""

import re
from collections import Counter
from functools import cache
from itertools import combinations
from random import Random

from engine_insides import face_down

from arena.engine import EXPANSIONS, Game

COMBINATIONS = [
    chosen for size in range(len(EXPANSIONS) + 1) for chosen in combinations(EXPANSIONS, size)
]
VARIANTS = [(players, chosen) for chosen in COMBINATIONS for players in (2, 3, 4, 5)]
ACTION_NAMES = [Game().action_name(action) for action in range(Game().action_count)]

# By the start of a name; the rest have 1. Play that seldom wastes a turn gets much further.
WEIGHTS = {
    "end turn": 0.02,
    "skip action": 0.05,
    "move 7": 4,
    "jump 7": 4,
    "gather all": 4,
    "supply": 20,
    "buy ruby": 20,
    "pay seals": 20,
    "tavern ruby": 20,
    "double move": 0.15,
    "guild": 4,
    "pass": 8,
    "waste": 0.1,
}


def action_kind(name):
    """The name without its Places, dice, amounts or goods sold. Each Guild card is a kind."""
    return name if name.startswith("guild") else re.sub(r"(?<= )(\d+|[RGYB]+)(?= |$)", "N", name)


def variant_name(variant):
    players, expansions = variant
    return f"{players}p {'+'.join(expansions) or 'base'}"


def uniform(seed):
    """A policy: a function from a state to an action."""
    random = Random(seed).random

    def choose(state):
        legal = state.legal_actions()
        return legal[int(random() * len(legal))]

    return choose


def weighted(seed):
    random, weights = Random(seed).random, _action_weights()

    def choose(state):
        legal = state.legal_actions()
        point = random() * sum([weights[action] for action in legal])
        for action in legal:
            point -= weights[action]
            if point <= 0:
                break
        return action

    return choose


@cache
def _action_weights():
    return [
        next((weight for start, weight in WEIGHTS.items() if name.startswith(start)), 1)
        for name in ACTION_NAMES
    ]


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
