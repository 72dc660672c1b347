"""A game's review as a pure job."""

from functools import partial

from msgspec import Struct

from arena.engine import RULES_VERSION, Game
from arena.engine.revisions import PLAYABLE
from arena.protocol.jobs import BotSpec, Clock, Limits
from arena.review.analysis import review_turns
from arena.review.judge import JudgeProcess
from arena.review.steps import turns_of
from arena.review.types import Review
from arena.store import StoredGame


class ReviewJob(Struct, frozen=True):
    game: StoredGame
    judge: BotSpec
    clock: Clock  # for its start
    limits: Limits
    seconds: float  # for each of the judge's answers

    @property
    def number(self) -> int:
        return self.game.result.game

    @property
    def title(self) -> str:
        return f"The review of game {self.number}"


def review_game(judge: JudgeProcess, job: ReviewJob) -> Review:
    stored, rules = job.game, job.game.result.rules
    review = partial(Review, job.number, job.judge.name, [s.entrant for s in stored.result.seats])
    if rules not in PLAYABLE:
        return review(problem=f"its rules version is {rules}, and this engine has {RULES_VERSION}")
    try:
        game = Game(**stored.settings, rules=rules)
        turns = turns_of(game, stored)
    except ValueError:
        return review(problem="the engine does not play it as it is stored. Run `arena verify`")
    judge.start(job.number, game)
    return review(*review_turns(judge, game, stored, turns))
