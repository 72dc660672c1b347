"""What `arena review --format json` prints."""

from msgspec import Struct

from arena.escaping import ascii_json
from arena.review.summary import BotSummary, Mean, Summary
from arena.review.types import Mark, Review, TurnReview
from arena.standings.types import labels
from arena.store import Store


class BetterLine(Struct):
    request: int
    played: str
    better: list[str]


class ReviewedTurn(Struct):
    round: int
    seat: int
    before: float
    win: list[float]
    loss: float
    luck: float
    revised: float
    mark: Mark | None
    kind: str
    judged: bool
    advice: BetterLine | None


class GameReview(Struct):
    game: int
    judge: str
    start: list[float]
    turns: list[ReviewedTurn]


class KindOfTurn(Struct):
    kind: str
    turns: int
    loss: float


class WorstTurn(Struct):
    game: int
    turn: int
    loss: float


class ReviewedBot(Struct):
    name: str
    games: int
    turns: int
    loss: float
    loss_low: float
    loss_high: float
    even_loss: float
    even_loss_low: float
    even_loss_high: float
    luck: float
    luck_low: float
    luck_high: float
    mistakes: int
    blunders: int
    kinds: list[KindOfTurn]
    worst: list[WorstTurn]


class ReviewSummary(Struct):
    judge: str
    games: int
    bots: list[ReviewedBot]


def game_as_json(review: Review) -> str:
    turns = [_turn(turn) for turn in review.turns]
    return ascii_json(GameReview(review.number, review.judge, review.start, turns), indent=2)


def _turn(turn: TurnReview) -> ReviewedTurn:
    advice = turn.advice
    return ReviewedTurn(
        round=turn.round,
        seat=turn.seat,
        before=turn.before,
        win=turn.win,
        loss=turn.loss,
        luck=turn.luck,
        revised=turn.revised,
        mark=turn.mark,
        kind=turn.kind,
        judged=turn.judged,
        advice=BetterLine(advice.request, advice.played, advice.better) if advice else None,
    )


def summary_as_json(store: Store, judge: str, summary: Summary) -> str:
    names = labels(store.entrants)
    bots = [_bot(names[entrant], bot) for entrant, bot in summary.bots.items()]
    return ascii_json(ReviewSummary(judge, summary.games, bots), indent=2)


def _bot(name: str, bot: BotSummary) -> ReviewedBot:
    return ReviewedBot(
        name,
        len(bot.turns),
        sum(bot.turns),
        *_with_interval(bot.loss, least=0.0),
        *_with_interval(bot.even_loss, least=0.0),
        *_with_interval(bot.luck, least=-1.0),
        mistakes=bot.marks["mistake"],
        blunders=bot.marks["blunder"],
        kinds=[KindOfTurn(kind.name, kind.turns, kind.loss / kind.turns) for kind in bot.kinds],
        worst=[WorstTurn(slip.game, slip.number, slip.turn.loss) for slip in bot.worst],
    )


def _with_interval(mean: Mean, least: float) -> tuple[float, float, float]:
    """Without a margin, nothing is ruled out."""
    value, margin = mean
    low, high = (least, max(value, 1.0)) if margin is None else (value - margin, value + margin)
    return value, max(low, least), high
