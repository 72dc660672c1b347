from types import SimpleNamespace

import msgspec

from arena.run.cluster import worker_tasks


def test_even_an_unforeseen_failure_comes_back_as_an_answer(monkeypatch):
    worker = SimpleNamespace(name="w", address="tcp://127.0.0.1:0")
    monkeypatch.setattr(worker_tasks, "get_worker", lambda: worker)
    answer = msgspec.msgpack.decode(worker_tasks.play(b"not a job"))
    assert answer.startswith("on w (tcp://127.0.0.1:0), UnpicklingError(")
