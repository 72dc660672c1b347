"""Where a Dask worker's threads play: in the local pool's processes, one game to a core.

A referee in the thread itself would share the interpreter's lock with the others and with Dask,
and could not be stopped when its block is no longer wanted.
"""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext

from arena.process.linux import IS_LINUX, usable_cores
from arena.process.machine_lock import try_lock
from arena.protocol.jobs import BlockJob
from arena.protocol.records import BlockRecord
from arena.run.executor import TICK_SECONDS, Lost
from arena.run.local import LocalExecutor

IDLE_SECONDS = 10.0  # after which a slot is closed, since its coordinator may have been killed
POLL_SECONDS = 0.01


@contextmanager
def turn_on_a_core(require_wanted: Callable[[], None]) -> Iterator[None]:
    """Wait until this machine's Dask workers, all together, are using fewer cores than it has."""
    # Without the door, a thread that has just had a turn would always win the next one too.
    cores = usable_cores()
    with _first_free([f"door/{cores[0]}"], require_wanted):
        turn = _first_free([f"core/{core}" for core in cores], require_wanted)
    with turn:
        yield


def _first_free(
    names: list[str], require_wanted: Callable[[], None]
) -> AbstractContextManager[object]:
    while IS_LINUX:
        for name in names:
            if lock := try_lock(f"cluster/{name}"):
                return lock
        require_wanted()
        time.sleep(POLL_SECONDS)
    return nullcontext()


class Slots:
    """A slot is a pool of one process. It is kept between blocks, and so are its trusted bots."""

    def __init__(self) -> None:
        self._idle: list[tuple[LocalExecutor, float]] = []  # each with when it was last used
        self._lock = threading.Lock()
        threading.Thread(target=self._sweep, name="arena-slots", daemon=True).start()

    def play(self, job: BlockJob, require_wanted: Callable[[], None]) -> BlockRecord | Lost:
        with turn_on_a_core(require_wanted), ExitStack() as on_failure:
            slot = on_failure.enter_context(self._take())
            slot.submit(job)
            while not (outcomes := slot.collect(TICK_SECONDS)):
                require_wanted()
            on_failure.pop_all()
            with self._lock:
                self._idle.append((slot, time.monotonic()))
        return outcomes[0]

    def close_idle(self, seconds: float = 0) -> None:
        """Those that have not played for this long."""
        with ExitStack() as closing, self._lock:
            while self._idle and time.monotonic() - self._idle[0][1] >= seconds:
                closing.enter_context(self._idle.pop(0)[0])

    def _take(self) -> LocalExecutor:
        with self._lock:
            return self._idle.pop()[0] if self._idle else LocalExecutor(1)

    def _sweep(self) -> None:
        while True:
            time.sleep(1)
            self.close_idle(IDLE_SECONDS)
