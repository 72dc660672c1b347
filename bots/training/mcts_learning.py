"""Trains `mcts`'s network by temporal differences, on games that it plays against itself.

A position is taken as each turn ends. Its target is the rounds that its player still needed,
blended with the network's own later estimates. The first games of a fresh network are greedy's.
"""

import json
from collections import deque
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from random import Random
from statistics import mean
from typing import NamedTuple

import numpy as np

from arena.engine import State
from arena.engine.reading import BoardReader, PlayerReader
from arena_bots.search.features import INPUTS, Recorder
from arena_bots.search.heuristic import Appraisal
from arena_bots.search.network import Network
from arena_bots.search.turn_tree import Evaluator, Turns
from arena_bots.weights import load_network
from arena_bots.weights.prices import PRICES
from mcts_games import Planner, play_turns, random_game
from mcts_model import Array, Model

TRACE = 0.5  # the lambda of TD(lambda)
NOISE = 120  # on each move's value, in thousandths of a round, so that other lines get tried
BUNCHES = 4  # of games in each step, played side by side
STEPS_KEPT = 30
PASSES = 2
BATCH = 256
FIRST_RATE, LAST_RATE = 0.0015, 0.00005


class Positions(NamedTuple):
    """Each player's positions in the order of play, one player after another."""

    inputs: np.ndarray  # a row of packed bits each
    is_last: list[bool]
    is_won: list[bool]  # the next turn reached the target
    rounds: float  # the mean length of the games


def train(path: Path, steps: int, games: int, rng: Random, afresh: bool) -> None:
    random = np.random.default_rng(rng.getrandbits(64))
    model = (
        Model.fresh(random)
        if afresh
        else Model.of(load_network(path) if path.exists() else load_network())
    )
    kept: deque[Positions] = deque(maxlen=STEPS_KEPT * BUNCHES)
    with ProcessPoolExecutor(BUNCHES) as pool:
        for step in range(steps):
            weights = None if afresh and step < 2 else model.weights()
            seeds = [rng.getrandbits(64) for _ in range(BUNCHES)]
            played = list(pool.map(partial(_play, weights, -(-games // BUNCHES)), seeds))
            kept += played
            rate = FIRST_RATE * (LAST_RATE / FIRST_RATE) ** (step / steps)
            error = mean(_fit(model, kept, rate, random) for _ in range(PASSES))
            rows = [f"{json.dumps(name)}: {row}" for name, row in model.weights().items()]
            path.write_text("{\n" + ",\n".join(rows).replace(", ", ",") + "\n}\n")
            rounds = mean(positions.rounds for positions in played)
            print(f"step {step + 1}: {rounds:.2f} rounds a game, error {error:.3f}", flush=True)


def _play(weights: dict[str, list[int]] | None, games: int, seed: int) -> Positions:
    evaluator = Appraisal(PRICES) if weights is None else Network(weights)
    rng = Random(seed)
    rows: list[np.ndarray] = []
    is_last: list[bool] = []
    is_won: list[bool] = []
    rounds = 0
    for _ in range(games):
        game = random_game(rng)
        state = game.new_state(rng.getrandbits(64))
        board = BoardReader(state)
        players = [PlayerReader(state, seat) for seat in range(game.players)]
        histories: list[list[np.ndarray]] = [[] for _ in players]
        for seat in play_turns(game, state, [_curious_planner(evaluator, rng)] * game.players, rng):
            if players[seat].rubies < board.ruby_target:
                histories[seat].append(_inputs(board, players[seat]))
        for player, history in zip(players, histories, strict=True):
            earlier = [False] * (len(history) - 1)
            rows += history
            is_last += [*earlier, True]
            is_won += [*earlier, player.rubies >= board.ruby_target]
        rounds += state.round
    return Positions(np.array(rows), is_last, is_won, rounds / games)


def _curious_planner(evaluator: Evaluator, rng: Random) -> Planner:
    def plan(state: State) -> list[int]:
        tree = Turns(evaluator, state.to_move).tree(state)
        for child in tree.children:
            child.value += round(rng.gauss(0, NOISE))
        return tree.plan()

    return plan


def _inputs(board: BoardReader, player: PlayerReader) -> np.ndarray:
    recorder = Recorder()
    recorder.read(board, player)
    row = np.zeros(INPUTS, np.uint8)
    row[recorder.inputs] = 1
    return np.packbits(row)


def _unpacked(inputs: np.ndarray) -> Array:
    return np.unpackbits(inputs, axis=1, count=INPUTS).astype(np.float32)


def _targets(model: Model, positions: Positions) -> Array:
    estimates = model.predict(_unpacked(positions.inputs)).tolist()
    targets = estimates.copy()  # a game that someone else ended says nothing of its last position
    for at in reversed(range(len(targets))):
        if positions.is_won[at]:
            targets[at] = 1
        elif not positions.is_last[at]:
            targets[at] = 1 + TRACE * targets[at + 1] + (1 - TRACE) * max(estimates[at + 1], 1)
    return np.array(targets, np.float32)


def _fit(model: Model, kept: deque[Positions], rate: float, random: np.random.Generator) -> float:
    """One pass over the kept positions. Returns the root of the mean squared error."""
    inputs = np.concatenate([positions.inputs for positions in kept])
    targets = np.concatenate([_targets(model, positions) for positions in kept])
    batches = np.array_split(random.permutation(len(targets)), max(len(targets) // BATCH, 1))
    return mean(model.learn(_unpacked(inputs[at]), targets[at], rate) for at in batches) ** 0.5
