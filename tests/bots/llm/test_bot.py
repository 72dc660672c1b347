"""The bot in this process, against scripted answers."""

import contextlib
import os
import socket
import time
import tracemalloc
from email.utils import formatdate

import pytest

from arena.engine import Game
from arena.engine.words import describe_request, describe_rules
from arena.sdk import StopRun, Turn, play
from arena.sdk.bot import seat_bot
from benchmarks.shared.mock_endpoint import Answer, completion, error, legal_in, serving

pytest.importorskip("httpx2")

from arena_bots.llm import endpoint
from arena_bots.llm.bot import LlmBot

KEY = "sk-canary/0123456789"
GAME = Game(2)
LEGAL = ["move 2", "move 3"]
GOOD = completion("It is near.\nACTION: move 3")


@pytest.fixture(autouse=True)
def no_proxies(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)


@pytest.fixture
def waits(monkeypatch):
    """The waits between requests, which are noted and skipped."""
    noted = []

    class Clock:
        monotonic, time, sleep = time.monotonic, time.time, noted.append

    monkeypatch.setattr(endpoint, "time", Clock)
    return noted


class Seat:
    def __init__(self, url, requests, **options):
        self.requests = requests
        self.bot = LlmBot(url, "small", **options)
        seat_bot(self.bot, GAME, 0, 1, "wall")

    def act(self, move_ms=100_000):
        self.turn = Turn(GAME.new_state(seed=1).view(0), [], LEGAL, move_ms, 0)
        return self.bot.act(self.turn)

    def counted(self, *names):
        return [self.turn.counters[name] for name in names]


@pytest.fixture
def seat(monkeypatch, waits):
    """Seats a bot whose endpoint gives these answers, and then the last one for ever."""
    monkeypatch.setenv("MY_KEY", KEY)
    with contextlib.ExitStack() as servers:

        def make(*answers, **options):
            requests = []

            def respond(request):
                requests.append(request)
                return answers[min(len(requests), len(answers)) - 1]

            return Seat(servers.enter_context(serving(respond)), requests, **options)

        yield make


def test_the_reasoning_is_the_note_and_the_options_reach_the_request(seat):
    answer = completion("ACTION: move 3", reasoning_content="Spice pays.")
    model = seat(answer, api_key_env="MY_KEY", max_tokens=50, params={"temperature": 0})
    assert (model.act(), model.turn.notes) == ("move 3", ["ACTION: move 3\nSpice pays."])
    assert model.counted("tokens", "output_tokens", "retries", "fallbacks") == [3010, 10, 0, 0]
    (request,) = model.requests
    assert (request["model"], request["max_tokens"], request["temperature"]) == ("small", 50, 0)
    assert request["headers"]["authorization"] == f"Bearer {KEY}"
    assert request["path"] == "/v1/chat/completions"


def test_only_what_the_entry_names_is_sent(seat, monkeypatch):
    for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"OPENAI_{name}", "other")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "Authorization: Bearer other\nX-Team: other")
    keyless, keyed = seat(GOOD), seat(GOOD, api_key_env="MY_KEY")
    for model, key in ((keyless, None), (keyed, f"Bearer {KEY}")):
        model.act()
        headers = model.requests[0]["headers"]
        assert headers.get("authorization") == key
        assert "other" not in repr(headers)


@pytest.fixture
def closed_port():
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        yield closed.getsockname()[1]


@pytest.mark.parametrize("scheme", ["socks5", "socks5h", "socks4", "socks", "http"])
def test_a_proxy_that_is_exempted_does_not_matter(seat, monkeypatch, closed_port, scheme):
    monkeypatch.setenv("ALL_PROXY", f"{scheme}://127.0.0.1:{closed_port}")
    monkeypatch.setenv("NO_PROXY", "localhost,127.0.0.1")
    assert seat(GOOD).act() == "move 3"


@pytest.mark.parametrize(("scheme", "cause"), [("socks5", "is down"), ("socks4", "NO_PROXY")])
def test_a_proxy_that_fails_stops_the_run(seat, monkeypatch, closed_port, scheme, cause):
    monkeypatch.setenv("ALL_PROXY", f"{scheme}://me:canary@127.0.0.1:{closed_port}")
    with pytest.raises(StopRun, match=cause) as stop:
        seat(GOOD).act()
    assert "canary" not in str(stop.value)


def test_a_proxy_is_used(monkeypatch, closed_port):
    with serving(lambda _: GOOD) as proxy:
        monkeypatch.setenv("HTTP_PROXY", proxy.removesuffix("/v1"))
        assert Seat(f"http://127.0.0.1:{closed_port}/v1", []).act() == "move 3"


def ended(finish, **choice):
    """With what may be the start of a longer action."""
    message = {"content": "ACTION: move 2"}
    return Answer({"choices": [{"message": message, "finish_reason": finish} | choice]})


@pytest.mark.parametrize(
    "answer",
    [
        ended("error"),
        ended("abort"),
        ended("error", error={"code": 502, "message": "Lost"}),
        ended(None, error={"code": "server_error"}),
        Answer(ended("stop").body | {"error": {"code": 503}}),
    ],
)
def test_a_failure_inside_a_200_is_the_endpoints(seat, answer):
    model = seat(answer, GOOD, tries=1, forfeit=True)
    assert model.act() == "move 3"
    assert model.counted("errors", "illegal") == [1, 0]


@pytest.mark.parametrize(
    "answer",
    [error(200, code=429), ended("error", error={"code": 429}), error(402, retry_after="2")],
)
def test_a_rate_limit_in_another_form_is_waited_out(seat, answer):
    model = seat(*[answer] * 12, GOOD)
    assert model.act() == "move 3"
    assert model.counted("errors", "illegal") == [12, 0]


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        (completion("ACTION: move 2\nUnless the", "length"), "cut off"),
        (completion("First choice: move 2.\nBut", "length"), "cut off"),
        (ended("content_filter"), "content filter"),
        (error(400, code="content_filter"), "content filter"),
        (error(400, code="invalid_prompt"), "content filter"),
        (Answer({"error": {"code": 403, "metadata": {"flagged_input": "x"}}}, 403), "filter"),
    ],
)
def test_a_reply_that_is_not_whole_is_refused(seat, answer, reason):
    model = seat(answer, GOOD)
    assert model.act() == "move 3"
    assert reason in model.turn.notes[0]
    assert model.counted("errors", "illegal") == [0, 1]


def test_a_choice_with_no_message_is_an_empty_reply_whose_tokens_count(seat):
    usage = {"prompt_tokens": 3000, "completion_tokens": 0, "total_tokens": 3500}
    model = seat(Answer({"choices": [{"finish_reason": "stop"}], "usage": usage}), tries=1)
    model.act()
    assert model.counted("tokens", "output_tokens", "illegal", "errors") == [3500, 500, 1, 0]


def test_a_huge_reply_is_refused_unread(seat):
    model = seat(Answer(bytes(300_000_000)), GOOD)
    tracemalloc.start()
    try:
        assert model.act() == "move 3"
        assert tracemalloc.get_traced_memory()[1] < 30_000_000
    finally:
        tracemalloc.stop()
    assert model.turn.notes[0] == "Refused: the reply is over 4 MB."


@pytest.mark.parametrize(
    "refusal",
    [
        Answer({"message": "System role not supported"}, 400),
        error(500, "Conversation roles must alternate user/assistant"),
        Answer({"error": {"message": "Failed", "metadata": {"raw": "No system prompt"}}}, 400),
    ],
)
def test_with_no_system_role_the_rules_go_in_the_user_message(seat, refusal):
    model = seat(refusal, GOOD)
    assert [model.act(), model.act()] == ["move 3"] * 2
    first, second, third = (request["messages"] for request in model.requests)
    assert second == [{"role": "user", "content": "\n\n".join(m["content"] for m in first)}]
    assert [message["role"] for message in third] == ["user"]


def counting(tokens):
    return completion("ACTION: move 3", usage=(tokens, 10))


@pytest.mark.parametrize("tokens", [1026, 4095, 4096])
def test_a_prompt_that_was_cut_short_stops_the_run(seat, tokens):
    with pytest.raises(StopRun, match=f"read {tokens:,} tokens.* context of 8,000 tokens"):
        seat(counting(tokens)).act()
    assert seat(counting(tokens), check_context=False).act() == "move 3"


def test_a_prompt_may_be_as_long_as_a_context_by_chance(seat):
    model = seat(counting(4096), counting(4120))
    assert model.act() == "move 3"
    first, second = (request["messages"][1]["content"] for request in model.requests)
    assert len(second) > len(first)
    assert model.counted("tokens") == [4106 + 4130]


def test_it_asks_again_with_the_reason(seat):
    model = seat(completion("ACTION: move 9"), GOOD)
    assert model.act() == "move 3"
    first, second = (request["messages"] for request in model.requests)
    assert second[:3] == [*first, {"role": "assistant", "content": "ACTION: move 9"}]
    assert '"move 9" is not legal now' in second[3]["content"]
    assert model.counted("tokens", "illegal", "retries", "fallbacks") == [6020, 1, 1, 0]


def test_after_its_tries_it_falls_back_or_forfeits(seat):
    model = seat(completion(None), tries=2)
    assert model.act() in LEGAL
    assert model.counted("requests", "retries", "fallbacks") == [2, 1, 1]
    strict = seat(completion(None), forfeit=True)
    assert strict.act() == "forfeit"
    assert strict.counted("requests", "fallbacks") == [3, 0]


def test_the_cap_is_never_exceeded_and_each_game_has_its_own(seat):
    model = seat(completion("1", usage=(2000, 100)), max_tokens=100, max_game_tokens=8000)
    for _ in range(6):
        model.act()
    assert 2 <= len(model.requests) <= 8000 // 2100
    assert model.counted("tokens", "fallbacks") == [0, 1]
    model.bot.start()
    model.act()
    assert model.counted("tokens", "fallbacks") == [2100, 0]


def test_tokens_are_estimated_where_the_endpoint_counts_none(seat):
    model = seat(completion([{"type": "text", "text": "\ud83d\nACTION: move 3"}], usage=None))
    assert model.act() == "move 3"
    characters = sum(len(message["content"]) for message in model.requests[0]["messages"])
    assert characters / 4 < model.turn.counters["tokens"] < characters / 2
    assert model.turn.notes[0].encode() == b"?\nACTION: move 3"


def test_it_waits_as_long_as_it_is_told_and_else_ever_longer(seat, waits):
    limits = [error(429, retry_after=after) for after in ("7", formatdate(time.time() + 60))]
    model = seat(error(500), Answer(b"<html>"), error(429, retry_after="nan"), *limits, GOOD)
    assert model.act() == "move 3"
    assert waits[0] < waits[1] < waits[2] < waits[3] == 7 < waits[4] <= 60
    assert model.counted("errors", "retries", "illegal") == [5, 5, 0]


def test_the_newer_name_of_max_tokens_is_used_on_request(seat):
    model = seat(error(400, "Use 'max_completion_tokens' instead."), GOOD, max_tokens=9)
    assert model.act() == "move 3"
    assert model.requests[1].keys() == {
        "model",
        "max_completion_tokens",
        "messages",
        "headers",
        "path",
    }


@pytest.mark.parametrize(
    ("answer", "cause", "requests"),
    [
        (error(401, f"Bad key {KEY[:12]}***"), "refuses the key in MY_KEY", 1),
        (error(404, f"No model for {KEY}"), r"HTTP 404: No model for \[secret\]", 1),
        (error(403, "x" * 278 + KEY), "HTTP 403", 1),
        (Answer(b'{"detail": "sk-canary\\/0123456789"}', 400), "HTTP 400", 1),
        (error(429, "Pay up", code="insufficient_quota"), "Pay up", 1),
        (error(429, retry_after="3600"), "rate-limited for longer than the clock", 1),
        (error(503, KEY), r"is down \(HTTP 503", 8),
        (Answer({"error": KEY}), "is down", 8),
        (Answer({"choices": [], "id": KEY}), "no chat completion", 8),
        (error(402, "No credit"), "No credit", 1),
        (error(200, "No credit", code=402), "HTTP 200, code 402: No credit", 1),
        (error(307, location="/v2/chat/completions"), "has moved", 1),
        (error(400, "Unknown role"), "refuses the request", 2),
    ],
)
def test_the_endpoints_failure_stops_the_run_and_quotes_no_key(seat, answer, cause, requests):
    model = seat(answer, api_key_env="MY_KEY", forfeit=True)
    with pytest.raises(StopRun, match=cause) as stop:
        model.act()
    assert "canary" not in str(stop.value)
    assert len(model.requests) == requests


def test_an_endpoint_that_does_not_listen_stops_the_run(waits, closed_port):
    with pytest.raises(StopRun, match="is down"):
        Seat(f"http://127.0.0.1:{closed_port}/v1", []).act()


def test_a_late_reply_is_no_forfeit_and_three_in_a_row_stop_the_run(seat):
    model = seat(GOOD._replace(trickle=60), forfeit=True)
    for _ in range(2):
        assert model.act(move_ms=300) in LEGAL
        assert model.turn.notes == ["A random action: no reply in time."]
    with pytest.raises(StopRun, match="no reply in time to 3 decisions"):
        model.act(move_ms=300)


@pytest.mark.parametrize(
    ("options", "refusal"),
    [
        ({"base_url": ""}, "base_url must be like"),
        ({"base_url": "127.0.0.1:8080"}, "base_url must be like"),
        ({"base_url": "http://me:canary@127.0.0.1/v1"}, "no password"),
        ({"base_url": "http://127.0.0.1:port/v1"}, "base_url must be like"),
        ({"model": 3}, "model must be text"),
        ({"tries": 0}, "tries must be a whole number"),
        ({"max_game_tokens": "1M"}, "max_game_tokens must be a whole number"),
        ({"forfeit": "no"}, "true or false"),
        ({"params": {"stream": True}}, 'cannot set "stream"'),
        ({"api_key_env": KEY}, "not the key"),
        ({"api_key_env": "hf_canary0123"}, "is not set"),
        ({"api_key_env": "UNSET_KEY"}, "UNSET_KEY is not set"),
        ({"api_key_env": "TORN_KEY"}, "line break"),
    ],
)
def test_bad_options_are_refused_unquoted(options, refusal, monkeypatch):
    monkeypatch.setenv("TORN_KEY", f"{KEY}\nmore")
    with serving(None) as url, pytest.raises((ValueError, StopRun), match=refusal) as caught:
        LlmBot(**{"base_url": url, "model": "small"} | options)
    assert "canary" not in str(caught.value)


def test_a_prompt_is_the_rules_and_what_its_seat_was_told():
    """The engine's own tests hold a view and its events to what the seat may know."""
    expected, asked = [], []

    class Witness(LlmBot):
        def start(self):
            super().start()
            self.told = []

        def act(self, turn):
            self.told.append(turn.events)
            events = [event for some in self.told[-8:] for event in some]
            expected.append(describe_request(self.game, turn.view, events, turn.legal))
            return super().act(turn)

    def respond(request):
        asked.append([message["content"] for message in request["messages"]])
        return completion(legal_in(request)[0], usage=None)

    game = Game(4, ["mocha", "letters"], max_rounds=2)
    with serving(respond) as url:
        bots = [Witness(url, "small") for _ in range(4)]
        for seed in (1, 2):
            play(bots, game, seed=seed, move_ms=100_000)
    (rules,) = {rules for rules, _ in asked}
    assert rules.startswith(describe_rules(game))
    assert [question.rpartition("\n\n")[0] for _, question in asked] == expected
