"""The review of each turn: the chances before and after it, its loss and its luck."""

from itertools import accumulate

from arena.engine import Game
from arena.engine.core import phases
from arena.review.choices import weigh_choices
from arena.review.graph import chances_before_turn, final_chances
from arena.review.judge import Judge
from arena.review.luck import luck_of
from arena.review.steps import Step
from arena.review.types import LEAST_ADVISED, TurnReview
from arena.store import StoredGame

DIGITS = 5
IDLE, GUILD_CARD = "Idle", "Guild card"


def review_turns(
    judge: Judge, game: Game, stored: StoredGame, turns: list[list[Step]]
) -> tuple[list[float], list[TurnReview]]:
    """Each seat's chance at the start, and the turns."""
    seats = [steps[0].before.to_move for steps in turns]
    faulted = [  # before each turn, and at the end
        {fault.seat for fault in stored.result.faults if fault.at < played}
        for played in accumulate(map(len, turns), initial=0)
    ]
    choices = [
        None if seat in out or len(out) == game.players - 1 else weigh_choices(judge, game, steps)
        for steps, seat, out in zip(turns, seats, faulted[1:], strict=True)
    ]
    graph = [
        chances_before_turn(judge, steps[0].before, own.before if own else None, previous, out)
        for steps, own, previous, out in zip(turns, choices, [None, *seats], faulted, strict=False)
    ]
    graph.append(final_chances(turns[-1][-1].after, faulted[-1]))
    reviews = []
    for number, (steps, seat, own) in enumerate(zip(turns, seats, choices, strict=True)):
        before, win, kind = graph[number][seat], graph[number + 1], _kind(game, steps)
        loss, luck, advice = 0.0, 0.0, None
        if own:
            luck = round(luck_of(judge, steps), DIGITS)
            # After a roll or a draw the judge may find more than the seat was ever credited with.
            loss = min(round(own.loss, DIGITS), max(before + luck, 0.0), 1.0)
            advice = own.advice if loss >= LEAST_ADVISED else None
        round_ = steps[0].before.round
        reviews.append(TurnReview(round_, seat, before, win, loss, luck, kind, advice, bool(own)))
    return graph[0], reviews


def _kind(game: Game, steps: list[Step]) -> str:
    for step in steps:
        state = step.before
        if game.action_name(step.action).startswith("guild "):
            return GUILD_CARD
        if state.phase == phases.ACT and state.pending is None:
            place, offered = state.place(state.site), list[int]()
            place.offer(state, offered)
            if step.action in offered:
                return place.title
    return IDLE
