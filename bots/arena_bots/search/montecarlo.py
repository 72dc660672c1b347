"""Monte Carlo tree search over whole turns, cut off by a judge.

An iteration walks down to the end of some turn, lets the rivals play, and grows the next turn's
tree there. Choices back up their best value and chance events their mean.
"""

from math import isqrt
from typing import Final, final

from mypy_extensions import i64

from arena.engine import State
from arena.engine.reading import cut_piles
from arena_bots.search.rivals import Rivals
from arena_bots.search.turns import CHANCE, CHOICE, TURN_END, Node, Turns

ROOTS: Final = [isqrt(256 * number) for number in range(4096)]  # 16 times the square root


@final
class MonteCarlo:
    """All values are in thousandths of a round."""

    def __init__(self, turns: Turns) -> None:
        self.turns = turns
        self.exploration: i64 = 400
        self.width: i64 = 6  # the most children that a choice keeps
        self.slack: i64 = 1500  # how far behind the best they may be
        self.optimism: i64 = 50  # what the best of many noisy values overstates, in each turn
        self.trust: i64 = 80  # the percentage of a value that comes from the deeper look
        self.horizon: i64 = 8  # the rounds in which the rivals play

    def plan(self, state: State, iterations: i64, luck: i64) -> list[int]:
        """The best choices for this turn."""
        root = self._pruned(self.turns.tree(state), 2 * self.width)
        rivals = Rivals(state, self.turns, luck)
        rivals.horizon = state.round + self.horizon
        for _ in range(iterations):
            if self.turns.is_late() or root.is_decided():
                break
            self._visit(root, rivals)
        return root.plan()

    def _visit(self, node: Node, rivals: Rivals) -> None:
        node.visits += 1
        if node.kind != TURN_END:
            child = _least_sampled(node) if node.kind == CHANCE else self._most_promising(node)
            self._visit(child, rivals)
            node.revalue()
            return
        if node.children:
            self._visit(node.children[0], rivals)
        elif node.state is not None:
            self._grow(node, node.state, rivals)
        if node.children:
            deeper = node.children[0].value - self.optimism
            node.value = (self.trust * deeper + (100 - self.trust) * node.first_value) // 100

    def _grow(self, node: Node, state: State, rivals: Rivals) -> None:
        rivals.play(state)
        cut_piles(state, 1)
        tree = self.turns.turn_end(state) if state.is_over else self.turns.tree(state)
        if not self.turns.is_late():  # or else the tree may be only half grown
            node.children = [self._pruned(tree, self.width)]
        node.state = None

    def _most_promising(self, node: Node) -> Node:
        reach = self.exploration * _root(_root(node.visits))
        best = node.children[0]
        best_hope: i64 = -(1 << 40)
        for child in node.children:
            hope = child.value + reach // (4 * _root(child.visits + 1))
            if hope > best_hope:
                best, best_hope = child, hope
        return best

    def _pruned(self, node: Node, width: i64) -> Node:
        if node.kind == CHOICE:
            node.keep_best(width, self.slack)
        for child in node.children:
            self._pruned(child, width)
        return node


def _root(number: i64) -> i64:
    return ROOTS[min(number, len(ROOTS) - 1)]


def _least_sampled(node: Node) -> Node:
    """The outcome whose visits lag most behind its odds."""
    best = node.children[0]
    for child in node.children:
        if child.odds * (best.visits + 1) > best.odds * (child.visits + 1):
            best = child
    return best
