import itertools

import pytest
from fake_executor import FakeExecutor, rolled

from arena.errors import ArenaError
from arena.protocol.jobs import BotSpec, Clock, Limits
from arena.run.executor import HELD_PER_SLOT, Lost, play_in_order
from arena.schedule.seating import make_job
from arena.store import GameFacts

TABLE = [BotSpec("ali", "1", "random"), BotSpec("eda", "1", "random")]


def jobs(count=None):
    for block in itertools.islice(itertools.count(), count):
        yield make_job(block, "7", TABLE, GameFacts((2,)).settings(2), Clock(), Limits())


def blocks(records):
    return [record.block for record in records]


class Scripted(FakeExecutor):
    """`script` turns each record into what is reported for it."""

    def __init__(self, script, slots=3):
        super().__init__(slots)
        self._script = script

    def collect(self, timeout):
        return self._script(*super().collect(timeout))


@pytest.mark.parametrize("slots", [1, 8])
def test_records_come_in_the_order_of_the_jobs(slots):
    assert list(play_in_order(FakeExecutor(slots), jobs(100))) == [rolled(job) for job in jobs(100)]


def test_a_block_that_is_reported_twice_is_handed_on_once():
    workers = Scripted(lambda record: [record, record, Lost(record.block, "late news")])
    assert blocks(play_in_order(workers, jobs(20))) == list(range(20))
    assert sorted(workers.submitted) == list(range(20))


def test_one_slow_block_holds_back_only_so_many():
    class FirstNeverEnds(FakeExecutor):
        def collect(self, timeout):
            if len(self._running) == 1:
                raise TimeoutError
            return [rolled(self._running.pop())]

    workers = FirstNeverEnds(slots=2)
    with pytest.raises(TimeoutError):
        next(play_in_order(workers, jobs(1000)))
    assert len(workers.submitted) == 2 * HELD_PER_SLOT


def test_jobs_may_wait_for_the_records_before_them():
    handed_on = []

    def one_at_a_time():
        for job in jobs(5):
            while len(handed_on) < job.block:
                yield None
            yield job

    for record in play_in_order(FakeExecutor(4), one_at_a_time()):
        handed_on.append(record.block)
    assert handed_on == [0, 1, 2, 3, 4]


def test_a_block_may_be_lost_twice():
    losses = [Lost(2, "its worker died")] * 2
    workers = Scripted(lambda record: [losses.pop() if record.block == 2 and losses else record])
    assert blocks(play_in_order(workers, jobs(5))) == [0, 1, 2, 3, 4]


def test_a_block_lost_three_times_ends_the_run_and_names_its_table():
    workers = Scripted(lambda record: [Lost(2, "out of memory") if record.block == 2 else record])
    with pytest.raises(ArenaError, match=r"Block 2 \(ali, eda\) was lost 3 times: out of memory"):
        list(play_in_order(workers, jobs(5)))
    assert workers.submitted.count(2) == 3
