"""The bot's end of the protocol."""

import inspect
import os
import sys
from collections.abc import Iterable
from typing import Any, BinaryIO

from msgspec import json

from arena.engine import Game
from arena.errors import BadInputError
from arena.protocol.messages import MAX_MODEL_NAME, Chances, Ready, Reply, Stop, encode, shortened
from arena.sdk.bot import Bot, JudgeBot, StopRun, Turn, seat_bot
from arena.suggestions import suggest


def serve(bot_class: type[Bot]) -> None:
    """Play as this bot over stdin and stdout, until stdin closes. `print` goes to stderr."""
    requests, replies = claim_stdio()
    try:
        converse(bot_class, requests, replies)
    except BadInputError as error:
        sys.exit(str(error))


def claim_stdio() -> tuple[BinaryIO, BinaryIO]:
    """Move the protocol to descriptors of its own, where no print or library can disturb it."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    with open(os.devnull, "rb") as nothing:  # noqa: PTH123 (pathlib is slow to import)
        os.dup2(nothing.fileno(), 0)
    os.dup2(2, 1)
    sys.stdout.flush()  # what was printed before this call and is still buffered
    sys.stdout = sys.stderr
    return requests, replies


def converse(bot_class: type[Bot], requests: Iterable[bytes], replies: BinaryIO) -> None:
    try:
        _answer_all(bot_class, requests, replies)
    except StopRun as stop:
        replies.write(encode(Stop("stop", shortened(str(stop)))))
        replies.flush()


def _answer_all(bot_class: type[Bot], requests: Iterable[bytes], replies: BinaryIO) -> None:
    # Not decoded into the message types, which would refuse what a later arena may add.
    messages = (json.decode(line) for line in requests if not line.isspace())
    hello = next((message for message in messages if message.get("type") == "hello"), None)
    if hello is None:
        return
    bot = create_bot(bot_class, hello["options"])
    replies.write(encode(Ready("ready", judge=isinstance(bot, JudgeBot))))
    replies.flush()
    for message in messages:
        if reply := respond(bot, message):
            replies.write(encode(reply))
            replies.flush()


def respond(bot: Bot, message: dict[str, Any]) -> Reply | Chances | None:
    match message.get("type"):
        case "act":
            turn = Turn(
                message["view"],
                message["events"],
                message["legal"],
                message["move_ms"],
                message["bank_ms"],
            )
            action: object = bot.act(turn)
            if not isinstance(action, str):
                raise TypeError(f"act() must return one of turn.legal, not {action!r}")
            note = shortened("\n".join(turn.notes)) if turn.notes else None
            model = shortened(turn.model, MAX_MODEL_NAME) if turn.model else None
            # str() unwraps subclasses, such as NumPy's
            return Reply(message["id"], str(action), note, turn.counters or None, model)
        case "value" if isinstance(bot, JudgeBot):
            view, actions = message["view"], message["actions"]
            bot.seat = view["seat"]
            bot.rng.seed(0)
            of_actions = bot.careful_chances if message.get("careful") else bot.action_chances
            chances = of_actions(view, actions) if actions else bot.win_chances(view)
            return Chances(message["id"], [float(chance) for chance in chances])
        case "start":
            game = Game(**message["game"], rules=message["rules"])
            seat_bot(bot, game, message["seat"], message["seed"], message["clock"])
        case "end":
            bot.end(message["ranks"], message["events"])
    return None


def create_bot(bot_class: type[Bot], options: dict[str, Any]) -> Bot:
    name = bot_class.__name__
    if inspect.isabstract(bot_class):
        raise BadInputError(f"{name} must define {', '.join(bot_class.__abstractmethods__)}().")
    signature = inspect.signature(bot_class)
    if all(parameter.kind != parameter.VAR_KEYWORD for parameter in signature.parameters.values()):
        _refuse_unknown_options(name, options, list(signature.parameters))
    try:
        signature.bind(**options)
    except TypeError as error:
        raise BadInputError(f"Bad options for {name}: {error}.") from None
    try:
        return bot_class(**options)
    except ValueError as error:
        if not options:
            raise  # Then it is a bug, and its author wants the traceback.
        raise BadInputError(f"Bad options for {name}: {error}") from None


def _refuse_unknown_options(name: str, options: Iterable[str], known: list[str]) -> None:
    for option in options:
        if option not in known:
            listing = f"It takes: {', '.join(known)}." if known else "It takes none."
            advice = suggest(option, known, otherwise=listing)
            raise BadInputError(f'{name} has no option "{option}". {advice}')
