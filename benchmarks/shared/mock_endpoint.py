"""A chat endpoint on loopback that misbehaves on purpose, and keeps its own counts."""

import contextlib
import json
import random
import re
import threading
import time
from collections import Counter, defaultdict
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

LEGAL_FORMS = {
    "plain": "That seems best.\nACTION: {name}",
    "wrong case": "action: {swapped}",
    "chatter": "Sure! ACTION: {name}\nMy other choice: to pass. Good luck, everyone!",
    "code fence": '```json\n{{"reason": "It pays.", "action": "{name}"}}\n```',
    "number": "**Action:** {number}",
}
ILLEGAL_FORMS = {"empty": "", "cut off": "Let me think.\nACTION: {half}", "prose": "Hmm, {name}?"}
KINDS = [*LEGAL_FORMS, *LEGAL_FORMS, *ILLEGAL_FORMS, "429", "500"]


class Answer(NamedTuple):
    body: object  # bytes are sent as they are
    status: int = 200
    headers: tuple[tuple[str, str], ...] = ()
    trickle: float = 0  # seconds of blank lines before the body


def completion(text, finish="stop", usage=(3000, 10), model=None, **message):
    choice = {"message": {"role": "assistant", "content": text} | message, "finish_reason": finish}
    counts = usage and {"prompt_tokens": usage[0], "completion_tokens": usage[1]}
    return Answer({"choices": [choice], "usage": counts, "model": model})


def error(status, message="no", code=None, **headers):
    named = tuple((name.replace("_", "-"), value) for name, value in headers.items())
    return Answer({"error": {"message": message, "code": code}}, status, named)


def legal_in(request):
    listing = "\n".join(message["content"] for message in request["messages"]).partition(
        "Legal actions:"
    )[2]
    return re.findall(r"^\d+\. ([^:\n]+)", listing, flags=re.MULTILINE)


class Unruly:
    """Draws each answer from KINDS. `counts` is what each model's bot should count."""

    def __init__(self, seed=0, tries=3):
        self.counts, self.kinds = defaultdict(Counter), Counter()
        self.chosen = Counter()  # the actions that its legal replies named
        self._seed, self._tries = seed, tries
        self._open = {}  # by question: the requests and the illegal replies so far
        self._seen = Counter()

    def __call__(self, request):
        question = request["model"] + request["messages"][1]["content"]
        self._seen[hash(question)] += 1
        rng = random.Random(f"{self._seed} {self._seen[hash(question)]} {question}")
        kind, counts = rng.choice(KINDS), self.counts[request["model"]]
        requests, illegal = self._open.pop(question, (0, 0))
        self.kinds[kind] += 1
        counts.update(requests=1, retries=int(requests > 0))
        if kind.isdigit():
            counts["errors"] += 1
            self._open[question] = requests + 1, illegal
            return error(int(kind), retry_after_ms="1")
        number, name = rng.choice(list(enumerate(legal_in(request), 1)))
        if kind in LEGAL_FORMS:
            self.chosen[name] += 1
        else:
            counts["illegal"] += 1
            if illegal + 1 == self._tries:
                counts["fallbacks"] += 1
            else:
                self._open[question] = requests + 1, illegal + 1
        form = (LEGAL_FORMS | ILLEGAL_FORMS)[kind]
        text = form.format(name=name, swapped=name.swapcase(), number=number, half=name[:-1])
        usage = rng.randrange(3000, 4000), rng.randrange(200)
        counts.update(tokens=sum(usage), output_tokens=usage[1])
        return completion(text, "length" if kind == "cut off" else "stop", usage)


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        headers = {name.lower(): value for name, value in self.headers.items()}
        with self.server.lock:
            answer = self.server.respond(request | {"headers": headers, "path": self.path})
        body = answer.body if isinstance(answer.body, bytes) else json.dumps(answer.body).encode()
        blanks = round(answer.trickle * 20)
        self.send_response(answer.status)
        for header in (*answer.headers, ("Content-Length", blanks + len(body))):
            self.send_header(*header)
        self.end_headers()
        with contextlib.suppress(ConnectionError):
            for _ in range(blanks):
                self.wfile.write(b"\n")
                time.sleep(0.05)
            self.wfile.write(body)

    def log_message(self, *_):
        pass


@contextlib.contextmanager
def serving(respond):
    """Yields the base URL. `respond` takes a request's JSON and `headers`, and gives an Answer."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.respond, server.lock = respond, threading.Lock()
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/v1"
        finally:
            server.shutdown()
