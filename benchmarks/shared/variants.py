"""Every variant of the game, and every kind of action."""

import re
from itertools import combinations

from arena.engine import EXPANSIONS, Game

COMBINATIONS = [
    chosen for size in range(len(EXPANSIONS) + 1) for chosen in combinations(EXPANSIONS, size)
]
VARIANTS = [(players, chosen) for chosen in COMBINATIONS for players in (2, 3, 4, 5)]
ACTION_NAMES = [Game().action_name(action) for action in range(Game().action_count)]


def action_kind(name):
    """The name without its Places, dice, amounts or goods sold. Each Guild card is a kind."""
    return name if name.startswith("guild") else re.sub(r"(?<= )(\d+|[RGYB]+)(?= |$)", "N", name)


def variant_name(variant):
    players, expansions = variant
    return f"{players}p {'+'.join(expansions) or 'base'}"
