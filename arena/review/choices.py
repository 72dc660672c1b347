"""What a turn's choices gave away, judged from the view of the seat that made them."""

from collections.abc import Iterator
from typing import NamedTuple

from arena.engine import Game, State
from arena.engine.core.events import Log
from arena.engine.words import describe_action
from arena.review.judge import Judge
from arena.review.steps import Step, ends_turn, had_chance
from arena.review.types import LEAST_ADVISED, MISTAKE, Advice

LONGEST_LINE = 12  # actions


class Choices(NamedTuple):
    before: float  # the seat's chance as the turn began: that of its best action
    loss: float
    advice: Advice | None


class Verdict(NamedTuple):
    """On one decision."""

    state: State
    action: int
    best: int
    chance: float  # after the action
    loss: float
    credit: float = 0.0  # what the next decision added to the first value of the action


def weigh_choices(judge: Judge, game: Game, steps: list[Step]) -> Choices:
    first = dict(_first_looks(judge, game, steps))
    rough = sorted(first, key=lambda at: first[at].loss)
    careful: dict[int, Verdict] = {}
    while _total(careful) < MISTAKE <= _total(first | careful):
        at = rough.pop()
        careful[at] = second_look(judge, game, first[at])
    verdicts = first | careful
    # What the second look took from a best action, the seat never had. If it was found only after
    # a roll or a draw, it was no part of the chance before the turn either.
    foreseen = [at for at in careful if not any(step.had_chance for step in steps[:at])]
    overrated = sum(first[at].loss - careful[at].loss for at in foreseen)
    before, loss = max(first[0].chance + first[0].loss - overrated, 0.0), _total(verdicts)
    if loss < LEAST_ADVISED:
        return Choices(before, loss, None)
    worst = max(verdicts, key=lambda at: verdicts[at].loss)
    return Choices(before, loss, _advice(judge, game, steps[worst], verdicts[worst].best))


def _total(verdicts: dict[int, Verdict]) -> float:
    return sum((verdict.loss for verdict in verdicts.values()), 0.0)


def _first_looks(judge: Judge, game: Game, steps: list[Step]) -> Iterator[tuple[int, Verdict]]:
    """By the step's index, from the last decision back. The first step counts even if forced."""
    seat = steps[0].before.to_move
    still_open = 0.0
    for at, step in reversed(list(enumerate(steps))):
        if step.had_chance or step.before.to_move != seat:
            still_open = 0.0
        if at == 0 or (step.request and step.before.to_move == seat):
            chances = chances_of(judge, game, step.before)
            verdict = first_look(step.before, step.action, chances, still_open)
            still_open = verdict.chance + verdict.loss
            yield at, verdict


def first_look(state: State, action: int, chances: dict[int, float], still_open: float) -> Verdict:
    """`still_open` is the best chance at the next decision, if nothing new is seen before it.

    A judge may notice a good action only when it is on offer. If the next decision offers it,
    this one has not given it away, and it must not be counted twice.
    """
    chance = max(chances[action], still_open)
    best = max(chances, key=chances.__getitem__)
    loss = max(chances[best] - chance, 0.0)
    return Verdict(state, action, best, chance, loss, chance - chances[action])


def second_look(judge: Judge, game: Game, verdict: Verdict) -> Verdict:
    """The highest of many rough values is likely to be too high, so its lead is measured again.

    The game goes on from the action played, so that keeps its value, and the best action gets the
    measured ratio of odds over it. A certain win stays certain.
    """
    state = verdict.state
    names = [game.action_name(action) for action in (verdict.best, verdict.action)]
    best, played = judge.action_chances(state.view(state.to_move), names, careful=True)
    played = min(played + verdict.credit, 1.0)
    wins, losses = verdict.chance * best * (1 - played), (1 - verdict.chance) * (1 - best) * played
    lead = (wins / (wins + losses) if wins + losses else best) - verdict.chance
    return verdict._replace(loss=min(max(lead, 0.0), verdict.loss))


def _advice(judge: Judge, game: Game, step: Step, best: int) -> Advice:
    played, better = game.action_name(step.action), _line(judge, game, step.before, best)
    words = ", ".join(describe_action(game, action) for action in better)
    return Advice(step.request, played, better, describe_action(game, played), words)


def best_action(judge: Judge, game: Game, state: State) -> int:
    only, *others = state.legal_actions()
    chances = chances_of(judge, game, state) if others else {only: 1.0}
    return max(chances, key=chances.__getitem__)


def _line(judge: Judge, game: Game, start: State, action: int) -> list[str]:
    """How the judge goes on from an action, until the turn ends or something new is seen."""
    state, line = start.copy(), [game.action_name(action)]
    while goes_on(state, action) and len(line) < LONGEST_LINE:
        action = best_action(judge, game, state)
        line.append(game.action_name(action))
    return line


def goes_on(state: State, action: int) -> bool:
    """Takes the action. Says whether its seat decides again in this turn, with nothing new seen."""
    seat, state.log = state.to_move, Log()
    state.apply(action)
    events = state.events(None)
    return state.to_move == seat and not (state.is_over or ends_turn(events) or had_chance(events))


def chances_of(judge: Judge, game: Game, state: State) -> dict[int, float]:
    legal = state.legal_actions()
    names = [game.action_name(action) for action in legal]
    return dict(zip(legal, judge.action_chances(state.view(state.to_move), names), strict=True))
