"""Nothing is left running, however a game or the runner ends."""

import os
import signal
from contextlib import suppress

import psutil
import pytest
from scripted_games import block, eventually, play_game, survivors

pytestmark = pytest.mark.slow

STUBBORN = """
for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT):
    signal.signal(number, signal.SIG_IGN)
os.fork() or hang()
detach(lambda: (detach(hang), hang()))
"""


def test_a_finished_game_leaves_nothing(scripted, limits, tmp_path):
    play_game(scripted(load=STUBBORN), scripted(load=STUBBORN, act="answer(id=0)"), limits=limits)
    assert not survivors(tmp_path)


def was_asked(process):
    """The bot shows it by changing folder, which can be seen from outside a sandbox."""
    with suppress(psutil.Error):
        return process.cwd() == "/dev"


def is_paused(process):
    return process.status() == psutil.STATUS_STOPPED


@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGINT], ids=lambda sig: sig.name)
def test_running_and_paused_bots_end_with_the_runner(scripted, limits, runner, tmp_path, ending):
    thinking = scripted(load=STUBBORN, act="os.chdir('/dev'); hang()")
    playing = runner(block(thinking, scripted(load=STUBBORN, eof="hang()"), limits=limits))
    assert eventually(lambda: any(map(was_asked, survivors(tmp_path))))
    assert eventually(lambda: any(map(is_paused, survivors(tmp_path))))
    os.killpg(playing.pid, ending)
    assert eventually(lambda: not survivors(tmp_path))


def test_bots_end_even_if_their_supervisors_were_stopped_when_the_runner_died(
    scripted, runner, tmp_path
):
    playing = runner(block(scripted(load=STUBBORN, act="note('asked'); hang()"), scripted()))
    assert eventually((tmp_path / "asked").exists)
    for process in survivors(tmp_path):
        process.suspend()
    playing.kill()
    assert eventually(lambda: not survivors(tmp_path))
