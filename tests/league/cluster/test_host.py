from types import SimpleNamespace

import msgspec

from arena.league.cluster import host


def test_even_an_unforeseen_failure_comes_back_as_an_answer(monkeypatch):
    worker = SimpleNamespace(name="w", address="tcp://127.0.0.1:0")
    monkeypatch.setattr(host, "get_worker", lambda: worker)
    answer = msgspec.msgpack.decode(host.play(b"not a job"))
    assert answer.startswith("on w (tcp://127.0.0.1:0), ValidationError(")
