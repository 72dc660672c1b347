import io
import json

import pytest
from scripted_games import FREE, PATIENT

from arena.engine import RULES_VERSION
from arena.errors import BadInputError
from arena.protocol.jobs import BotSpec
from arena.referee.bot_process import BotProcess
from arena.sdk import Bot, JudgeBot
from arena.sdk.server import converse, create_bot

HELLO = {"type": "hello", "protocol": 1, "options": {}}
GAME = {"players": 2, "expansions": [], "layout": "first-game", "max_rounds": 9}
START = {"type": "start", "seat": 1, "seed": 5, "clock": "wall", "game": GAME}
START["rules"] = RULES_VERSION
ACT = {"type": "act", "id": 1, "view": {}, "events": [], "legal": ["a"], "move_ms": 1, "bank_ms": 2}


def lines(*messages):
    return [json.dumps(message).encode() + b"\n" for message in messages]


class Deep(Bot):
    def __init__(self, depth=1):
        if depth < 1:
            raise ValueError("depth must be positive")
        self.depth = depth

    def act(self, turn):
        return f"{turn.legal[0]} {self.depth} {self.seat} {turn.move_ms} {turn.bank_ms}"


def replies_of(bot_class, *messages):
    replies = io.BytesIO()
    converse(bot_class, lines(*messages), replies)
    return [json.loads(line) for line in replies.getvalue().splitlines()]


def test_a_judge_says_so_and_answers_alike_whatever_it_was_asked_before():
    class Guesser(Deep, JudgeBot):
        def win_chances(self, view):
            return [self.seat, self.rng.random()]

        def action_chances(self, view, actions):
            return map(len, actions)

    value = {"type": "value", "id": 1, "view": {"seat": 0}, "actions": []}
    ready, first, choices, again = replies_of(
        Guesser,
        HELLO,
        START,
        value,
        value | {"id": 2, "actions": ["", "a"], "careful": True},
        value,
    )
    assert (ready, choices) == ({"type": "ready", "judge": True}, {"id": 2, "chances": [0, 1]})
    assert (first["chances"][0], first) == (0, again)


def test_a_bot_answers_hello_and_act_and_ignores_what_it_does_not_know():
    news = {"weather": "fine"}
    assert replies_of(
        Deep,
        {"type": "rumour"},
        HELLO | news | {"options": {"depth": 3}},
        START | news,
        {"type": "rumour"},
        ACT | news,
        {"type": "end", "ranks": [1, 2], "events": []},
    ) == [{"type": "ready"}, {"id": 1, "action": "a 3 1 1 2"}]


def test_forgetting_to_return_an_action_is_explained():
    class Forgetful(Bot):
        def act(self, turn):
            pass

    with pytest.raises(TypeError, match=r"must return one of turn\.legal, not None"):
        replies_of(Forgetful, HELLO, START, ACT)


class Plain(Bot):
    def act(self, turn): ...


class Needy(Plain):
    def __init__(self, weights): ...


@pytest.mark.parametrize(
    ("bot_class", "options", "message"),
    [
        (Deep, {"dept": 2}, 'Deep has no option "dept". Did you mean "depth"?'),
        (Deep, {"x": 2}, "It takes: depth."),
        (Deep, {"depth": 0}, "Bad options for Deep: depth must be positive"),
        (Plain, {"x": 2}, "It takes none."),
        (Needy, {}, "missing a required argument: 'weights'"),
        (Bot, {}, "must define act()"),
    ],
)
def test_a_bot_that_cannot_be_made_says_why(bot_class, options, message):
    with pytest.raises(BadInputError) as caught:
        create_bot(bot_class, options)
    assert message in str(caught.value)


CHATTY = """
import os
from arena.sdk import Bot, serve
print("loading")

class Chatty(Bot):
    def act(self, turn):
        print("thinking")
        os.system("echo shelling; cat")
        return turn.legal[0]

serve(Chatty)
"""


@pytest.mark.slow
def test_stray_prints_go_to_stderr(monkeypatch):
    monkeypatch.setenv("PYTHONUNBUFFERED", "1")
    chatty = BotSpec("chatty", "v1", command=("{python}", "-P", "-c", CHATTY))
    with BotProcess(chatty, PATIENT, FREE) as process:
        process.handshake()
        reply, _ = process.ask(b"".join(lines(START, ACT)), limit=20)
        assert process.stop(seconds=20)
    assert reply == b'{"id":1,"action":"a"}\n'
    assert process.stderr() == "loading\nthinking\nshelling\n"
