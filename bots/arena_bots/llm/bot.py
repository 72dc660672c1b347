"""One decision: ask the model, ask again with the reason, and at last fall back or forfeit."""

import time
from typing import Any

from arena.sdk import Bot, StopRun, Turn
from arena_bots.llm.completion import Completion, estimate_tokens
from arena_bots.llm.endpoint import Endpoint
from arena_bots.llm.prompt import Message, Prompter, characters_in, correction, lengthened
from arena_bots.llm.reply_parser import Reader, UnreadableError

COUNTERS = ("tokens", "output_tokens", "requests", "errors", "illegal", "retries", "fallbacks")
OWN_PARAMS = ("model", "messages", "max_tokens", "max_completion_tokens", "stream", "n")
FORFEIT = "forfeit"  # no action, so the referee records a fault
MARGIN_SECONDS = 2.0  # to answer in, on a core that many games share
MOST_SILENCES = 3  # decisions in a row without a reply in time: then the endpoint hangs
MOST_CHARACTERS_IN_A_TOKEN = 5  # more than in any prompt measured
LONGEST_PROMPT = 6_000  # tokens
FULL_CONTEXT = (4095, 4096)  # what Ollama leaves of a prompt that is a little too long


class _NoActionError(Exception):
    pass


class LlmBot(Bot):
    def __init__(
        self,
        base_url: str,
        model: str,
        api_key_env: str | None = None,
        tries: int = 3,
        forfeit: bool = False,
        max_tokens: int = 2_000,
        max_game_tokens: int | None = None,
        params: dict[str, Any] | None = None,
        check_context: bool = True,
    ) -> None:
        _require(str, "text", base_url=base_url, model=model, api_key_env=api_key_env)
        _require(bool, "true or false", forfeit=forfeit, check_context=check_context)
        _require(dict, "a table", params=params)
        counts = {"tries": tries, "max_tokens": max_tokens, "max_game_tokens": max_game_tokens}
        _require(int, "a whole number from 1 up", **counts)
        if taken := [name for name in OWN_PARAMS if name in (params or {})]:
            raise ValueError(f'params cannot set "{taken[0]}"')
        self._tries, self._forfeit, self._check_context = tries, forfeit, check_context
        self._max_tokens, self._max_game_tokens = max_tokens, max_game_tokens
        body = {"model": model, "max_tokens": max_tokens} | (params or {})
        self._endpoint = Endpoint(base_url, api_key_env, body)
        self._silences = 0

    def start(self) -> None:
        self._prompter, self._reader = Prompter(self.game), Reader(self.game)
        self._spent = 0

    def act(self, turn: Turn) -> str:
        allowed = (turn.move_ms + turn.bank_ms) / 1000
        deadline = time.monotonic() + allowed - min(MARGIN_SECONDS, allowed / 4)
        for name in COUNTERS:
            turn.count(name, 0)
        try:
            return self._ask(turn, deadline)
        except _NoActionError as reason:
            if self._forfeit:
                turn.note(f"Forfeit: {reason}.")
                return FORFEIT
            return self._fall_back(turn, str(reason))
        except TimeoutError:  # never a forfeit, since the endpoint may be to blame
            self._silences += 1
            if self._silences == MOST_SILENCES:
                raise StopRun(
                    f"the endpoint {self._endpoint.url} gave no reply in time to {MOST_SILENCES} "
                    f"decisions in a row (it hangs, or a move of {turn.move_ms:,} ms is too short)"
                ) from None
            return self._fall_back(turn, "no reply in time")
        finally:
            turn.count("retries", max(turn.counters["requests"] - 1, 0))

    def _ask(self, turn: Turn, deadline: float) -> str:
        messages = question = self._prompter.question(turn)
        for _ in range(self._tries):
            reply = self._complete(messages, turn, deadline)
            if self._check_context:
                self._require_whole_prompt(messages, reply.input_tokens, turn, deadline)
            try:
                if reply.flaw:
                    raise UnreadableError(reply.flaw)
                action = self._reader.read(reply.text, turn.legal)
            except UnreadableError as reason:
                turn.count("illegal")
                turn.note(f"Refused: {reason}.")
                messages = question + correction(reply.text, str(reason))
            else:
                turn.note(f"{reply.text.strip()}\n{reply.reasoning.strip()}".strip())
                return action
        raise _NoActionError(f"no legal action by try {self._tries}")

    def _require_whole_prompt(
        self, messages: list[Message], tokens: int, turn: Turn, deadline: float
    ) -> None:
        """Some servers cut a prompt to fit their context, and show it only in their count."""
        characters = characters_in(messages)
        if characters > tokens * MOST_CHARACTERS_IN_A_TOKEN or (
            tokens in FULL_CONTEXT  # by chance, if a longer prompt gets another count
            and self._complete(lengthened(messages), turn, deadline).input_tokens == tokens
        ):
            raise self._endpoint.stop(
                "cuts the prompt short",
                f"it read {tokens:,} tokens of {characters:,} characters. Give the model a context "
                f"of {LONGEST_PROMPT + self._max_tokens:,} tokens or more, in Ollama by "
                "OLLAMA_CONTEXT_LENGTH. If its counts are wrong, set check_context = false",
            )

    def _complete(self, messages: list[Message], turn: Turn, deadline: float) -> Completion:
        most = estimate_tokens(characters_in(messages)) + self._max_tokens
        if self._max_game_tokens is not None and self._spent + most > self._max_game_tokens:
            raise _NoActionError("another request could exceed max_game_tokens")
        reply = self._endpoint.complete(messages, deadline, turn.count)
        self._silences = 0
        turn.model = reply.model or turn.model
        self._spent += reply.input_tokens + reply.output_tokens
        turn.count("tokens", reply.input_tokens + reply.output_tokens)
        turn.count("output_tokens", reply.output_tokens)
        return reply

    def _fall_back(self, turn: Turn, reason: str) -> str:
        turn.count("fallbacks")
        turn.note(f"A random action: {reason}.")
        return self.rng.choice(turn.legal)


def _require(kind: type, wanted: str, **options: object) -> None:
    """The value is not quoted, since it may be a key in the wrong place."""
    for name, value in options.items():
        is_low = type(value) is int and value < 1
        if value is not None and (type(value) is not kind or is_low):
            raise ValueError(f"{name} must be {wanted}")
