"""Monte Carlo tree search over whole turns, cut off by an evaluator.

An iteration walks down to the end of some turn, lets the rivals play, and grows the next turn's
tree there. Choices back up their best value and chance events their mean.
"""

from math import isqrt
from typing import Final, final

from mypy_extensions import i64

from arena.engine import State
from arena.engine.reading import cut_piles
from arena_bots.search.opponents import Rivals
from arena_bots.search.turn_tree import CHANCE, CHOICE, TURN_END, Node, Turns

ROOTS: Final = [isqrt(256 * number) for number in range(4096)]  # 16 times the square root

# Values are in thousandths of a round.
EXPLORATION: Final = 500
WIDTH: Final = 6  # the most children that a choice keeps
SLACK: Final = 1500  # how far behind the best they may be
OPTIMISM: Final = 50  # what the best of many noisy values overstates, in each turn
TRUST: Final = 78  # the percentage of a value that comes from the deeper look


@final
class MonteCarlo:
    def __init__(self, turns: Turns) -> None:
        self.turns = turns

    def plan(self, state: State, iterations: i64, luck: i64) -> list[int]:
        """The best choices for this turn."""
        root = _pruned(self.turns.thorough().tree(state), 2 * WIDTH)
        rivals = Rivals(state, self.turns, luck)
        for _ in range(iterations):
            if self.turns.is_late() or root.is_decided():
                break
            self._visit(root, rivals)
        return root.plan()

    def _visit(self, node: Node, rivals: Rivals) -> None:
        node.visits += 1
        if node.kind != TURN_END:
            child = _least_sampled(node) if node.kind == CHANCE else _most_promising(node)
            self._visit(child, rivals)
            node.revalue()
            return
        if node.children:
            self._visit(node.children[0], rivals)
        elif node.state is not None:
            self._grow(node, node.state, rivals)
        if node.children:
            deeper = node.children[0].value - OPTIMISM
            node.value = (TRUST * deeper + (100 - TRUST) * node.first_value) // 100

    def _grow(self, node: Node, state: State, rivals: Rivals) -> None:
        rivals.play(state)
        cut_piles(state, 1)
        tree = self.turns.turn_end(state) if state.is_over else self.turns.tree(state)
        if not self.turns.is_late():  # or else the tree may be only half grown
            node.children = [_pruned(tree, WIDTH)]
        node.state = None


def _most_promising(node: Node) -> Node:
    """As in UCT, with the fourth root of the visits in place of the root of their logarithm."""
    reach = EXPLORATION * _root(_root(node.visits))
    best = node.children[0]
    best_hope: i64 = -(1 << 40)
    for child in node.children:
        hope = child.value + reach // (4 * _root(child.visits + 1))
        if hope > best_hope:
            best, best_hope = child, hope
    return best


def _pruned(node: Node, width: i64) -> Node:
    if node.kind == CHOICE:
        node.keep_best(width, SLACK)
    for child in node.children:
        _pruned(child, width)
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
