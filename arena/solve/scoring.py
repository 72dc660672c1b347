"""What each answer to a position loses, by the method of a review."""

from collections.abc import Sequence
from typing import NamedTuple

from arena.engine import Game, State
from arena.review.choices import chances_of, first_look, goes_on, second_look
from arena.review.judge import Judge
from arena.review.types import MISTAKE
from arena.run.positions import Answer
from arena.solve.suite import Problem


class Attempt(NamedTuple):
    answer: Answer
    loss: float

    @property
    def is_solved(self) -> bool:
        return self.answer.action is not None and self.loss < MISTAKE


class Scored(NamedTuple):
    problem: Problem
    best: str
    attempts: list[Attempt]  # by bot


def score(judge: Judge, problem: Problem, answers: Sequence[Answer]) -> Scored:
    """A fault forfeits a game, so it loses the seat's whole chance."""
    game, state = problem.game, problem.state
    chances = chances_of(judge, game, state)
    best = max(chances, key=chances.__getitem__)
    losses = {None: chances[best], game.action_name(best): 0.0}
    for name in (answer.action for answer in answers):
        if name is not None and name not in losses:
            action = game.action_from_name(name)
            verdict = first_look(state, action, chances, _still_open(judge, game, state, action))
            is_doubtful = verdict.loss >= MISTAKE
            losses[name] = (second_look(judge, game, verdict) if is_doubtful else verdict).loss
    attempts = [Attempt(answer, losses[answer.action]) for answer in answers]
    return Scored(problem, game.action_name(best), attempts)


def _still_open(judge: Judge, game: Game, start: State, action: int) -> float:
    state = start.copy()
    while goes_on(state, action):
        action, *others = state.legal_actions()
        if others:
            return max(chances_of(judge, game, state).values())
    return 0.0
