"""One completion from a chat endpoint before a deadline, through rate limits and passing errors."""

import asyncio
import contextlib
import os
import random
import re
import time
from collections.abc import Callable, Mapping
from email.utils import parsedate_to_datetime
from typing import Any
from urllib.parse import urlsplit
from urllib.request import proxy_bypass

import httpx2

from arena.sdk import StopRun
from arena_bots.llm.completion import FILTERED, AnswerError, Completion, read_completion, unread
from arena_bots.llm.prompt import Message, without_system_role

SHORTEST_KEY = 8  # a shorter one is a placeholder, and would match innocent text
CONNECT_SECONDS = 5
FIRST_WAIT_SECONDS = 0.25
LONGEST_WAIT_SECONDS = 16
MOST_FAILURES = 8  # in a row. A rate limit is none, and is waited out while the clock allows
CAUSE_CHARACTERS = 300
MOST_BYTES = 4 << 20  # in one answer

_NO_SYSTEM_ROLE = re.compile(r"\broles?\b|system (message|prompt)|developer instruction", re.I)


class _PassingError(Exception):
    """The same request may succeed later."""

    def __init__(self, cause: str, wait: float | None = None, is_rate_limit: bool = False) -> None:
        super().__init__(cause)
        self.wait, self.is_rate_limit = wait, is_rate_limit


class Endpoint:
    def __init__(self, base_url: str, key_variable: str | None, body: dict[str, Any]) -> None:
        """`body` is all of a request but its messages."""
        self.url = _checked_url(base_url)
        self._key_variable = key_variable
        self._key = "" if key_variable is None else _key_in(key_variable)
        self._body = body
        self._has_system_role = True
        # Asynchronous, since only that can cancel a reply that trickles in past the deadline.
        self._runner = asyncio.Runner()
        self._client = _client_for(base_url, self._key)

    def complete(
        self, messages: list[Message], deadline: float, count: Callable[[str], None]
    ) -> Completion:
        """Raises TimeoutError if the model is too slow, and StopRun if the endpoint is at fault."""
        failures, waits, last = 0, 0, None
        while True:
            count("requests")
            try:
                return self._runner.run(self._request(messages, deadline - time.monotonic()))
            except TimeoutError:
                if last is None:
                    raise
                break
            except _PassingError as error:
                last = error
            count("errors")
            failures += not last.is_rate_limit
            wait = _backoff(waits) if last.wait is None else last.wait
            if failures == MOST_FAILURES or time.monotonic() + wait >= deadline:
                break
            time.sleep(wait)
            waits += 1
        problem = "is rate-limited for longer than the clock allows" if last.is_rate_limit else ""
        raise self.stop(problem or "is down", str(last))

    async def _request(self, messages: list[Message], seconds: float) -> Completion:
        sent = messages if self._has_system_role else without_system_role(messages)
        body, answer = self._body | {"messages": sent}, bytearray()
        try:
            async with (
                asyncio.timeout(seconds),
                self._client.stream("POST", "chat/completions", json=body) as response,
            ):
                async for chunk in response.aiter_bytes():
                    answer += chunk
                    if len(answer) > MOST_BYTES:
                        break
        except httpx2.RequestError as error:
            raise _PassingError(str(error) or type(error).__name__) from None
        if len(answer) > MOST_BYTES and response.is_success:
            return unread(f"the reply is over {MOST_BYTES >> 20} MB", messages)
        try:
            return read_completion(response.status_code, answer, messages, self._without_key)
        except AnswerError as error:
            if error.is_filter:
                return unread(FILTERED, messages)
            raise self._verdict_on(error, _asked_wait(response.headers)) from None

    def _verdict_on(self, error: AnswerError, wait: float | None) -> Exception:
        status, cause = error.status, str(error)
        if status == 400 and "max_completion_tokens" in cause and "max_tokens" in self._body:
            # OpenAI's reasoning models take only the newer name, and some servers only the older.
            self._body["max_completion_tokens"] = self._body.pop("max_tokens")
            return _PassingError(cause, wait=0)
        if status in (400, 422, 500) and self._has_system_role and _NO_SYSTEM_ROLE.search(cause):
            self._has_system_role = False
            return _PassingError(cause, wait=0)
        if status == 401:  # Its text is left out: it often quotes a part of the key.
            if self._key_variable is None:
                return self.stop("needs a key", "name its variable in api_key_env")
            return self.stop(f"refuses the key in {self._key_variable}", "HTTP 401")
        # A 402 that says when to come back is about requests in flight, and not about credit.
        is_rate_limit = status == 429 or (status == 402 and wait is not None)
        may_pass = is_rate_limit or status in (408, 409) or status >= 500
        if may_pass and error.code != "insufficient_quota":
            return _PassingError(cause, wait, is_rate_limit)
        if 300 <= status < 400:
            return self.stop("has moved, so base_url must change", cause)
        return self.stop("refuses the request", cause)

    def stop(self, problem: str, cause: str) -> StopRun:
        cause = " ".join(self._without_key(cause).split())[:CAUSE_CHARACTERS]
        return StopRun(f"the endpoint {self.url} {problem} ({cause})")

    def _without_key(self, text: str) -> str:
        """The referee does this too, but cannot find a key that has been cut short."""
        return text.replace(self._key, "[secret]") if len(self._key) >= SHORTEST_KEY else text


def _client_for(url: str, key: str) -> httpx2.AsyncClient:
    # Left to itself, the client sets up every proxy of the environment, even those it will not use.
    direct = httpx2.AsyncHTTPTransport() if proxy_bypass(urlsplit(url).netloc) else None
    try:
        return httpx2.AsyncClient(
            base_url=url,
            headers={"Authorization": f"Bearer {key}"} if key else {},
            timeout=httpx2.Timeout(None, connect=CONNECT_SECONDS),
            transport=direct,
        )
    except (ValueError, httpx2.InvalidURL):  # not quoted, since it may hold a password
        raise StopRun(
            "HTTP_PROXY, HTTPS_PROXY and ALL_PROXY must be http://, https:// or socks5:// "
            f"addresses. Correct them, or add {urlsplit(url).hostname} to NO_PROXY"
        ) from None


def _checked_url(url: str) -> str:
    with contextlib.suppress(ValueError):
        parts = urlsplit(url)
        is_plain = url.isprintable() and not set(url) & set("@?# ")
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and is_plain:
            return url
    raise ValueError(
        'base_url must be like "http://127.0.0.1:8080/v1", with no password and no query'
    )


def _key_in(variable: str) -> str:
    if not re.fullmatch(r"[A-Za-z_]\w*", variable):
        raise ValueError("api_key_env must be the name of an environment variable, not the key")
    key = os.environ.get(variable, "").strip()
    if not key:
        name = variable if variable.isupper() else "that api_key_env names"  # it may be the key
        raise StopRun(f"its key is missing: the environment variable {name} is not set")
    if not re.fullmatch(r"[!-~]+", key):
        raise StopRun(f"the key in {variable} has a space, a line break or a non-ASCII character")
    return key


def _asked_wait(headers: Mapping[str, str]) -> float | None:
    """Retry-After is seconds or a date."""
    after = headers.get("retry-after", "")
    readings: list[Callable[[], float]] = [
        lambda: float(headers.get("retry-after-ms", "")) / 1000,
        lambda: float(after),
        lambda: parsedate_to_datetime(after).timestamp() - time.time(),
    ]
    for reading in readings:
        with contextlib.suppress(ValueError, OverflowError):
            if (seconds := reading()) > 0:
                return seconds
    return None


def _backoff(waits: int) -> float:
    """With jitter, so that games which failed together do not come back together."""
    seconds = min(FIRST_WAIT_SECONDS * 2.0 ** min(waits, 16), LONGEST_WAIT_SECONDS)
    return seconds * random.uniform(0.75, 1.25)
