"""Quick games between plans, with no protocol in between. A plan still sees only its own view."""

from collections.abc import Callable, Iterator, Sequence
from random import Random

from arena.engine import Game, State
from arena.engine.reading import BoardReader
from arena_bots.search.pruning import obvious_action

Planner = Callable[[State], list[int]]

MAX_ROUNDS = 50
BOARDS = [[], [], [], ["mocha"], ["letters"], ["mocha", "letters"], ["mocha", "letters"]]
TABLES = [2, 2, 2, 2, 3, 4, 4, 5]


def random_game(rng: Random) -> Game:
    swapped_tiles = [tile for tile in ("pegasus", "kebab") if rng.random() < 0.1]
    return Game(rng.choice(TABLES), rng.choice(BOARDS) + swapped_tiles, max_rounds=MAX_ROUNDS)


def play_turns(game: Game, state: State, planners: Sequence[Planner], rng: Random) -> Iterator[int]:
    """Play the state to its end, and yield each seat as the turn passes on from it."""
    board = BoardReader(state)
    plans: list[list[int]] = [[] for _ in planners]
    while not state.is_over:
        active, seat = board.active, state.to_move
        action = obvious_action(state)
        if action is None:
            if not plans[seat] or plans[seat][0] not in state.legal_actions():
                sampled = game.sample_state(state.view(seat), rng.getrandbits(32))
                plans[seat] = planners[seat](sampled)
            action = plans[seat].pop(0)
        state.apply(action)
        if state.is_over or board.active != active:
            yield active
