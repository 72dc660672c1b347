import uuid
from contextlib import ExitStack

import psutil
import pytest
from league_project import wait_until

from arena.engine import Game
from arena.process.linux import IS_LINUX
from arena.protocol.jobs import BotSpec, Clock, Limits
from arena.run.cluster import worker_slots
from arena.run.cluster.worker_slots import Slots, turn_on_a_core
from arena.schedule.seating import make_job


class WouldWaitError(Exception):
    pass


def do_not_wait():
    raise WouldWaitError


@pytest.fixture(autouse=True)
def two_cores_of_our_own(monkeypatch):
    cores = [uuid.uuid4(), uuid.uuid4()]
    monkeypatch.setattr(worker_slots, "usable_cores", lambda: cores)


@pytest.mark.skipif(not IS_LINUX, reason="needs abstract sockets")
def test_a_machine_has_as_many_turns_as_cores():
    with turn_on_a_core(do_not_wait), ExitStack() as second:
        second.enter_context(turn_on_a_core(do_not_wait))
        with pytest.raises(WouldWaitError), turn_on_a_core(do_not_wait):
            pass
        second.close()
        second.enter_context(turn_on_a_core(do_not_wait))


@pytest.mark.slow
def test_a_slot_is_reused_and_closes_when_no_more_blocks_come(monkeypatch):
    game = Game(players=2, max_rounds=1).settings
    bots = [BotSpec(name, "v1", "random") for name in "ab"]
    job = make_job(0, "7", bots, game, Clock(60_000, 0, 60_000), Limits())
    monkeypatch.setattr(worker_slots, "IDLE_SECONDS", 3600)
    others, worker = set(psutil.Process().children()), Slots()
    for _ in range(2):
        assert len(worker.play(job, lambda: None).games) == 2
    (slot,) = set(psutil.Process().children()) - others
    monkeypatch.setattr(worker_slots, "IDLE_SECONDS", 0)
    wait_until(lambda: not slot.is_running())
