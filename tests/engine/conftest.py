from collections import defaultdict

import pytest
from playouts import walk, weighted

from arena.engine import COMPILED, Game
from benchmarks.shared.variants import VARIANTS

GAMES_PER_VARIANT = 2


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """In pure Python, playing the games of `decisions` takes too long for the quick tests."""
    for item in items:
        if not COMPILED and "decisions" in item.fixturenames:
            item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="session")
def decisions():
    """By variant and by kind of decision: the last such state of each of a few seeded games.

    The kind is the pending step, or else the phase. Tests must not change these states.
    """
    found = {}
    for number, variant in enumerate(VARIANTS):
        game, found[variant] = Game(*variant, max_rounds=60), defaultdict(list)
        for seed in range(number * GAMES_PER_VARIANT, (number + 1) * GAMES_PER_VARIANT):
            latest = {}
            for state in walk(game.new_state(seed), weighted(seed)):
                turn = state.view(0)["turn"]
                latest[next(iter(turn["pending"]), f"phase {turn['phase']}")] = state.copy()
            for kind, state in latest.items():
                found[variant][kind].append((game, state))
    return found
