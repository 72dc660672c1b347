"""Reading a bot's answers. Whatever the bytes, the outcome is an answer or a fault."""

import re
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from contextlib import suppress
from typing import Literal, TypeVar

from msgspec import DecodeError, Raw, Struct, json

from arena.process.faults import BotFaultError, StopRequestError
from arena.protocol.messages import Chances, RequestId, Stop, Value
from arena.referee.seat_notes import Notebook

QUOTED_CHARACTERS = 200
CAUSE_CHARACTERS = 1_000
ROUNDING = 0.01  # by which a judge's chances may miss their range or their sum


class _Ready(Struct):
    """`Ready`, with the field that may hold anything left unread."""

    type: Literal["ready"]
    judge: Raw = Raw()


class _Reply(Struct):
    """`Reply`, with the fields that may hold anything left unread."""

    id: RequestId
    action: str
    note: Raw = Raw()
    counters: Raw = Raw()
    model: Raw = Raw()


_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*+"?|\[+|\]+|[{}:,]')
_READY = json.Decoder(_Ready)
_REPLY = json.Decoder(_Reply)
_CHANCES = json.Decoder(Chances)

Message = TypeVar("Message")


def read_ready(line: bytes) -> bool:
    """Returns whether the bot offers to judge."""
    return bytes(_decode(_READY, line, '{"type":"ready"}').judge) == b"true"


def read_choice(
    line: bytes, request_id: int, legal: list[str], notebook: Notebook | None = None
) -> int:
    """The index in `legal` of the action that the line names."""
    try:
        reply = _REPLY.decode(line) if line.isascii() else _unusual_reply(line)
    except (DecodeError, RecursionError):
        reply = _unusual_reply(line)
    if (reply.note or reply.counters or reply.model) and notebook is not None:
        notebook.add(*(bytes(raw).decode() for raw in (reply.note, reply.counters, reply.model)))
    _require_id(reply.id, request_id, line)
    try:
        return legal.index(reply.action)
    except ValueError:
        detail = f"chose {_quote(reply.action.encode())}, which is not legal"
        raise BotFaultError("illegal", detail) from None


def read_chances(line: bytes, request: Value) -> list[float]:
    answer = _decode(_CHANCES, line, "an id and a list of chances")
    _require_id(answer.id, request.id, line)
    chances = answer.chances
    wanted, each = (
        (len(request.actions), "action")
        if request.actions
        else (len(request.view["players"]), "seat")
    )
    if len(chances) != wanted:
        flaw = f"there must be {wanted} chances, one for each {each}"
    elif not all(-ROUNDING <= chance <= 1 + ROUNDING for chance in chances):
        flaw = "a chance must be from 0 to 1"
    elif not request.actions and abs(sum(chances) - 1) > ROUNDING * wanted:
        flaw = "the seats' chances must add up to 1"
    else:
        return [min(max(chance, 0.0), 1.0) for chance in chances]
    raise BotFaultError("protocol", f"answered {_quote(line)}, but {flaw}")


def _require_id(answered: int, asked: int, line: bytes) -> None:
    if answered != asked:
        raise BotFaultError("protocol", f"answered {_quote(line)} to request {asked}")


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
    with suppress(DecodeError, UnicodeDecodeError, RecursionError):
        stop = json.decode(line.removeprefix(BOM_UTF8), type=Stop)
        raise StopRequestError(stop.cause[:CAUSE_CHARACTERS])
    if line.startswith((BOM_UTF16_LE, BOM_UTF16_BE, b"{\0", b"\0{")):
        cause = "it is UTF-16. Set the encoding of stdout to UTF-8"
    elif not line.removeprefix(BOM_UTF8).lstrip().startswith(b"{"):
        cause += ". Only answers may go to stdout: print anything else to stderr"
    raise BotFaultError("protocol", f"answered {_quote(line)} instead of {expected}: {cause}")


def _quote(raw: bytes) -> str:
    text = raw.rstrip(b"\r\n").decode(errors="replace")
    return repr(text[:QUOTED_CHARACTERS]) + ("..." if len(text) > QUOTED_CHARACTERS else "")


def _unusual_reply(line: bytes) -> _Reply:
    try:
        return _decode(_REPLY, line, "an id and an action")
    except BotFaultError as fault:
        return _decode_around_remarks(line, fault)


def _decode_around_remarks(line: bytes, fault: BotFaultError) -> _Reply:
    rest, remarks = _set_remarks_aside(line)
    try:
        reply = _decode(_REPLY, rest, "")
    except BotFaultError:
        raise fault from None
    reply.note, reply.counters = Raw(remarks.get("note", "")), Raw(remarks.get("counters", ""))
    return reply


def _set_remarks_aside(line: bytes) -> tuple[bytes, dict[str, str]]:
    """The line with a null for its note and its counters, and their text.

    The decoder refuses some values that bots' libraries write: NaN, half of an emoji, deep nests.
    """
    try:
        text = line.decode()
    except UnicodeDecodeError:
        return line, {}
    remarks: dict[str, str] = {}
    kept, copied, depth, start, key, previous = [], 0, 0, 0, "", ""
    for token in _TOKEN.finditer(text):
        word = token[0]
        if depth == 1 and word == ":":
            key, start = previous.strip('"'), token.end()
        elif depth == 1 and word[0] in ",}" and key in ("note", "counters"):
            remarks[key] = text[start : token.start()].strip()
            kept += [text[copied:start], "null"]
            copied, key = token.start(), ""
        if word[0] in "[{]}":
            depth += len(word) if word[0] in "[{" else -len(word)
        previous = word
    return "".join([*kept, text[copied:]]).encode(), remarks
