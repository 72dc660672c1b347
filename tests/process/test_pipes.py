"""Floods, deaf bots, and what is kept of a crash."""

import json
import tracemalloc

import pytest
from scripted_games import FREE, PATIENT, blamed, play_game

from arena.process.faults import BotFaultError
from arena.referee.bot_process import BotProcess

pytestmark = pytest.mark.slow

TWENTY_MB = "for _ in range(320): os.write({}, b'x' * 65536)"


@pytest.fixture
def flat_memory():
    tracemalloc.start()
    yield
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 6 * 2**20


@pytest.mark.usefixtures("flat_memory")
def test_a_line_without_end_is_a_protocol_fault(scripted):
    game = play_game(scripted(act=TWENTY_MB.format(1)), scripted())
    assert blamed(game) == [(0, "protocol")]
    assert "1 MB" in game.faults[0].detail


def test_a_long_line_within_the_limit_is_read(scripted):
    assert not play_game(scripted(act="answer(note='x' * 999_000 * nth(1))"), scripted()).faults


@pytest.mark.usefixtures("flat_memory")
def test_a_flood_on_stderr_is_no_fault(scripted):
    noisy = scripted(act=f"if nth(1):\n {TWENTY_MB.format(2)}\nanswer()")
    assert not play_game(noisy, scripted()).faults


def test_a_closed_stderr_is_no_fault(scripted):
    assert not play_game(scripted(load="os.close(2)"), scripted()).faults


@pytest.mark.timeout(20)
def test_writes_have_a_deadline_too(scripted):
    deaf = scripted(hello="""write(b'{"type":"ready"}\\n{"id":1,"action":"a"}\\n'); hang()""")
    with BotProcess(deaf, PATIENT, FREE) as process:
        process.handshake()
        with pytest.raises(BotFaultError, match="did not read its stdin") as caught:
            process.ask(b" " * 2**21 + b"\n", 0.1)
    assert caught.value.kind == "timeout"


def test_a_request_larger_than_the_pipe_arrives_whole(scripted):
    request = json.dumps({"type": "act", "id": 1, "legal": ["a" * 300_000]}).encode() + b"\n"
    with BotProcess(scripted(), PATIENT, FREE) as process:
        process.handshake()
        line, _ = process.ask(request, 20)
    assert json.loads(line)["action"] == "a" * 300_000


def test_blank_lines_crlf_and_a_byte_order_mark_are_accepted(scripted):
    windows = scripted(
        hello="""write(b'\\xef\\xbb\\xbf\\r\\n{"type":"ready"}\\r\\n')""",
        act="write(b'\\n \\r\\n' + reply()[:5]); write(reply()[5:] + b'\\r\\n\\r\\n')",
    )
    assert not play_game(windows, scripted()).faults


@pytest.mark.parametrize("script", [{"act": "answer(); answer()"}, {"start": "ready()"}])
def test_an_answer_that_was_not_due_is_a_protocol_fault(scripted, script):
    assert blamed(play_game(scripted(**script), scripted())) == [(0, "protocol")]


def test_a_crash_leaves_its_last_words_its_status_and_its_last_request(scripted, limits):
    dying = scripted(
        act="if nth(3): os.write(2, b'x' * 9000 + b'\\xffMARKER'); os._exit(7)\nanswer()"
    )
    game = play_game(scripted(), dying, rounds=4, limits=limits)
    (fault,) = game.faults
    assert (fault.seat, fault.kind, fault.detail) == (1, "crash", "exited with status 7")
    assert fault.stderr == "x" * (4096 - 7) + "\ufffdMARKER"
    request = json.loads(fault.request)
    assert request["id"] == 3
    assert game.actions[fault.at][2] in request["legal"]


@pytest.mark.parametrize(
    ("end", "detail"),
    [
        ("os.kill(os.getpid(), signal.SIGKILL)", "was killed by signal 9"),
        ("os.close(1); hang()", "closed its stdout"),
        ("detach(hang); os._exit(0)", "exited with status 0"),
    ],
    ids=["signal", "closes stdout", "a child keeps stdout"],
)
def test_every_way_to_leave_a_game_is_a_crash(scripted, limits, end, detail):
    (fault,) = play_game(scripted(act=end), scripted(), limits=limits).faults
    assert fault.kind == "crash"
    assert fault.detail.startswith(detail)
