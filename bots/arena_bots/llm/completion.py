"""What is used of an endpoint's answer. Servers differ, so nearly all of it may be missing."""

import json
import re
from collections.abc import Callable
from typing import Annotated, Any, NamedTuple

from msgspec import Meta, Struct, ValidationError, convert

from arena_bots.llm.prompt import Message, characters_in

CHARACTERS_IN_A_TOKEN = 2.5  # fewer than in any prompt measured, so an estimate errs high
CUT_OFF = "the reply was cut off, so be briefer"
FILTERED = "a content filter blocked the reply"
BAD_GATEWAY = 502

_CUT_OFF_ENDS = ("length", "model_length", "max_tokens")
_FAILED_ENDS = ("error", "abort", "insufficient_system_resource")
_FILTER_CODES = ("content_filter", "content_policy_violation", "invalid_prompt")


class Completion(NamedTuple):
    text: str
    reasoning: str
    flaw: str  # why it cannot be played, whatever it says
    input_tokens: int
    output_tokens: int
    model: str  # as the endpoint names it


class AnswerError(Exception):
    """The endpoint reports an error: by its HTTP status, or inside an answer that has 200."""

    def __init__(self, status: int, report: object) -> None:
        fields = report if isinstance(report, dict) else {}
        self.code = fields.get("code")
        is_a_status = re.fullmatch("[45][0-9][0-9]", code := str(self.code))
        self.status = status if status != 200 else int(code) if is_a_status else BAD_GATEWAY
        self._metadata = found if isinstance(found := fields.get("metadata"), dict) else {}
        # A gateway's message may say only that its provider failed.
        said = [fields.get("message", report), self._metadata.get("raw")]
        lead = f"HTTP {status}" + (f", code {code}" if status == 200 and is_a_status else "")
        super().__init__(_encodable(": ".join([lead, *map(str, filter(None, said))])))

    @property
    def is_filter(self) -> bool:
        """As Azure, OpenAI and OpenRouter report a prompt that their filters block."""
        return (
            self.code in _FILTER_CODES
            or self._metadata.get("error_type") == "content_policy_violation"
            or "flagged_input" in self._metadata
        )


class _Part(Struct):
    text: str = ""


class _Message(Struct):
    content: str | list[_Part] | None = None
    reasoning_content: Any = None
    reasoning: Any = None


class _Choice(Struct):
    message: _Message | None = None
    finish_reason: str | None = None
    error: Any = None


class _Usage(Struct):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None
    total_tokens: int | None = None


class _Body(Struct):
    choices: Annotated[list[_Choice], Meta(min_length=1)]
    usage: _Usage | None = None
    model: str | None = None


def read_completion(
    status: int, answer: bytearray, messages: list[Message], redact: Callable[[str], str]
) -> Completion:
    """Raises AnswerError if it is none."""
    body = _body_of(status, answer.decode(errors="replace"))
    choice, usage = body.choices[0], body.usage or _Usage()
    end, message = choice.finish_reason or "", choice.message or _Message()
    if choice.error or end in _FAILED_ENDS:
        raise AnswerError(status, choice.error or f'the reply ended with "{end}"')
    content = message.content or ""
    text = content if isinstance(content, str) else "".join(part.text for part in content)
    reasoning = str(message.reasoning_content or message.reasoning or "")
    text, reasoning, model = (redact(_encodable(t)) for t in (text, reasoning, body.model or ""))
    sent = usage.prompt_tokens or estimate_tokens(characters_in(messages))
    written = usage.completion_tokens or 0
    if usage.prompt_tokens and usage.total_tokens:  # some count hidden reasoning only in the total
        written = max(written, usage.total_tokens - sent)
    elif usage.completion_tokens is None:
        written = estimate_tokens(len(text) + len(reasoning))
    flaw = CUT_OFF if end in _CUT_OFF_ENDS else FILTERED if "content_filter" in end else ""
    return Completion(text, reasoning, flaw, sent, written, model)


def unread(flaw: str, messages: list[Message]) -> Completion:
    """In place of a reply that did not get through, and may have been paid for."""
    return Completion("", "", flaw, estimate_tokens(characters_in(messages)), 0, "")


def estimate_tokens(characters: int) -> int:
    return round(characters / CHARACTERS_IN_A_TOKEN)


def _body_of(status: int, text: str) -> _Body:
    try:
        # Not msgspec's decoder: it refuses half of an emoji, which ends some cut-off replies.
        found = json.loads(text)
    except (ValueError, RecursionError):
        found = text
    # An error is quoted as it is decoded, since JSON's escapes would disguise a key.
    report = found.get("error") if isinstance(found, dict) else None
    if report or status != 200:
        raise AnswerError(status, report or found)
    try:
        return convert(found, _Body)
    except ValidationError:
        raise AnswerError(status, f"its answer is no chat completion: {found}") from None


def _encodable(text: str) -> str:
    return text.encode(errors="replace").decode()
