"""The positions that every entry is asked, and what is kept of its answers."""

import functools
from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from arena.audit import findings
from arena.engine.revisions import PLAYABLE
from arena.protocol.game_session import GameSession
from arena.referee.stored_game_messages import Rerun
from arena.run.positions import Answer, Position
from arena.store import Store

POSITIONS = 200
GAMES = 25  # that they are drawn from
FEWEST_ACTIONS = 3  # with two, nearly every bot takes the same
UNSURE = -1

Choices = NDArray[np.int16]  # for each position, the index of a legal action, or UNSURE


class PlayedGame(NamedTuple):
    number: int | None  # if it is stored
    decisions: Callable[[], Iterator[GameSession]]  # plays it, and stops before each real choice


class Question(NamedTuple):
    position: Position
    place: findings.Position | None


def stored_games(store: Store) -> list[PlayedGame]:
    def decisions(number: int) -> Iterator[GameSession]:
        rerun = Rerun(store.game(number).seed, store.record(number), store.league.clock)
        return (rerun.session for _ in rerun.decisions())

    counted = [game.game for game in store.results()]
    numbers = Random(0).sample(counted, min(GAMES, len(counted)))
    return [
        PlayedGame(number, functools.partial(decisions, number))
        for number in sorted(numbers)
        if store.game(number).result.rules in PLAYABLE
    ]


def draw_questions(games: Sequence[PlayedGame]) -> list[Question]:
    """In random order, so that a bot that gets to only some has a fair sample."""
    dice = Random(0)
    open_ones = [
        (index, step)
        for index, game in enumerate(games)
        for step, session in enumerate(game.decisions())
        if len(session.legal()) >= FEWEST_ACTIONS
    ]
    drawn = set(dice.sample(open_ones, min(POSITIONS, len(open_ones))))
    questions = [
        _question(session, game.number)
        for index, game in enumerate(games)
        for step, session in enumerate(game.decisions())
        if (index, step) in drawn
    ]
    dice.shuffle(questions)
    return questions


def _question(session: GameSession, game: int | None) -> Question:
    """With every event so far, for a bot that keeps its own account of the game."""
    state = session.state
    seat = state.to_move
    request = replace(session.act(seat, 0), id=1, events=state.events(seat, 0))
    place = None if game is None else findings.Position(game, state.round, seat)
    return Question(Position(session.start(seat), request), place)


def twice(questions: Sequence[Question]) -> list[Position]:
    """Each under two seeds, which are the same for every bot."""
    dice = Random(0)
    return [
        Position(replace(position.start, seed=dice.getrandbits(31)), position.request)
        for position, _ in questions
        for _ in range(2)
    ]


def firm_choices(questions: Sequence[Question], answers: Sequence[Answer]) -> Choices:
    """An answer that changes with the seed or the clock is noise, and says nothing of the bot."""
    choices = np.full(len(questions), UNSURE, np.int16)
    for index, (one, other) in enumerate(zip(answers[::2], answers[1::2], strict=True)):
        if one.action is not None and one.action == other.action:
            choices[index] = questions[index].position.request.legal.index(one.action)
    return choices
