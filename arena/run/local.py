"""Workers on this machine. Each is a process of its own, so one that dies costs only its job."""

import contextlib
import os
import pickle
import signal
import subprocess
import sys
import time
from collections import deque
from multiprocessing.connection import Pipe, wait
from typing import Generic, Self

import msgspec

from arena.errors import ArenaError
from arena.protocol.jobs import BlockJob
from arena.protocol.records import BlockRecord
from arena.protocol.seeds import SEED_VARIABLE
from arena.run.executor import Job, Lost, Record

SECONDS_TO_LEAVE = 5  # an idle worker gives its bots their second to exit


class LocalPool(Generic[Job, Record]):
    def __init__(self, jobs: int, main: str, record: type[Record]) -> None:
        """Each worker runs the module `main`, which answers a job with a `record`."""
        self.slots = jobs
        self._main, self._record = main, record
        self._workers: list[_Worker[Job, Record]] = []
        self._waiting: deque[Job] = deque()

    @property
    def running(self) -> list[Job]:
        return [worker.job for worker in self._workers if worker.job is not None]

    def submit(self, job: Job) -> None:
        self._waiting.append(job)
        self._hand_out()

    def collect(self, timeout: float) -> list[Record | Lost]:
        outcomes: list[Record | Lost] = []
        ready = wait([worker.pipe for worker in self._workers], timeout)
        for worker in [worker for worker in self._workers if worker.pipe in ready]:
            try:
                outcomes.append(worker.receive())
            except (EOFError, OSError):
                self._workers.remove(worker)
                cause = worker.wait_for_exit(time.monotonic() + 1)
                if worker.job is not None:
                    outcomes.append(Lost(worker.job.number, cause))
        self._hand_out()
        return outcomes

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        deadline = time.monotonic() + SECONDS_TO_LEAVE
        for worker in self._workers:
            worker.dismiss()
        for worker in self._workers:
            worker.wait_for_exit(deadline)

    def _hand_out(self) -> None:
        while self._waiting:
            worker = next((worker for worker in self._workers if worker.job is None), None)
            if worker is None:
                if len(self._workers) == self.slots:
                    return
                self._workers.append(worker := _Worker(self._main, self._record))
            worker.send(self._waiting.popleft())


class LocalExecutor(LocalPool[BlockJob, BlockRecord]):
    """The pool that plays blocks."""

    def __init__(self, jobs: int) -> None:
        super().__init__(jobs, "arena.run.worker_main", BlockRecord)


class _Worker(Generic[Job, Record]):
    def __init__(self, main: str, record: type[Record]) -> None:
        self.job: Job | None = None
        self._decode = msgspec.msgpack.Decoder(record | str).decode
        self.pipe, theirs = Pipe()
        with theirs:
            arguments = [str(theirs.fileno()), str(os.getpid())]
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", main, *arguments],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                env={name: value for name, value in os.environ.items() if name != SEED_VARIABLE},
                start_new_session=True,  # Ctrl-C is for the runner, which then stops its workers
            )

    def send(self, job: Job) -> None:
        self.job = job
        with contextlib.suppress(ConnectionError):  # if it is dead, `collect` will find out
            self.pipe.send_bytes(pickle.dumps(job))  # unlike msgpack, it takes any path

    def receive(self) -> Record:
        answer: Record | str = self._decode(self.pipe.recv_bytes())
        self.job = None
        if isinstance(answer, str):
            raise ArenaError(answer)
        return answer

    def dismiss(self) -> None:
        self.pipe.close()
        if self.job is not None:
            self._process.kill()

    def wait_for_exit(self, deadline: float) -> str:
        """Wait for its end, and say what that was."""
        self.pipe.close()
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(max(0, deadline - time.monotonic()))
        self._process.kill()
        status = self._process.wait()
        if status >= 0:
            return f"its worker exited with status {status}"
        hint = ", as happens when memory runs out" if -status == signal.SIGKILL else ""
        return f"its worker died of signal {-status} ({signal.strsignal(-status)}){hint}"
