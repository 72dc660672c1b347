"""All the sensible ways to play one turn, as a tree with a value at each end."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from arena.engine import State
from arena.engine.reading import BoardReader, PlayerReader
from arena_bots.search.chance import is_gamble, outcomes
from arena_bots.search.deadline import Deadline
from arena_bots.search.pruning import NAMES, is_crucial, is_detail, obvious_action, sensible_actions

ROUND: Final = 1000  # the unit of all values: what it is worth to finish one round sooner

KEEP_ROLL: Final[i64] = NAMES.index("keep roll")
REGROUP: Final[i64] = NAMES.index("guild 7")  # begins another turn
TOP_UP: Final[i64] = NAMES.index("play GOOD")

# The kinds of node
CHOICE: Final = 0
CHANCE: Final = 1
TURN_END: Final = 2


class Evaluator:
    def worth(self, state: State, seat: i64) -> i64:
        """How good a seat's position is, whatever the round. `ROUND` is the unit."""
        raise NotImplementedError


@final
@mypyc_attr(free_list_len=1)
class Node:
    """A choice, a chance event or the end of a turn. Forced actions between them get no node."""

    def __init__(self, kind: i64, children: list[Node]) -> None:
        self.kind = kind
        self.children = children  # at the end of a turn: the next turn's tree, once it is grown
        self.action: i64 = -1  # that leads here from a choice
        self.odds: i64 = 1  # of coming here from a chance event
        self.value: i64 = 0
        self.first_value: i64 = 0  # at the end of a turn: as evaluated, before any deeper look
        self.visits: i64 = 0
        self.state: State | None = None  # at the end of a turn, if play can go on from it

    def best(self) -> Node:
        best = self.children[0]
        for child in self.children:
            if child.value > best.value:
                best = child
        return best

    def plan(self) -> list[int]:
        """The best action at each choice, up to the first chance event or the end of the turn."""
        actions: list[int] = []
        node = self
        while node.kind == CHOICE:
            node = node.best()
            actions.append(node.action)
        return actions

    def is_decided(self) -> bool:
        """Whether only one plan is left."""
        return self.kind != CHOICE or (len(self.children) == 1 and self.children[0].is_decided())

    def keep_best(self, most: i64, slack: i64) -> None:
        """Drop all but a choice's few best children, and those far behind the best."""
        floor = self.value - slack
        close = [child for child in self.children if child.value >= floor]
        self.children = close if len(close) <= most else sorted(close, key=_behind)[:most]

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


def _behind(node: Node) -> int:
    return -node.value


NO_CHILDREN: Final[list[Node]] = []


@final
class Turns:
    """Grows the trees of one seat's turns."""

    def __init__(self, evaluator: Evaluator, seat: i64) -> None:
        self.evaluator = evaluator
        self.seat = seat
        self.details: i64 = 1  # how many of a choice's details are followed up
        self.draws: i64 = 2  # how many cuts of the piles stand for a draw
        self.most_nodes: i64 = 300  # past this, a tree branches only at crucial choices
        self.deadline: Deadline | None = None  # past this, it does not branch at all
        self.keeps_states = True  # at the ends of turns, for a search that goes on from them
        self._nodes: i64 = 0
        self._has_drawn = False

    def thorough(self) -> Turns:
        """The same with fuller trees, for the turn that is about to be played."""
        turns = Turns(self.evaluator, self.seat)
        turns.details, turns.draws, turns.most_nodes = 2, 3, 1500
        turns.deadline = self.deadline
        return turns

    def tree(self, state: State) -> Node:
        """From the seat's present decision to the end of its turn. The state is left as it is."""
        self._nodes = 0
        return self._choice(state.copy(), sensible_actions(state, BoardReader(state)))

    def plan(self, state: State) -> list[int]:
        """The best choices for this turn alone."""
        return self.tree(state).plan()

    def is_late(self) -> bool:
        return self.deadline is not None and self.deadline.has_passed()

    def turn_end(self, state: State) -> Node:
        node = Node(TURN_END, NO_CHILDREN)
        board = BoardReader(state)
        has_played = state.is_over or board.active > self.seat
        worth = self.evaluator.worth(state, self.seat)
        node.value = worth - ROUND * (state.round + int(has_played))
        has_target = PlayerReader(state, self.seat).rubies >= board.ruby_target
        if state.is_over:
            node.value -= ROUND * (state.ranks()[self.seat] - 1)
        elif self.keeps_states and (board.active == self.seat or not has_target):
            node.state = state
        node.first_value = node.value
        return node

    def _choice(self, state: State, actions: list[int], is_wide: bool = False) -> Node:
        if self._nodes > self.most_nodes and not is_crucial(state, actions):
            actions = actions[:1]
        elif not is_wide:
            actions = self._without_poor_details(state, actions)
        node = Node(CHOICE, [])
        for action in actions:
            child = self._after(state if action == actions[-1] else state.copy(), action)
            child.action = action
            node.children.append(child)
            if self.is_late():
                break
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
        return self.evaluator.worth(trial, self.seat)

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


def best_action(evaluator: Evaluator, state: State) -> int:
    """For the player to move, looking no further than the end of the turn."""
    action = obvious_action(state)
    if action is not None:
        return action
    turns = Turns(evaluator, state.to_move)
    turns.keeps_states = False
    return turns.tree(state).best().action
