"""A forecast of the other players' turns, made once and then replayed in every line of a search.

Working out a rival's turn costs as much as working out one's own. Replaying it costs almost
nothing, and still shows where the merchants will stand and which prices will rise.
"""

from typing import Final, final

from mypy_extensions import i64

from arena.engine import State
from arena.engine.reading import BoardReader, set_next_roll, skip_turn
from arena_bots.search.chance import is_gamble
from arena_bots.search.pruning import sensible_actions
from arena_bots.search.turn_tree import Turns

ROUNDS: Final = 6  # after these, the rivals stand still


@final
class Rivals:
    def __init__(self, state: State, turns: Turns, luck: i64) -> None:
        """`turns` are the searching seat's. `luck` picks the rivals' rolls."""
        self.seat = turns.seat
        self.turns = turns
        self.luck = luck
        self.horizon: i64 = state.round + ROUNDS
        self._future = state.copy()  # in which the searching seat does nothing
        self._scripts: dict[int, list[int]] = {}
        skip_turn(self._future)

    def play(self, state: State) -> None:
        """Bring a state to the searching seat's next turn, or to the end of the game."""
        board = BoardReader(state)
        while not state.is_over and board.active != self.seat:
            number = _turn_number(state)
            for action in self._script(number):
                if _turn_number(state) != number or action not in state.legal_actions():
                    break
                self._apply(state, action)
            if not state.is_over and _turn_number(state) == number:
                skip_turn(state)

    def _script(self, number: i64) -> list[int]:
        future = self._future
        while not future.is_over and _turn_number(future) <= number and future.round < self.horizon:
            if BoardReader(future).active == self.seat:
                skip_turn(future)
            else:
                current = _turn_number(future)
                self._scripts[current] = self._work_out_turn()
        return self._scripts.get(number, [])

    def _work_out_turn(self) -> list[int]:
        future = self._future
        board = BoardReader(future)
        rival = Turns(self.turns.evaluator, board.active)
        rival.deadline = self.turns.deadline
        script: list[int] = []
        plan: list[int] = []
        while not future.is_over and board.active == rival.seat:
            actions = sensible_actions(future, board)
            action = actions[0]
            if len(actions) > 1 and future.to_move == rival.seat:
                if not plan or plan[0] not in actions:
                    plan = rival.plan(future)
                action = plan.pop(0)
            script.append(action)
            self._apply(future, action)
        return script

    def _apply(self, state: State, action: i64) -> None:
        if is_gamble(action):  # the same roll in every line, so that the lines compare fairly
            roll = (self.luck + 17 * _turn_number(state)) % 36
            set_next_roll(state, 1 + roll // 6, 1 + roll % 6)
        state.apply(action)


def _turn_number(state: State) -> i64:
    board = BoardReader(state)
    return state.round * board.players + board.active
