"""A language model answers for its random actions once the game is over."""

import pytest
from scripted_games import PATIENT, block

from arena.engine import Game
from arena.protocol.game_session import GameSession
from arena.protocol.jobs import BotSpec
from arena.referee.seat import Seat


@pytest.mark.parametrize(
    ("counters", "is_a_fault"),
    [
        ({"tokens": 900, "fallbacks": 3}, False),
        ({"tokens": 900, "fallbacks": 4}, True),
        ({"tokens": 0, "fallbacks": 30}, True),
        ({"fallbacks": 30}, False),  # no model, and the counter means something else
    ],
)
def test_over_a_tenth_of_thirty_decisions_is_a_fault(counters, is_a_fault):
    job = block(bot := BotSpec("model", "v1"), bot)
    session = GameSession(Game(2), job.seed, PATIENT)
    seat = Seat(0, bot, job, session, None)
    session.requests[0], seat.notebook.counters = 30, counters
    seat.answer_for_fallbacks()
    assert (seat.fault is not None) == is_a_fault
