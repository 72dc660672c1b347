"""Reading a bot's answers. Whatever the bytes, the outcome is an answer or a fault."""

from codecs import BOM_UTF8
from typing import TypeVar

from msgspec import DecodeError, json

from arena.protocol.messages import Ready, Reply
from arena.referee.faults import BotFaultError

QUOTED_CHARACTERS = 200

_READY = json.Decoder(Ready)
_REPLY = json.Decoder(Reply)

Message = TypeVar("Message")


def read_ready(line: bytes) -> None:
    _decode(_READY, line, '{"type":"ready"}')


def read_choice(line: bytes, request_id: int, legal: list[str]) -> int:
    """The index in `legal` of the action that the line names."""
    reply = _decode(_REPLY, line, "an id and an action")
    if reply.id != request_id:
        raise BotFaultError("protocol", f"answered {_quote(line)} to request {request_id}")
    try:
        return legal.index(reply.action)
    except ValueError:
        detail = f"chose {_quote(reply.action.encode())}, which is not legal"
        raise BotFaultError("illegal", detail) from None


def _decode(decoder: json.Decoder[Message], line: bytes, expected: str) -> Message:
    try:
        # As text first, since msgspec does not check the encoding of fields that it skips.
        return decoder.decode(line.removeprefix(BOM_UTF8).decode())
    except UnicodeDecodeError:
        cause = "it is not UTF-8"
    except RecursionError:
        cause = "it is nested too deeply"
    except DecodeError as error:
        cause = str(error)[:QUOTED_CHARACTERS]
    raise BotFaultError("protocol", f"answered {_quote(line)} instead of {expected}: {cause}")


def _quote(raw: bytes) -> str:
    text = raw.rstrip(b"\r\n").decode(errors="replace")
    return repr(text[:QUOTED_CHARACTERS]) + ("..." if len(text) > QUOTED_CHARACTERS else "")
