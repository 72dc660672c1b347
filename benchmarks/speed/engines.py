"""Random play and copying, in our engine and in the peers', by the same loop in one process.

The C engine has a loop of its own, in C.
"""

import random
import time
from collections import defaultdict
from importlib.util import find_spec
from itertools import count

from arena.engine import Game
from benchmarks.shared.leagues import BOARDS

SLICE_SECONDS = 0.15
COPIES = 2_000


class Istanbul:
    def __init__(self, expansions):
        self.game = Game(players=4, expansions=expansions)

    def play(self, seed):
        """Counts only the decisions that are a choice, though all of them take time."""
        state = self.game.new_state(seed)
        decisions = 0
        while not state.is_over:
            legal = state.legal_actions()
            decisions += len(legal) > 1
            state.apply(random.choice(legal))
        return decisions

    def mid_game_copy(self):
        state = self.game.new_state(1)
        while state.round < 15:
            state.apply(random.choice(state.legal_actions()))
        return state.copy


class Catanatron:
    MOST_TURNS = 1_000  # its own limit

    def new_game(self, seed):
        from catanatron import Color, Game, RandomPlayer

        return Game([RandomPlayer(colour) for colour in Color], seed=seed)

    def play(self, seed):
        """Counts every action, forced or not."""
        game = self.new_game(seed)
        actions = 0
        while game.winning_color() is None and game.state.num_turns < self.MOST_TURNS:
            game.execute(random.choice(game.state.playable_actions))
            actions += 1
        return actions

    def mid_game_copy(self):
        game = self.new_game(1)
        while game.state.num_turns < 100:
            game.execute(random.choice(game.state.playable_actions))
        return game.state.copy


class OpenSpiel:
    def __init__(self, name):
        import pyspiel

        self.game = pyspiel.load_game(name)

    def play(self, seed):
        """Counts every action of a player, forced or not."""
        state = self.game.new_initial_state()
        actions = 0
        while not state.is_terminal():
            actions += not state.is_chance_node()
            state.apply_action(random.choice(state.legal_actions()))
        return actions

    def mid_game_copy(self):
        state = self.game.new_initial_state()
        for _ in range(80):
            state.apply_action(random.choice(state.legal_actions()))
        return state.clone


def installed_engines():
    engines = {name: Istanbul(expansions) for name, expansions in BOARDS.items()}
    if find_spec("catanatron"):
        engines["catanatron"] = Catanatron()
    if find_spec("pyspiel"):
        engines |= {name: OpenSpiel(name) for name in ("backgammon", "hearts")}
    return engines


def decisions_per_second(engine, seeds, seconds):
    decisions, start = 0, time.process_time()
    while time.process_time() - start < seconds:
        decisions += engine.play(next(seeds))
    return decisions / (time.process_time() - start)


def copy_microseconds(copy, times):
    start = time.process_time()
    for _ in range(times):
        copy()
    return (time.process_time() - start) / times * 1e6


def measure(rounds, c_loop, size):
    """By engine, in each round: decisions a second, and microseconds a copy.

    The engines take turns in short slices, so that a change in the machine's pace hits them all.
    """
    random.seed(1)
    engines = installed_engines()
    copies = {name: engine.mid_game_copy() for name, engine in engines.items()}
    seeds, seconds = count(1), SLICE_SECONDS * min(1, size)
    rates, costs = defaultdict(list), defaultdict(list)
    for _ in range(rounds):
        for name, engine in engines.items():
            rates[name].append(decisions_per_second(engine, seeds, seconds))
            costs[name].append(copy_microseconds(copies[name], 1 + int(COPIES * min(1, size))))
        for name, expansions in BOARDS.items():
            rate, cost, _ = c_loop.run(expansions, next(seeds), seconds)
            rates[f"C {name}"].append(rate)
            costs[f"C {name}"].append(cost)
    return rates, costs
