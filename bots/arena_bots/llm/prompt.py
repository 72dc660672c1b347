"""The messages of a request. They are made from the seat's view and events, and nothing else."""

from collections import deque

from arena.engine import Event, Game
from arena.engine.words import describe_request, describe_rules
from arena.sdk import Turn

Message = dict[str, str]

REMEMBERED_DECISIONS = 8  # whose events are kept; `describe_request` shows the latest that fit
QUOTED_CHARACTERS = 200
TASK = "You play one seat of this game, and want to finish first. Each message is one decision."
FORMAT = (
    "Choose one of the legal actions. Give your reasons briefly, then end with the line\n"
    "ACTION: <its name>"
)


class Prompter:
    """For one seat of one game."""

    def __init__(self, game: Game) -> None:
        self._game = game
        # The same in every request, so that an endpoint can cache it.
        self._rules = f"{describe_rules(game)}\n\n{TASK}"
        self._history: deque[list[Event]] = deque(maxlen=REMEMBERED_DECISIONS)

    def question(self, turn: Turn) -> list[Message]:
        self._history.append(turn.events)
        events = [event for some in self._history for event in some]
        request = describe_request(self._game, turn.view, events, turn.legal)
        return [
            {"role": "system", "content": self._rules},
            {"role": "user", "content": f"{request}\n\n{FORMAT}"},
        ]


def correction(reply: str, reason: str) -> list[Message]:
    """What follows the question when it is asked again. Some endpoints refuse an empty message."""
    return [
        {"role": "assistant", "content": reply.strip()[-QUOTED_CHARACTERS:] or "..."},
        {"role": "user", "content": f"That cannot be played: {reason}. {FORMAT}"},
    ]


def without_system_role(messages: list[Message]) -> list[Message]:
    rules, question, *rest = messages
    return [question | {"content": f"{rules['content']}\n\n{question['content']}"}, *rest]


def lengthened(messages: list[Message]) -> list[Message]:
    """The same request in more tokens."""
    *rest, last = messages
    return [*rest, last | {"content": f"{last['content']}\n\n{FORMAT}"}]


def characters_in(messages: list[Message]) -> int:
    return sum(len(message["content"]) for message in messages)
