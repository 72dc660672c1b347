"""What a review says. Chances, losses and luck are shares of a win, from 0 to 1."""

from typing import Literal, NamedTuple

from msgspec import Struct

MISTAKE = 0.04  # the least loss of a turn with that mark
BLUNDER = 0.10
LEAST_ADVISED = 0.01  # a turn that loses less gets no advice
WORST_LISTED = 5

Mark = Literal["mistake", "blunder"]


class Advice(Struct, frozen=True):
    """The costliest decision of a turn."""

    request: int  # the `id` of its `act`
    played: str
    better: list[str]  # the judge's actions, up to a roll, a draw or the end of the turn
    played_words: str
    better_words: str


class Account(NamedTuple):
    """A turn's swing for display. The first four figures add up to the last, as they are shown."""

    before: float
    choices: float  # the loss, negated
    luck: float
    revised: float
    after: float


class TurnReview(Struct, frozen=True, gc=False):
    round: int
    seat: int
    before: float  # this seat's chance, as in the previous turn's `win`
    win: list[float]  # by seat, after the turn
    loss: float
    luck: float
    kind: str  # the Place whose action it used, "Guild card" or "Idle"
    advice: Advice | None = None
    judged: bool = True  # not once its bot has faulted, or all of its rivals have

    @property
    def mark(self) -> Mark | None:
        return "blunder" if self.loss >= BLUNDER else "mistake" if self.loss >= MISTAKE else None

    @property
    def revised(self) -> float:
        """The part of the seat's swing that is neither loss nor luck: the judge's new estimate."""
        return self.win[self.seat] - self.before + self.loss - self.luck

    @property
    def account(self) -> Account:
        """Rounded to a tenth of a point."""
        figures = (self.before, -self.loss, self.luck, self.win[self.seat])
        before, choices, luck, after = (round(figure, 3) for figure in figures)
        return Account(before, choices, luck, round(after - before - choices - luck, 3), after)


class Review(Struct, frozen=True):
    number: int  # of the game
    judge: str
    entrants: list[int]  # by seat
    start: list[float] = []  # each seat's chance before the first turn
    turns: list[TurnReview] = []
    problem: str = ""  # why the game could not be reviewed


class Slip(Struct, frozen=True):
    """A turn that the judge would have played better."""

    game: int
    number: int  # of the turn, from 1 as in the viewer
    entrant: int
    turn: TurnReview
    advice: Advice


def slips(review: Review) -> list[Slip]:
    return [
        Slip(review.number, number, review.entrants[turn.seat], turn, turn.advice)
        for number, turn in enumerate(review.turns, 1)
        if turn.advice is not None
    ]


def worst(candidates: list[Slip]) -> list[Slip]:
    ordered = sorted(candidates, key=lambda slip: (-slip.turn.loss, slip.game, slip.number))
    return ordered[:WORST_LISTED]
