"""Clocks. Where a bot must be on time, it has a wide margin, so a busy machine changes nothing."""

import os
import signal
import time
from contextlib import suppress

import psutil
import pytest
from msgspec.structs import replace
from scripted_games import (
    FREE,
    PATIENT,
    blamed,
    block,
    confession,
    eventually,
    play_game,
    play_games,
)

from arena.process.faults import BotFaultError
from arena.referee import pausing, timing
from arena.referee.bot_process import BotProcess

pytestmark = pytest.mark.slow

CPU = replace(PATIENT, kind="cpu")


def ask_once(bot, limit, clock=PATIENT, limits=FREE):
    """The seconds charged for one request, with no opponent whose clock could run out."""
    with BotProcess(bot, clock, limits) as process:
        process.handshake()
        return process.ask(b'{"type":"act","id":1,"legal":["a"]}\n', limit)[1]


def test_a_late_answer_is_a_timeout_and_never_answers_a_later_request(scripted, tmp_path):
    late = scripted(act="os.path.exists('slept') or (note('slept'), time.sleep(1.6)); answer()")
    first, second = play_games(late, scripted(), games=2, clock=replace(PATIENT, move_ms=800))
    assert blamed(first) == [(0, "timeout")]
    assert blamed(second) == []


def test_the_bank_pays_for_overruns_until_it_is_empty(scripted, tmp_path):
    slow = scripted(act="note('bank', message['bank_ms']); burn(0.3); answer()")
    game = play_game(slow, scripted(), rounds=5, clock=replace(CPU, move_ms=100, bank_ms=500))
    assert blamed(game) == [(0, "timeout")]
    banks = [int(bank) for bank in (tmp_path / "bank").read_text().split()]
    assert banks == pytest.approx([500, 300, 100], abs=40)


def test_time_left_of_a_move_is_lost_and_the_bank_is_new_in_each_game(scripted, tmp_path):
    bot = scripted(act="note('bank', message['bank_ms']); nth(2) and burn(0.2); answer()")
    play_games(bot, scripted(), games=2, clock=replace(CPU, move_ms=100, bank_ms=1000))
    banks = [int(bank) for bank in (tmp_path / "bank").read_text().split()]
    for game in (banks[: len(banks) // 2], banks[len(banks) // 2 :]):
        assert game[:3] == pytest.approx([1000, 1000, 900], abs=30)


@pytest.mark.parametrize(
    "stall",
    [
        "hang()",
        "write(reply()); hang()",
        "os.kill(os.getpid(), signal.SIGSTOP)",
        "while True: write(b'\\n' * 100)",
        "while True: os.write(2, b'thinking')",
    ],
    ids=["silence", "half a line", "stops itself", "blank lines", "only stderr"],
)
@pytest.mark.timeout(20)
def test_the_deadline_is_hard(scripted, stall):
    with pytest.raises(BotFaultError, match="no answer within 100 ms") as caught:
        ask_once(scripted(act=stall), limit=0.1)
    assert caught.value.kind == "timeout"


def test_slow_loading_is_on_the_start_up_clock_alone(scripted):
    slow = scripted(load="burn(0.3); time.sleep(0.7)")
    assert blamed(play_game(slow, scripted(), clock=replace(CPU, move_ms=100))) == []
    assert ask_once(slow, limit=0.8) < 0.8


def test_a_bot_that_is_not_ready_in_time_has_a_start_up_fault(scripted):
    silent = scripted(load="hang()")
    game = play_game(silent, silent, clock=replace(PATIENT, startup_ms=100))
    assert blamed(game) == [(0, "startup"), (1, "startup")]
    assert "100 ms" in game.faults[0].detail


def stall_during_first_move(runner, tmp_path, seconds, *, with_bots=False):
    assert eventually((tmp_path / "asked").exists)
    process = psutil.Process(runner.pid)
    stalled = [process, *(process.children(recursive=True) if with_bots else [])]
    for process in stalled:
        process.suspend()
    (tmp_path / "stalled").touch()
    time.sleep(seconds)
    for process in stalled:
        with suppress(psutil.NoSuchProcess):
            process.resume()
    return runner.game()


def first_move(then):
    await_stall = "note('asked')\n while not os.path.exists('stalled'): time.sleep(0.002)"
    return f"if nth(1):\n {await_stall}\n {then}\nelse: answer()"


@pytest.mark.parametrize(
    ("move", "with_bots"),
    [
        ("time.sleep(0.1); answer()", False),
        ("time.sleep(0.1); answer()", True),
        ("answer(); import _thread; _thread.start_new_thread(burn, (9,))", False),
    ],
    ids=["runner alone", "bots too", "bot spins afterwards"],
)
def test_a_stalled_runner_costs_a_bot_no_time(scripted, runner, tmp_path, move, with_bots):
    clock = replace(PATIENT, move_ms=700)
    playing = runner(block(scripted(act=first_move(move)), scripted(), clock=clock))
    game = stall_during_first_move(playing, tmp_path, 1.1, with_bots=with_bots)
    assert blamed(game) == []


def test_a_stalled_runner_does_not_hide_a_long_think(scripted, runner, tmp_path):
    thinker = scripted(act=first_move("burn(0.6); answer(); note('answered')"))
    playing = runner(block(thinker, scripted(), clock=replace(PATIENT, move_ms=500)))
    assert eventually((tmp_path / "asked").exists)
    os.kill(playing.pid, signal.SIGSTOP)
    (tmp_path / "stalled").touch()
    assert eventually((tmp_path / "answered").exists)
    os.kill(playing.pid, signal.SIGCONT)
    assert blamed(playing.game()) == [(0, "timeout")]


def test_the_cpu_clock_charges_for_work_and_not_for_sleep(scripted):
    assert ask_once(scripted(act="time.sleep(0.3); answer()"), 0.1, CPU) < 0.05
    assert ask_once(scripted(act="burn(0.1); answer()"), 1, CPU) == pytest.approx(0.1, abs=0.03)
    with pytest.raises(BotFaultError, match="100 ms of CPU time"):
        ask_once(scripted(act="burn(0.2); answer()"), 0.1, CPU)


@pytest.mark.timeout(20)
def test_the_cpu_clock_has_a_backstop_for_a_bot_that_sleeps(scripted, monkeypatch):
    monkeypatch.setattr(timing, "BACKSTOP_SECONDS", 0.1)
    with pytest.raises(BotFaultError, match="no answer within") as caught:
        ask_once(scripted(act="hang()"), 0.05, CPU)
    assert caught.value.kind == "timeout"


@pytest.mark.parametrize(
    "delegate",
    [
        "r, w = os.pipe(); detach(lambda: (burn(0.3), os.write(w, b'.'), hang())); os.read(r, 1)",
        "for _ in range(60): os.wait() if os.fork() else (burn(0.005), os._exit(0))",
        "signal.signal(signal.SIGCHLD, signal.SIG_IGN)\nfor _ in range(3):\n"
        " r, w = os.pipe(); os.fork() or (burn(0.1), time.sleep(0.1), os._exit(0))\n"
        " os.close(w); os.read(r, 1)",
    ],
    ids=["detached", "short-lived", "never waited for"],
)
def test_work_in_a_child_is_timed_with_its_parent(scripted, limits, delegate):
    with pytest.raises(BotFaultError, match="200 ms of CPU time"):
        ask_once(scripted(act=f"{delegate}\nanswer()"), 0.2, CPU, limits)


SPIN = """
import mmap, threading
spent = memoryview(mmap.mmap(-1, 8)).cast('d')
def spin():
    while True: spent[0] = time.thread_time()
"""
# It tells what its helper has spent while another seat was to move.
MEASURE = """
if any(event.get('seat') == 1 and 'action' in event for event in message['events']):
    confess(spent[0] - before)
before = spent[0]
answer()
"""


def test_a_bot_left_running_among_instant_ones_is_paused_at_the_first_delay(scripted, monkeypatch):
    monkeypatch.setattr(pausing, "INSTANT_ANSWERS_NEEDED", 0)
    monkeypatch.setattr(timing, "INSTANT_SECONDS", 0.05)
    spinner = scripted(
        load=SPIN + "threading.Thread(target=spin, daemon=True).start()", act=MEASURE
    )
    victim = scripted(act="nth(1) and time.sleep(0.8); answer()")
    (stolen,) = confession(play_game(spinner, victim))
    assert stolen < 0.15


@pytest.mark.parametrize(
    "helper", ["threading.Thread(target=spin, daemon=True).start()", "detach(spin)"]
)
def test_a_bot_that_spins_between_turns_takes_no_time_from_others(scripted, limits, helper):
    spinner = scripted(load=SPIN + helper, act=MEASURE)
    victim = scripted(act="nth(1) and time.sleep(0.6); answer()")
    (stolen,) = confession(play_game(spinner, victim, limits=limits))
    assert stolen < 0.1
