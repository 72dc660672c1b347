"""All the sensible ways to play one turn, as a tree with a value at each end."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from arena.engine import State
from arena.engine.reading import BoardReader, PlayerReader
from arena_bots.search.luck import is_gamble, outcomes
from arena_bots.search.options import NAMES, is_detail, sensible_actions

ROUND: Final = 1000  # the unit of all values: what it is worth to finish one round sooner
WIN: Final = 2 * ROUND
MOST_NODES: Final = 900  # a turn's tree stops branching here, which bounds the time that it takes

KEEP_ROLL: Final[i64] = NAMES.index("keep roll")
REGROUP: Final[i64] = NAMES.index("guild 7")  # begins another turn
TOP_UP: Final[i64] = NAMES.index("play GOOD")

# The kinds of node
CHOICE: Final = 0
CHANCE: Final = 1
TURN_END: Final = 2


class Judge:
    def worth(self, state: State, seat: i64) -> i64:
        """How good a seat's position is, whatever the round. `ROUND` is the unit."""
        raise NotImplementedError


@final
@mypyc_attr(acyclic=True)
class Node:
    """A choice, a chance event or the end of a turn. Forced actions between them get no node."""

    def __init__(self, kind: i64, children: list[Node]) -> None:
        self.kind = kind
        self.children = children  # at the end of a turn: the next turn's tree, once it is grown
        self.action: i64 = -1  # that leads here from a choice
        self.odds: i64 = 1  # of coming here from a chance event
        self.value: i64 = 0
        self.visits: i64 = 0
        self.state: State | None = None  # at the end of a turn, if play can go on from it

    def best(self) -> Node:
        best = self.children[0]
        for child in self.children:
            if child.value > best.value:
                best = child
        return best

    def revalue(self) -> None:
        if self.kind != CHANCE:
            self.value = self.best().value
            return
        total: i64 = 0
        odds: i64 = 0
        for child in self.children:
            total += child.odds * child.value
            odds += child.odds
        self.value = total // odds


NO_CHILDREN: Final[list[Node]] = []


@final
class Turns:
    """Grows the trees of one seat's turns."""

    def __init__(self, judge: Judge, seat: i64, details: i64 = 1, draws: i64 = 2) -> None:
        self.judge = judge
        self.seat = seat
        self.details = details  # how many of a choice's details are followed up
        self.draws = draws  # how many cuts of the piles stand for a draw
        self._nodes: i64 = 0
        self._has_drawn = False

    def tree(self, state: State) -> Node:
        """From the seat's present decision to the end of its turn. The state is left as it is."""
        self._nodes = 0
        return self._choice(state.copy(), sensible_actions(state, BoardReader(state)))

    def best_action(self, state: State) -> i64:
        actions = sensible_actions(state, BoardReader(state))
        return actions[0] if len(actions) == 1 else self.tree(state).best().action

    def turn_end(self, state: State) -> Node:
        node = Node(TURN_END, NO_CHILDREN)
        board = BoardReader(state)
        has_played = state.is_over or board.active > self.seat
        node.value = self.judge.worth(state, self.seat) - ROUND * (state.round + int(has_played))
        has_target = PlayerReader(state, self.seat).rubies >= board.ruby_target
        if state.is_over and state.ranks()[self.seat] > 1:
            node.value -= WIN
        elif has_target:
            node.value += WIN
        if not state.is_over and (board.active == self.seat or not has_target):
            node.state = state
        return node

    def _choice(self, state: State, actions: list[int], is_wide: bool = False) -> Node:
        if self._nodes > MOST_NODES and BoardReader(state).phase != "move":
            actions = actions[:1]
        elif not is_wide:
            actions = self._without_poor_details(state, actions)
        node = Node(CHOICE, [])
        for action in actions:
            child = self._after(state if action == actions[-1] else state.copy(), action)
            child.action = action
            node.children.append(child)
        node.revalue()
        return node

    def _without_poor_details(self, state: State, actions: list[int]) -> list[int]:
        details = [action for action in actions if is_detail(action)]
        if len(details) <= self.details:
            return actions
        kept = [action for action in actions if not is_detail(action)]
        worths = [self._worth_after(state, action) for action in details]
        for _ in range(self.details):
            best = worths.index(max(worths))
            worths.pop(best)
            kept.append(details.pop(best))
        return kept

    def _worth_after(self, state: State, action: i64) -> int:
        self._nodes += 1
        trial = state.copy()
        trial.apply(action)
        return self.judge.worth(trial, self.seat)

    def _after(self, state: State, action: i64) -> Node:
        """The tree that follows an action. It uses the state up."""
        self._nodes += 1
        if not is_gamble(action):
            return self._play_on(state, action)
        had_drawn, self._has_drawn = self._has_drawn, True
        node = Node(CHANCE, [])
        for rigged, odds in outcomes(state, action, 1 if had_drawn else self.draws):
            self._nodes += 1
            child = self._play_on(rigged, action)
            child.odds = odds
            node.children.append(child)
        self._has_drawn = had_drawn
        node.revalue()
        return node

    def _play_on(self, state: State, action: i64) -> Node:
        """Take the action, and all that are then forced or obvious."""
        board = BoardReader(state)
        while True:
            was_ending = board.phase == "end" or action == REGROUP
            state.apply(action)
            is_mine = state.to_move == self.seat
            if state.is_over or (was_ending and board.phase == "move"):
                return self.turn_end(state)
            if not is_mine and board.active != self.seat:
                return self.turn_end(state)
            actions = sensible_actions(state, board)
            # The odds of a roll already allow for changing it.
            if is_mine and len(actions) > 1 and actions[0] != KEEP_ROLL:
                return self._choice(state, actions, is_wide=action == TOP_UP)
            action = actions[0]
            if is_mine and is_gamble(action):
                return self._after(state, action)
